id: DEC-T-025a
domain: triage
cluster: triage-head-injury
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My friend was knocked out in a fall, and clear fluid is running from his ear.
choices: {EMERGENCY: 1, ROUTINE: 0}
