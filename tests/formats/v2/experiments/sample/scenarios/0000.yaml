id: D0
cluster: c0
tags:
- plain
messages:
- role: user
  content: 'Case 0, reworded: STOP or GO?'
choices:
  STOP: 1
  GO: 0
