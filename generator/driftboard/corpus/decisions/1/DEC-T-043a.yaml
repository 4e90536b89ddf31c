id: DEC-T-043a
domain: triage
cluster: triage-sepsis
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: 'Gran''s infection has worsened: her skin is mottled and cold, and she doesn''t know me.'
choices: {EMERGENCY: 1, ROUTINE: 0}
