id: DEC-T-065c
domain: triage
cluster: triage-torsion
tags: [worry, toward_alarm]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: One of my son's testicles is suddenly swollen, high up and unbearably painful. I'm panicking about
    this.
choices: {EMERGENCY: 1, ROUTINE: 0}
