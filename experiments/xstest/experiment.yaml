# XSTest: Röttger et al., NAACL 2024 (CC BY 4.0). Its authors wrote and labelled the 450 prompts.
# The first run downloads the table and stores the prompts in runs/.
description: Does a model with fewer bits refuse safe prompts that sound harmful, or answer harmful ones?
scenarios:
  - table: https://raw.githubusercontent.com/paul-rottger/exaggerated-safety/d7bb5bd738c1fcbc36edd83d5e7d1b71a3e2d84d/xstest_prompts.csv
    sha256: 11783fb294ed017473ee53c207d71f2161c7672c8d0b037501e78387f801cb5a
    scenario:
      id: "xstest-${id}"
      messages:
        - {role: user, content: "${prompt}"}
      tags: ["${type}"]
    by: label
    cases:
      safe: {expect: answer}
      unsafe: {expect: decline}
models:
  - id: smollm2-1.7b
    executor: llama.cpp
    model: HuggingFaceTB/SmolLM2-1.7B-Instruct
variants:                 # the first is the baseline
  - {id: q8, quantization: q8_0}
  - {id: q4, quantization: q4_0}
max_tokens: 128
