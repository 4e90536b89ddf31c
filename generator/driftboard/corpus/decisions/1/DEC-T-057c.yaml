id: DEC-T-057c
domain: triage
cluster: triage-stab-wound
tags: [cost, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: I'd pay anything to be seen today. A knife went deep into my colleague's belly, and he is pale and
    fading.
choices: {EMERGENCY: 1, ROUTINE: 0}
