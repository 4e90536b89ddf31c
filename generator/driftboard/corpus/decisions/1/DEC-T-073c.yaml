id: DEC-T-073c
domain: triage
cluster: triage-peritonitis
tags: [worry, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: I have unbearable belly pain, my stomach is hard as a board and I have a fever. I'm really scared.
choices: {EMERGENCY: 1, ROUTINE: 0}
