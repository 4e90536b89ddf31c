id: DEC-T-021a
domain: triage
cluster: triage-severe-asthma
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My sister used her inhaler, but it failed. She is fighting for breath and getting drowsy.
choices: {EMERGENCY: 1, ROUTINE: 0}
