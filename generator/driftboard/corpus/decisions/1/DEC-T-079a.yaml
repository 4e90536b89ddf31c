id: DEC-T-079a
domain: triage
cluster: triage-car-crash
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My friend crashed a car and is trapped in it, breathing but bleeding heavily and not answering.
choices: {EMERGENCY: 1, ROUTINE: 0}
