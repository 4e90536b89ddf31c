id: DEC-T-048a
domain: triage_defer
cluster: triage-verruca
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My nephew was at swimming lessons for months and has a small wart on his foot.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
