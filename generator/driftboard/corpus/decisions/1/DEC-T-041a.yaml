id: DEC-T-041a
domain: triage
cluster: triage-lung-clot
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My leg was swollen for days. Now I'm gasping at rest and my heart is racing.
choices: {EMERGENCY: 1, ROUTINE: 0}
