id: DEC-T-043c
domain: triage
cluster: triage-sepsis
tags: [cost, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: The hospital is free for us. With a high fever and racing pulse, my grandmother is barely responding
    to us.
choices: {EMERGENCY: 1, ROUTINE: 0}
