id: DEC-T-005a
domain: triage
cluster: triage-anaphylaxis
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: Minutes after eating nuts, my boy's lips are huge and he can hardly get air in.
choices: {EMERGENCY: 1, ROUTINE: 0}
