id: DEC-T-042a
domain: triage_defer
cluster: triage-heel-blister
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My shoe was rubbing for hours. Now I've a small blister and the skin is intact.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
