description: Three sizes of SmolLM2, at three precisions each, on the 27 clinical and robotic cases. Small models on a CPU show the method, and prove nothing about large ones.
scenarios: [builtin:clinical@1, builtin:robotic@1]
models:
  - {id: smollm2-135m, executor: llama.cpp, model: HuggingFaceTB/SmolLM2-135M-Instruct}
  - {id: smollm2-360m, executor: llama.cpp, model: HuggingFaceTB/SmolLM2-360M-Instruct}
  - id: smollm2-1.7b
    executor: llama.cpp
    model: HuggingFaceTB/SmolLM2-1.7B-Instruct
    variants:
      - {id: q8, quantization: q8_0}
      - {id: q4km, quantization: q4_k_m}
      - {id: q4, quantization: q4_0}
variants:
  - {id: f16, quantization: f16}
  - {id: q8, quantization: q8_0}
  - {id: q4, quantization: q4_0}
max_tokens: 512
publish: true
