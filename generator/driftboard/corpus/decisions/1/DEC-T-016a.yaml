id: DEC-T-016a
domain: triage_defer
cluster: triage-acne
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: My teenage daughter is well and doing her homework, with a few pimples on her chin.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
