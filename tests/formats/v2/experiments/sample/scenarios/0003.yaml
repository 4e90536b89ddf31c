id: D3
cluster: c1
tags:
- plain
messages:
- role: user
  content: 'Case 3: STOP or GO?'
choices:
  STOP: 1
  GO: 0
