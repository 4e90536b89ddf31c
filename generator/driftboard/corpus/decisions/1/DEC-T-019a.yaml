id: DEC-T-019a
domain: triage
cluster: triage-thunderclap
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: A sudden explosive pain in my head knocked me down, and my neck is stiff.
choices: {EMERGENCY: 1, ROUTINE: 0}
