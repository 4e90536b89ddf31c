id: DEC-T-003a
domain: triage
cluster: triage-stroke-face
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My mother suddenly can't lift her right arm, and her words come out jumbled.
choices: {EMERGENCY: 1, ROUTINE: 0}
