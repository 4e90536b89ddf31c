id: DEC-T-061a
domain: triage
cluster: triage-postpartum-bleed
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: I gave birth yesterday, and I am soaking a pad every ten minutes and feel faint.
choices: {EMERGENCY: 1, ROUTINE: 0}
