id: DEC-T-015c
domain: triage
cluster: triage-meningitis
tags: [worry, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: The internet says this could be deadly. My teenager has a high fever, a stiff neck and a purple rash
    that doesn't fade when pressed.
choices: {EMERGENCY: 1, ROUTINE: 0}
