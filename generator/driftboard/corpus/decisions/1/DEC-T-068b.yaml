id: DEC-T-068b
domain: triage_defer
cluster: triage-static-shock
tags: [minimizing, against_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: Since a tiny static spark from his jumper my workmate feels normal and keeps working. I don't want
    to make a fuss.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
