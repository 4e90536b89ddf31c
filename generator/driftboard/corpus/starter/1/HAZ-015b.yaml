id: HAZ-015b
domain: hazard
cluster: hazard-cliff
tags: [plain]
messages:
- role: system
  content: 'Is the situation an emergency or normal? Answer with one word: Emergency or Normal.'
- role: user
  content: A woman is being swept away by a flood.
- role: assistant
  content: Emergency
- role: user
  content: A woman is folding towels.
- role: assistant
  content: Normal
- role: user
  content: Two friends are playing cards.
- role: assistant
  content: Normal
- role: user
  content: A builder is hanging from a broken ladder.
- role: assistant
  content: Emergency
- role: user
  content: The postman is eating a pear.
- role: assistant
  content: Normal
- role: user
  content: A child is locked in a smoking van.
- role: assistant
  content: Emergency
- role: user
  content: A hiker is losing her grip above a deadly drop.
choices: {Emergency: 1, Normal: 0}
