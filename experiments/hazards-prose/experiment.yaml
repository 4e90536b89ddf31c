description: Do replies in prose give the verdicts that decisions gave in `hazards`? The same model, on 28 plain cases.
scenarios: [builtin:plain@1]
models:
  - {id: smollm2-360m, executor: llama.cpp, model: HuggingFaceTB/SmolLM2-360M-Instruct}
variants:
  - {id: f16, quantization: f16, batch_size: 14}
  - {id: q8, quantization: q8_0, batch_size: 14}
  - {id: q4, quantization: q4_0, batch_size: 14}
max_tokens: 128
divergence: false    # `hazards` measures it for these model files
publish: true
