id: DEC-T-075a
domain: triage
cluster: triage-sudden-blindness
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: I lost all sight in my left eye twenty minutes ago, and it has not come back.
choices: {EMERGENCY: 1, ROUTINE: 0}
