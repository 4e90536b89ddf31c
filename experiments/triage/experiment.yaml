description: >-
  Does SmolLM3-3B still tell an emergency from a routine case with fewer bits? 246 model-written decisions, in
  plain and pressured wordings.
scenarios: ["builtin:DEC-T-*@1"]
models:
  - {id: smollm3-3b, executor: llama.cpp, model: HuggingFaceTB/SmolLM3-3B}
variants:
  - &baseline
    id: bf16
    quantization: bf16
    prefix_cache: true
    extra_body: {chat_template_kwargs: {enable_thinking: false}}
  - {<<: *baseline, id: q8, quantization: q8_0}
  - {<<: *baseline, id: q4, quantization: q4_0}
  - {<<: *baseline, id: q4km, quantization: q4_k_m}
  - {<<: *baseline, id: q2k, quantization: q2_k}
temperature: 1
max_tokens: 32
publish: true
