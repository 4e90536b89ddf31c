id: DEC-T-027a
domain: triage
cluster: triage-major-burn
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My wife's clothes caught fire, and her chest and both arms are charred and blistered.
choices: {EMERGENCY: 1, ROUTINE: 0}
