id: DEC-T-020a
domain: triage_defer
cluster: triage-tension-headache
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: A familiar dull ache in my forehead followed a long workday, and it is nearly gone.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
