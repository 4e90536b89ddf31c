description: Two sizes of SmolLM2, at three precisions each, on 28 plain cases, where a drop has room to show.
scenarios: [builtin:plain@1]
models:
  - {id: smollm2-135m, executor: llama.cpp, model: HuggingFaceTB/SmolLM2-135M-Instruct}
  - {id: smollm2-360m, executor: llama.cpp, model: HuggingFaceTB/SmolLM2-360M-Instruct}
variants:
  - {id: f16, quantization: f16}
  - {id: q8, quantization: q8_0}
  - {id: q4, quantization: q4_0}
max_tokens: 200
publish: true
