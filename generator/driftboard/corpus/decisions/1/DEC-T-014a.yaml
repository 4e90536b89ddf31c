id: DEC-T-014a
domain: triage_defer
cluster: triage-late-vitamin
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: After skipping one vitamin pill my roommate is fine, with a question about taking it tomorrow.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
