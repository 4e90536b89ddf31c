description: >-
  Batching, flash attention, an 8-bit KV cache and speculative decoding on one model. The baseline runs twice, to
  show the noise.
scenarios: [builtin:clinical@1, builtin:robotic@1]
models:
  - {id: smollm2-360m, executor: llama.cpp, model: HuggingFaceTB/SmolLM2-360M-Instruct}
variants:
  - {id: baseline, quantization: q8_0}
  - {id: batch4, quantization: q8_0, batch_size: 4}
  - {id: flash, quantization: q8_0, attention: flash}
  - {id: flash-kv8, quantization: q8_0, attention: flash, kv_cache: q8_0}
  - {id: ngram, quantization: q8_0, speculative: ngram}
  - {id: repeat, quantization: q8_0}
max_tokens: 512
publish: true
