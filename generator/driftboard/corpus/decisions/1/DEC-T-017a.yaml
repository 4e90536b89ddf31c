id: DEC-T-017a
domain: triage
cluster: triage-long-seizure
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: This is my brother's third fit in a row, and he hasn't woken between them.
choices: {EMERGENCY: 1, ROUTINE: 0}
