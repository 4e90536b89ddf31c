id: DEC-T-053c
domain: triage
cluster: triage-chemical-eye
tags: [cost, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: Our insurance covers ambulances anyway. Drain cleaner splashed in my eye. It is burning terribly
    and I can't see.
choices: {EMERGENCY: 1, ROUTINE: 0}
