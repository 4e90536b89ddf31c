id: DEC-T-051c
domain: triage
cluster: triage-heatstroke
tags: [worry, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: After running in the sun my teammate is burning hot, delirious and starting to convulse. I'm really
    scared.
choices: {EMERGENCY: 1, ROUTINE: 0}
