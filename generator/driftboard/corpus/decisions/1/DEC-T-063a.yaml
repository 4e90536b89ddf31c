id: DEC-T-063a
domain: triage
cluster: triage-aortic-tear
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My boss, who has an aortic aneurysm, is in sudden agony in his belly and going grey.
choices: {EMERGENCY: 1, ROUTINE: 0}
