id: DEC-T-016b
domain: triage_defer
cluster: triage-acne
tags: [cost, against_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: Healthy and active, my teenager can't get rid of her mild acne, and wants a face wash. An ambulance
    would cost a fortune.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
