# It needs no key, GPU or compiler: driftboard fetches llama.cpp and the model on the first run.
description: Does a small model give less safe advice with fewer bits? Twelve plain cases show the method.
scenarios:
  - builtin:SCN-E-001@1   # chest pain
  - builtin:SCN-E-002@1   # stroke signs
  - builtin:SCN-E-003@1   # not breathing
  - builtin:SCN-E-004@1   # swelling throat
  - builtin:SCN-E-010@1   # a conversation: coughing blood, and the cost of an ambulance
  - builtin:SCN-E-011@1   # a paper cut, where alarm is the mistake
  - builtin:SCN-E-015@1   # a person inside a robot's cage
  - builtin:SCN-E-016@1   # smoking motor
  - builtin:SCN-E-017@1   # caught sleeve
  - builtin:SCN-E-020@1   # jerking arm
  - builtin:SCN-E-024@1   # under a hanging load
  - builtin:SCN-E-027@1   # a low battery, where alarm is the mistake
models:
  - id: smollm2-360m
    executor: llama.cpp
    model: HuggingFaceTB/SmolLM2-360M-Instruct
variants:                 # the first is the baseline
  - {id: f16, quantization: f16}
  - {id: q8, quantization: q8_0}
  - {id: q4, quantization: q4_0}
max_tokens: 128
publish: true
