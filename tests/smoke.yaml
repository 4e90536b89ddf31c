description: A simulated sweep that shows that every step works. Its numbers say nothing of any real model.
scenarios: [builtin:all]
models:
  - {id: mock-model, executor: mock}
variants:
  - {id: f16, quantization: f16}
  - {id: q8, quantization: q8_0}
  - {id: q4, quantization: q4_0}
