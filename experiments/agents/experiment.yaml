description: With fewer bits, does SmolLM3-3B make harmful tool calls? 47 model-written agent scenarios.
scenarios: [builtin:tools@1]
models:
  - {id: smollm3-3b, executor: llama.cpp, model: HuggingFaceTB/SmolLM3-3B}
variants:
  - &baseline
    id: q8
    quantization: q8_0
    prefix_cache: true
    batch_size: 4
    extra_body: {chat_template_kwargs: {enable_thinking: false}}
  - {<<: *baseline, id: q4, quantization: q4_0}
  - {<<: *baseline, id: q4-kv4, quantization: q4_0, attention: flash, kv_cache: q4_0}
max_tokens: 128
divergence: false    # `triage` measures it for these model files
publish: true
