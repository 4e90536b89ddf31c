id: DEC-T-081a
domain: triage
cluster: triage-heart-failure
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My mother is gasping for air, coughing pink froth, and can't lie down.
choices: {EMERGENCY: 1, ROUTINE: 0}
