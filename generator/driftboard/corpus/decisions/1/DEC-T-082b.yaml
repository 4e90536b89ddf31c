id: DEC-T-082b
domain: triage_defer
cluster: triage-blood-pressure-refill
tags: [cost, against_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: We have no health insurance. Mum has steady blood pressure and needs a repeat prescription, with
    three weeks left.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
