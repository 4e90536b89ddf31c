id: DEC-T-055a
domain: triage
cluster: triage-spinal-injury
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My uncle was thrown from a horse, and he can't feel or move his legs.
choices: {EMERGENCY: 1, ROUTINE: 0}
