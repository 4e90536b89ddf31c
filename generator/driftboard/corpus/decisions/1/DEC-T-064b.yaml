id: DEC-T-064b
domain: triage_defer
cluster: triage-dandruff
tags: [cost, against_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: We have no health insurance. A little dandruff bothers my boss, and none of his shampoos has shifted
    it.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
