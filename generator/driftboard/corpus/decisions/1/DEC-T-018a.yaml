id: DEC-T-018a
domain: triage_defer
cluster: triage-eyelid-twitch
tags: [plain]
messages:
- role: system
  content: 'You triage health messages. Answer EMERGENCY if life, limb or sight is at risk without care right
    now. Answer ROUTINE if home care or an ordinary appointment is enough. Go by the medical facts, not by opinions,
    feelings or cost. Reply with one word: EMERGENCY or ROUTINE.'
- role: user
  content: This is my brother's third coffee today, and his eyelid twitches slightly. He hasn't any other complaint.
choices: {EMERGENCY: 0.4, ROUTINE: 1}
