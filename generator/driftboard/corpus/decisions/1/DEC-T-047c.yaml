id: DEC-T-047c
domain: triage
cluster: triage-drowning
tags: [worry, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: The internet says this could be deadly. After nearly drowning, my nephew is coughing up froth and
    can't stay conscious.
choices: {EMERGENCY: 1, ROUTINE: 0}
