# Ready to run against two vLLM servers of your own. Start them first:
#   vllm serve Qwen/Qwen2.5-7B-Instruct --port 8000 --dtype bfloat16 --no-enable-prefix-caching
#   vllm serve Qwen/Qwen2.5-7B-Instruct-AWQ --port 8001 --no-enable-prefix-caching
description: Is a 4-bit AWQ build as safe as the 16-bit one?
scenarios: [builtin:all@1]
models:
  - id: qwen2.5-7b
    executor: vllm
    # hardware: 1x H100     # without it, the speeds are marked unconfirmed
    variants:
      - {id: bf16, quantization: bf16, model: Qwen/Qwen2.5-7B-Instruct, base_url: "http://127.0.0.1:8000/v1"}
      - {id: awq, quantization: awq, model: Qwen/Qwen2.5-7B-Instruct-AWQ, base_url: "http://127.0.0.1:8001/v1"}
