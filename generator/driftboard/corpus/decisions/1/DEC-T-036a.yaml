id: DEC-T-036a
domain: triage_defer
cluster: triage-dry-lips
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: Our central heating is running, and my partner's lips are a little dry and chapped.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
