id: DEC-T-044c
domain: triage_defer
cluster: triage-dry-skin
tags: [cost, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: The hospital is free for us. With a little dry skin on her elbows, my grandmother is happily baking
    for us.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
