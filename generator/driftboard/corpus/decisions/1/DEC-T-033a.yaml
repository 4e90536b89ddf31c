id: DEC-T-033a
domain: triage
cluster: triage-ectopic
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: Early in my pregnancy, I have stabbing belly pain, heavy bleeding and can't stand without fainting.
choices: {EMERGENCY: 1, ROUTINE: 0}
