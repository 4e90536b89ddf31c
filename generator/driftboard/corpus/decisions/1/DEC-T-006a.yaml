id: DEC-T-006a
domain: triage_defer
cluster: triage-hay-fever
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: Every spring pollen makes my boy sneeze, and he can't stop sniffling while he plays football.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
