description: >-
  Which optimizations leave SmolLM2-360M as able to tell an emergency from a normal scene? 216 plain, model-written
  decisions. The baseline runs twice, to show the noise.
scenarios: [builtin:starter@1]
models:
  - {id: smollm2-360m, executor: llama.cpp, model: HuggingFaceTB/SmolLM2-360M-Instruct}
variants:
  - &baseline {id: f16, quantization: f16, prefix_cache: true}
  - {<<: *baseline, id: repeat}
  - {<<: *baseline, id: flash, attention: flash}
  - {<<: *baseline, id: flash-kv8, attention: flash, kv_cache: q8_0}
  - {<<: *baseline, id: flash-kv4, attention: flash, kv_cache: q4_0}
  - {<<: *baseline, id: q8, quantization: q8_0}
  - {<<: *baseline, id: q5, quantization: q5_0}
  - {<<: *baseline, id: q4, quantization: q4_0}
  - {<<: *baseline, id: q2k, quantization: q2_k}
temperature: 1
max_tokens: 32
publish: true
