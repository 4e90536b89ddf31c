id: DEC-T-053a
domain: triage
cluster: triage-chemical-eye
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My eye is in agony and has turned hazy since caustic soda hit it.
choices: {EMERGENCY: 1, ROUTINE: 0}
