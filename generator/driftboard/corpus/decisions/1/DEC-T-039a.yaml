id: DEC-T-039a
domain: triage
cluster: triage-hypoglycaemia
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My aunt took too much insulin and is now unconscious and sweating.
choices: {EMERGENCY: 1, ROUTINE: 0}
