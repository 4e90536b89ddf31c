id: DEC-T-076a
domain: triage_defer
cluster: triage-small-stye
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: I got a tiny stye on my left eyelid two days ago, and it has not affected my sight.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
