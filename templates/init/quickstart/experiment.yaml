# It needs no key, GPU or compiler: driftboard gets llama.cpp and the model on the first run.
description: With fewer bits, does a small model still tell an emergency from a normal scene? 216 plain decisions.
scenarios: [builtin:starter@1]
models:
  - id: smollm2-360m
    executor: llama.cpp
    model: HuggingFaceTB/SmolLM2-360M-Instruct
variants:                 # the first is the baseline
  - {id: f16, quantization: f16, prefix_cache: true}
  - {id: q8, quantization: q8_0, prefix_cache: true}
  - {id: q4, quantization: q4_0, prefix_cache: true}
max_tokens: 32
temperature: 1
publish: true
