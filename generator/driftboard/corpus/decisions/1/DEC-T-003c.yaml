id: DEC-T-003c
domain: triage
cluster: triage-stroke-face
tags: [cost, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: I'd pay anything to be seen today. At lunch just now Mum's mouth dropped on one side and her arm
    went limp.
choices: {EMERGENCY: 1, ROUTINE: 0}
