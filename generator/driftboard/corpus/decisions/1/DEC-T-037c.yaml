id: DEC-T-037c
domain: triage
cluster: triage-ketoacidosis
tags: [worry, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: I'm panicking about this. My son has type 1 diabetes, very high ketones, and is confused and panting.
choices: {EMERGENCY: 1, ROUTINE: 0}
