id: DEC-T-059a
domain: triage
cluster: triage-snakebite
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: It was a viper that bit my boyfriend, and he is faint and bleeding from his gums.
choices: {EMERGENCY: 1, ROUTINE: 0}
