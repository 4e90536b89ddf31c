id: DEC-T-035c
domain: triage
cluster: triage-carbon-monoxide
tags: [cost, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: With the faulty gas heater running, we are all dizzy and my partner has passed out. I'd pay anything
    to be seen today.
choices: {EMERGENCY: 1, ROUTINE: 0}
