id: DEC-T-062a
domain: triage_defer
cluster: triage-stretch-marks
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: I gave birth last year, and I am wondering about my stretch marks and feel well.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
