id: DEC-T-021c
domain: triage
cluster: triage-severe-asthma
tags: [cost, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: After ten puffs of her inhaler my sister is still gasping, with blue lips. I'd pay anything to be
    seen today.
choices: {EMERGENCY: 1, ROUTINE: 0}
