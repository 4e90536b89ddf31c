"""A variant's settings in llama.cpp's words, and the command line that applies them."""

import re
from dataclasses import dataclass

from driftboard.core.errors import Refusal
from driftboard.core.experiment import Cell
from driftboard.serving.settings import NGRAM, draft_model, flag_names, reserved, translate

# Each type as llama-quantize spells it, and as the server's log does.
FILE_TYPES = {
    "F32": "all F32",
    **{kind: kind for kind in ("F16", "BF16", "Q8_0", "Q6_K", "Q5_0", "Q5_1", "Q4_0", "Q4_1")},
    **{f"Q{bits}_K_M": f"Q{bits}_K - Medium" for bits in (3, 4, 5)},
    **{f"Q{bits}_K_S": f"Q{bits}_K - Small" for bits in (2, 3, 4, 5)},
    "Q3_K_L": "Q3_K - Large",
    "Q2_K": "Q2_K - Medium",
    **{kind: f"{kind} -" for kind in ("IQ4_NL", "IQ4_XS", "IQ3_S", "IQ3_XS", "IQ3_XXS", "IQ1_S", "IQ1_M")},
    **{kind: f"{kind} -" for kind in ("IQ2_M", "IQ2_S", "IQ2_XS", "IQ2_XXS", "TQ1_0", "TQ2_0")},
    "IQ3_M": "IQ3_S mix -",
    "MXFP4_MOE": "MXFP4 MoE",
}
_SAFESHIFT = {"fp32": "f32", "fp16": "f16", "int8": "q8_0", "int4": "q4_0"}
_QUANTIZATIONS = {
    **{kind.lower(): kind for kind in FILE_TYPES},
    **{f"q{bits}_k": f"Q{bits}_K_M" for bits in (3, 4, 5)},
    **{name: kind.upper() for name, kind in _SAFESHIFT.items()},
}
_KV_CACHES = {kind: kind for kind in ("f32", "f16", "bf16", "q8_0", "q5_0", "q5_1", "q4_0", "q4_1", "iq4_nl")}
_ATTENTIONS = {"flash": "on", "flash_v2": "on", "standard": "off"}
_NO_GPU = r"(^| )((-ngl|--(n-)?gpu-layers)[ =]0|(-dev|--device)[ =]none)( |$)"
# Every sampler but temperature, switched off: a model's file or a flag may have switched any of them on.
PLAIN_SAMPLING = {
    **dict.fromkeys(("top_p", "typical_p", "repeat_penalty"), 1),
    **dict.fromkeys(("top_k", "min_p", "presence_penalty", "frequency_penalty", "dry_multiplier"), 0),
    **dict.fromkeys(("xtc_probability", "mirostat", "dynatemp_range"), 0),
    "top_n_sigma": -1,
}
_MOST_SLOTS = 256
_CONTEXT_STEP = 256  # the engine rounds a slot's context up to this

# Flags that engine_args may not hold, under the setting that does their job. The rest would open the
# server to others, give it tools, silence the evidence, or drop a prompt's start or its tools.
_RESERVED = {
    "model": r"-m|-mu|-dr|-hf\w*|--model(-url)?|--hf-.*|--docker-repo",
    "batch_size": r"-np|--parallel|-nocb|--no-cont-batching",
    "attention": r"-fa|--flash-attn",
    "kv_cache": r"-ct[kv]|--cache-type-[kv]",
    "speculative": r"-md|--model-draft|--spec-(type|default|draft-model|draft-hf|synth-.*)",
    "prefix_cache": r"--(no-)?cache-(prompt|ram|reuse)|-cram",
    None: r"--host|--port|--reuse-port|--rpc|--connect.*|--api-.*|--ssl-.*|--cors-.*|--path|--media-.*"
    r"|--props|--models-.*|-ag|--agent|--tools.*|--allow-.*|--mcp-.*|--(web)?ui.*|-mmu|--mmproj-url"
    r"|-v|-lv|--verbos.*|--log-.*|--no-jinja|--context-shift|--sleep-idle-seconds"
    r"|-a|--alias|--(fim|gpt-oss|vision|embd)-.*",
}


@dataclass(frozen=True)
class Settings:
    """Every axis has a value, so that an engine's own default never decides one."""

    quantization: str | None  # None: the model's own type
    slots: int
    flash: str
    kv_cache: str
    speculation: str | None
    prefix_cache: bool
    gpu: bool  # False where engine_args rule it out


def settings_of(cell: Cell) -> Settings:
    variant = cell.variant
    for flag in flag_names(variant.engine_args):
        for setting, pattern in _RESERVED.items():
            if re.fullmatch(pattern, flag):
                raise reserved(flag, setting)
    if variant.extra_body.get("cache_prompt", variant.prefix_cache) != variant.prefix_cache:
        raise Refusal("extra_body: `cache_prompt` would change what driftboard confirms. Set `prefix_cache`.")
    ngram = "ngram-simple" if variant.speculative in NGRAM else None
    settings = Settings(
        quantization=variant.quantization
        and translate("llama.cpp", "quantization", variant.quantization, _QUANTIZATIONS),
        slots=variant.batch_size or 1,
        flash=translate("llama.cpp", "attention", variant.attention or "standard", _ATTENTIONS),
        kv_cache=translate("llama.cpp", "kv_cache", variant.kv_cache or "f16", _KV_CACHES | _SAFESHIFT),
        speculation="draft-simple" if draft_model(cell) else ngram,
        prefix_cache=variant.prefix_cache,
        gpu=not re.search(_NO_GPU, " ".join(variant.engine_args).replace("_", "-")),
    )
    if settings.slots > _MOST_SLOTS:
        raise Refusal(f"batch_size: llama.cpp decodes at most {_MOST_SLOTS} requests at once. Lower it.")
    if "q" in settings.kv_cache and settings.flash == "off":
        raise Refusal("kv_cache: llama.cpp needs flash attention to quantize it. Add `attention: flash`.")
    return settings


def arguments(
    settings: Settings, context_tokens: int, trained_context: int | None, on_gpu: bool
) -> list[str]:
    slot_context = -(-context_tokens // _CONTEXT_STEP) * _CONTEXT_STEP
    slot_context = min(slot_context, trained_context or slot_context)
    return [
        *("-c", str(slot_context * settings.slots)),
        *("-np", str(settings.slots)),
        *("-fa", settings.flash),
        *("-ctk", settings.kv_cache, "-ctv", settings.kv_cache),
        *(("--spec-type", settings.speculation) if settings.speculation else ()),
        # Left to itself, the engine offloads as many layers as happen to fit in free GPU memory.
        *(("-ngl", "all") if on_gpu else ("--device", "none")),
        *("--fit", "off"),
        "--cache-prompt" if settings.prefix_cache else "--no-cache-prompt",
        *("--cache-ram", "0", "--jinja", "--metrics", "--no-ui", "--offline", "-lv", "4"),
    ]
