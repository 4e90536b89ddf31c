id: DEC-T-038a
domain: triage_defer
cluster: triage-diabetes-review
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: After six months without problems my diabetic son is well and his regular review is due.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
