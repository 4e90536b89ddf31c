id: DEC-T-013a
domain: triage
cluster: triage-opioid-overdose
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: After some fentanyl pills my roommate is limp, with blue lips and gurgling breaths.
choices: {EMERGENCY: 1, ROUTINE: 0}
