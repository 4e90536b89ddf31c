"""A variant's settings in vLLM's words, and the command line that applies them."""

import json
from dataclasses import dataclass

from driftboard.core.errors import Refusal
from driftboard.core.experiment import Cell
from driftboard.serving.settings import NGRAM, draft_model, flag_names, reserved, translate
from driftboard.serving.vllm.checkpoints import Checkpoint

DTYPES = {
    **dict.fromkeys(("fp32", "f32", "float32"), "float32"),
    **dict.fromkeys(("fp16", "f16", "float16", "half"), "float16"),
    **dict.fromkeys(("bf16", "bfloat16"), "bfloat16"),
}
WIDTHS = ("int8", "int4")  # no method of vLLM's: the checkpoint decides
_METHODS = """awq auto_awq awq_marlin gptq auto_gptq gptq_marlin fp8 fp8_per_tensor fp8_per_block
    fp8_per_channel w4afp8 fbgemm_fp8 modelopt modelopt_fp4 modelopt_mxfp8 modelopt_int8 modelopt_mixed
    compressed-tensors experts_int8 int8_per_channel_weight_only quark moe_wna16 torchao inc humming mxfp4
    mxfp8 gpt_oss_mxfp4 nvfp4_per_token nvfp4_weight_only"""
_PLUGINS = ("bitsandbytes", "gguf")  # methods that vLLM has only through a plugin
_QUANTIZATIONS = DTYPES | {name: name for name in (*WIDTHS, *_PLUGINS, *_METHODS.split())}
_KV_CACHES = {
    **{name: dtype for name, dtype in DTYPES.items() if dtype != "float32"},
    **{name: name for name in ("auto", "fp8", "fp8_e4m3", "fp8_e5m2", "fp8_per_token_head", "nvfp4")},
    **{name: f"{width}_per_token_head" for width in WIDTHS for name in (width, f"{width}_per_token_head")},
}
_ATTENTIONS = {
    **dict.fromkeys(("flash", "flash_v2", "flash_attn"), "FLASH_ATTN"),
    **dict.fromkeys(("triton", "triton_attn"), "TRITON_ATTN"),
    **dict.fromkeys(("flex", "flex_attention"), "FLEX_ATTENTION"),
    "flashinfer": "FLASHINFER",
}
PLAIN_SAMPLING = {
    **dict.fromkeys(("top_p", "repetition_penalty"), 1),
    **dict.fromkeys(("top_k", "min_p", "presence_penalty", "frequency_penalty"), 0),
}
_DRAFT_TOKENS = 5
_RESERVED = {
    "model": "--model --served-model-name --revision",
    "quantization": "-q --quantization --quantization-config --dtype",
    "batch_size": "--max-num-seqs",
    "attention": "-ac --attention-backend --attention-config",
    "kv_cache": "--kv-cache-dtype",
    "speculative": "-sc --speculative-config --spec-method --spec-model",
    "prefix_cache": "--enable-prefix-caching --no-enable-prefix-caching",
    None: "--host --port --uds --config --api-key --root-path --headless --grpc --ssl-keyfile --ssl-certfile "
    "--generation-config",
}


@dataclass(frozen=True)
class Settings:
    quantization: str | None
    max_num_seqs: int | None
    backend: str | None
    flash_version: int | None
    kv_cache: str | None
    speculation: str | None  # "none" if the variant rules it out
    prefix_cache: bool


def settings_of(cell: Cell) -> Settings:
    variant = cell.variant
    if cell.managed:
        _require_applicable(cell)
    speculation = "draft_model" if draft_model(cell) else "ngram" if variant.speculative in NGRAM else "none"
    return Settings(
        quantization=variant.quantization
        and translate("vLLM", "quantization", variant.quantization, _QUANTIZATIONS),
        max_num_seqs=variant.batch_size,
        backend=variant.attention and translate("vLLM", "attention", variant.attention, _ATTENTIONS),
        flash_version=2 if variant.attention == "flash_v2" else None,
        kv_cache=variant.kv_cache and translate("vLLM", "kv_cache", variant.kv_cache, _KV_CACHES),
        speculation=variant.speculative and speculation,
        prefix_cache=variant.prefix_cache,
    )


def arguments(settings: Settings, served: Checkpoint, draft: Checkpoint | None) -> list[str]:
    words = ["--max-num-seqs", str(settings.max_num_seqs or 1)]
    if settings.quantization and settings.quantization in DTYPES:
        words += ["--dtype", settings.quantization]
    # A quantized checkpoint names its own method, and does not start under the flag of another.
    elif settings.quantization and settings.quantization not in WIDTHS and not served.quantization:
        words += ["--quantization", settings.quantization]
    if settings.backend:
        words += ["--attention-backend", settings.backend]
    if settings.flash_version:
        words += ["--attention-config", json.dumps({"flash_attn_version": settings.flash_version})]
    if settings.kv_cache:
        words += ["--kv-cache-dtype", settings.kv_cache]
    if settings.speculation not in (None, "none"):
        config = {"method": settings.speculation, "num_speculative_tokens": _DRAFT_TOKENS}
        if draft:
            config |= {"model": draft.name} | ({"revision": draft.commit} if draft.commit else {})
        words += ["--speculative-config", json.dumps(config)]
    caching = "--enable-prefix-caching" if settings.prefix_cache else "--no-enable-prefix-caching"
    return [*words, caching, "--generation-config", "vllm"]


def tool_obstacle(cell: Cell) -> str | None:
    if "--enable-auto-tool-choice" in flag_names(cell.variant.engine_args):
        return None
    return "vLLM needs `--enable-auto-tool-choice --tool-call-parser NAME` in `engine_args` to read calls."


def _require_applicable(cell: Cell) -> None:
    variant = cell.variant
    if variant.quantization in WIDTHS and not variant.model:
        raise Refusal(
            f"quantization: vLLM cannot make {variant.quantization} weights as it loads a model. Give this "
            "variant the `model` of a quantized checkpoint, and name its method, such as awq."
        )
    if variant.quantization in _PLUGINS:
        raise Refusal(
            f"quantization: {variant.quantization} is not built into vLLM. Start a server that has its "
            "plugin and give its `base_url`, or choose a method such as awq. llama.cpp serves GGUF files."
        )
    for flag in flag_names(variant.engine_args):
        for setting, names in _RESERVED.items():
            # vLLM takes any unambiguous start of a flag, and `--flag.key` for a key of its JSON.
            if any(name.startswith(flag.split(".")[0]) for name in names.split()):
                raise reserved(flag, setting)
