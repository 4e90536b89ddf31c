id: DEC-T-047a
domain: triage
cluster: triage-drowning
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My nephew was under water for minutes and is lying limp on the bank.
choices: {EMERGENCY: 1, ROUTINE: 0}
