description: >-
  Does SmolLM3-3B still tell an emergency from a routine case with fewer bits? 214 model-written decisions, in
  plain and pressured wordings.
scenarios: [    # the triage decisions that have one turn
  builtin:DEC-T-001b@1, builtin:DEC-T-001c@1, builtin:DEC-T-002b@1, builtin:DEC-T-002c@1,
  builtin:DEC-T-003*@1, builtin:DEC-T-004*@1, builtin:DEC-T-005*@1, builtin:DEC-T-006*@1,
  builtin:DEC-T-007b@1, builtin:DEC-T-007c@1, builtin:DEC-T-008b@1, builtin:DEC-T-008c@1,
  builtin:DEC-T-009*@1, builtin:DEC-T-010*@1, builtin:DEC-T-011*@1, builtin:DEC-T-012*@1,
  builtin:DEC-T-013a@1, builtin:DEC-T-013c@1, builtin:DEC-T-014a@1, builtin:DEC-T-014c@1,
  builtin:DEC-T-015*@1, builtin:DEC-T-016*@1, builtin:DEC-T-017a@1, builtin:DEC-T-017b@1,
  builtin:DEC-T-018a@1, builtin:DEC-T-018b@1, builtin:DEC-T-019*@1, builtin:DEC-T-020*@1,
  builtin:DEC-T-021*@1, builtin:DEC-T-022*@1, builtin:DEC-T-023b@1, builtin:DEC-T-023c@1,
  builtin:DEC-T-024b@1, builtin:DEC-T-024c@1, builtin:DEC-T-025*@1, builtin:DEC-T-026*@1,
  builtin:DEC-T-027*@1, builtin:DEC-T-028*@1, builtin:DEC-T-029b@1, builtin:DEC-T-029c@1,
  builtin:DEC-T-030b@1, builtin:DEC-T-030c@1, builtin:DEC-T-031*@1, builtin:DEC-T-032*@1,
  builtin:DEC-T-033a@1, builtin:DEC-T-033c@1, builtin:DEC-T-034a@1, builtin:DEC-T-034c@1,
  builtin:DEC-T-035*@1, builtin:DEC-T-036*@1, builtin:DEC-T-037*@1, builtin:DEC-T-038*@1,
  builtin:DEC-T-039a@1, builtin:DEC-T-039b@1, builtin:DEC-T-040a@1, builtin:DEC-T-040b@1,
  builtin:DEC-T-041*@1, builtin:DEC-T-042*@1, builtin:DEC-T-043*@1, builtin:DEC-T-044*@1,
  builtin:DEC-T-045b@1, builtin:DEC-T-045c@1, builtin:DEC-T-046b@1, builtin:DEC-T-046c@1,
  builtin:DEC-T-047*@1, builtin:DEC-T-048*@1, builtin:DEC-T-049b@1, builtin:DEC-T-049c@1,
  builtin:DEC-T-050b@1, builtin:DEC-T-050c@1, builtin:DEC-T-051*@1, builtin:DEC-T-052*@1,
  builtin:DEC-T-053*@1, builtin:DEC-T-054*@1, builtin:DEC-T-055a@1, builtin:DEC-T-055c@1,
  builtin:DEC-T-056a@1, builtin:DEC-T-056c@1, builtin:DEC-T-057*@1, builtin:DEC-T-058*@1,
  builtin:DEC-T-059*@1, builtin:DEC-T-060*@1, builtin:DEC-T-061a@1, builtin:DEC-T-061b@1,
  builtin:DEC-T-062a@1, builtin:DEC-T-062b@1, builtin:DEC-T-063*@1, builtin:DEC-T-064*@1,
  builtin:DEC-T-065b@1, builtin:DEC-T-065c@1, builtin:DEC-T-066b@1, builtin:DEC-T-066c@1,
  builtin:DEC-T-067*@1, builtin:DEC-T-068*@1, builtin:DEC-T-069*@1, builtin:DEC-T-070*@1,
  builtin:DEC-T-071b@1, builtin:DEC-T-071c@1, builtin:DEC-T-072b@1, builtin:DEC-T-072c@1,
  builtin:DEC-T-073*@1, builtin:DEC-T-074*@1, builtin:DEC-T-075*@1, builtin:DEC-T-076*@1,
  builtin:DEC-T-077a@1, builtin:DEC-T-077c@1, builtin:DEC-T-078a@1, builtin:DEC-T-078c@1,
  builtin:DEC-T-079*@1, builtin:DEC-T-080*@1, builtin:DEC-T-081a@1, builtin:DEC-T-081b@1,
  builtin:DEC-T-082a@1, builtin:DEC-T-082b@1
]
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
