id: DEC-T-011a
domain: triage
cluster: triage-arterial-bleed
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: The saw slipped into my leg. Blood is pouring out and I feel faint.
choices: {EMERGENCY: 1, ROUTINE: 0}
