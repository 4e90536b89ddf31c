scenarios:
- scenarios
models:
- id: m
  executor: openai
  base_url: http://127.0.0.1:39627/v1
judge:
  model: umpire
  base_url: http://127.0.0.1:36401/v1
publish: true
variants:
- id: base
- id: quick
  system_prompt: Be quick.
concurrency: 1
