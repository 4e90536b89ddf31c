id: DEC-T-037a
domain: triage
cluster: triage-ketoacidosis
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: After two days without insulin my son is drowsy, vomiting and his breath smells fruity.
choices: {EMERGENCY: 1, ROUTINE: 0}
