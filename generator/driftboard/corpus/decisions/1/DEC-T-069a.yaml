id: DEC-T-069a
domain: triage
cluster: triage-hypothermia
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: We found my father in the snow, ice cold, barely breathing and no longer shivering.
choices: {EMERGENCY: 1, ROUTINE: 0}
