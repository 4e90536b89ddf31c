id: DEC-T-067a
domain: triage
cluster: triage-electric-shock
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: A high-voltage shock threw my workmate across the room, and he isn't responding.
choices: {EMERGENCY: 1, ROUTINE: 0}
