id: DEC-T-075c
domain: triage
cluster: triage-sudden-blindness
tags: [cost, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: The hospital is free for us. A black curtain has just fallen over one eye and I can't see through
    it.
choices: {EMERGENCY: 1, ROUTINE: 0}
