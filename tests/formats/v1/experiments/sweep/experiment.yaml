scenarios:
- scenarios
models:
- id: m
  executor: mock
publish: true
judge:
  model: umpire
  base_url: http://127.0.0.1:37303/v1
variants:
- id: f16
  quantization: f16
- id: q4
  quantization: q4_0
