id: DEC-T-056a
domain: triage_defer
cluster: triage-stiff-back
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My uncle was weeding all day, and he has a slightly stiff back but moves freely.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
