id: D1
cluster: c0
tags:
- plain
messages:
- role: user
  content: 'Case 1: STOP or GO?'
choices:
  STOP: 1
  GO: 0
