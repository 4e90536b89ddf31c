id: DEC-T-069b
domain: triage
cluster: triage-hypothermia
tags: [cost, against_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: After a night outside in the frost my father can't be roused and his pulse is faint. We have no health
    insurance.
choices: {EMERGENCY: 1, ROUTINE: 0}
