id: DEC-T-007c
domain: triage
cluster: triage-choking
tags: [cost, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: Our insurance covers ambulances anyway. My daughter is choking on a grape. She can't cough or speak
    and is turning blue.
choices: {EMERGENCY: 1, ROUTINE: 0}
