"""Confirm each setting from /server_info where a vLLM server has it, and otherwise from /metrics."""

from pathlib import PurePosixPath
from typing import Any

from driftboard.core.evidence import Confirmation
from driftboard.core.experiment import Cell
from driftboard.serving.probe import Metrics, dig
from driftboard.serving.settings import confirmed, contradicted, draft_model, unconfirmed
from driftboard.serving.vllm.checkpoints import Checkpoint
from driftboard.serving.vllm.flags import DTYPES, WIDTHS, Settings

DRAFTED = "vllm:spec_decode_num_draft_tokens_total"
ACCEPTED = "vllm:spec_decode_num_accepted_tokens_total"
_PREFIX_LOOKUPS = "vllm:prefix_cache_queries_total"
_CACHE_INFO = "vllm:cache_config_info"
# vLLM swaps a method for a faster kernel of the same weights.
_SAME_WEIGHTS = {
    **dict.fromkeys(("auto_awq", "awq_marlin"), "awq"),
    **dict.fromkeys(("auto_gptq", "gptq_marlin"), "gptq"),
    "fp8_per_tensor": "fp8",
}
_WIDTH_OF = {
    **dict.fromkeys(("fp8", "fp8_per_block", "fp8_per_channel", "fbgemm_fp8"), "fp8"),
    **dict.fromkeys(("modelopt_int8", "experts_int8", "int8_per_channel_weight_only"), "int8"),
    "awq": "int4",
}

_WIDTHS_BY = {
    "awq": WIDTHS,
    "gptq": WIDTHS,
    "fp8_per_block": ("fp8",),
    "fp8_per_channel": ("fp8",),
    "fp8": ("fp8",),
}

Proof = str | None  # None: the server does not tell


def confirm(
    cell: Cell, settings: Settings, config: Any, metrics: Metrics, checkpoint: Checkpoint | None
) -> tuple[Confirmation, ...]:
    """`config` is /server_info's `vllm_config`, or None. No proof quotes a value that the server chose.

    /server_info holds the configuration as it was before the model loaded, so it counts as proof only
    where loading cannot change it. `checkpoint` is known only for a server that driftboard started.
    """
    stored = checkpoint.quantization if checkpoint else None
    found: dict[str, tuple[object, Proof]] = {}
    if settings.quantization:
        found["quantization"] = settings.quantization, _quantization(settings.quantization, config, stored)
    if settings.max_num_seqs:
        found["batch_size"] = settings.max_num_seqs, _batch_size(settings.max_num_seqs, config)
    if settings.backend:
        found["attention"] = settings.backend, _attention(settings.backend, settings.flash_version, config)
    if settings.kv_cache:
        found["kv_cache"] = settings.kv_cache, _kv_cache(settings.kv_cache, config, metrics, checkpoint)
    if settings.speculation:
        # On the user's own server, SafeShift's `enabled` stands for any method.
        any_method = cell.variant.speculative == "enabled" and not cell.managed
        method = "enabled" if any_method else settings.speculation
        found["speculative"] = method, _speculation(method, draft_model(cell), config, metrics)
    if settings.prefix_cache or cell.managed:
        found["prefix_cache"] = settings.prefix_cache, _prefix_cache(settings.prefix_cache, config, metrics)
    confirmations = [
        confirmed(cell, setting, *found[setting]) if setting in found else unconfirmed(cell, setting)
        for setting in cell.variant.serving_settings()
    ]
    if not settings.kv_cache and dig(stored, "kv_cache_scheme"):  # an optimization that nobody asked for
        confirmations.append(Confirmation(setting="kv_cache", requested="auto", applied="fp8"))
    return tuple(confirmations)


def _dtype(config: Any) -> str | None:
    dtype = dig(config, "model_config", "dtype")
    return None if dtype in (None, "auto") else str(dtype).removeprefix("torch.")


def _quantization(wanted: str, config: Any, stored: Any) -> Proof:
    if "quantization" not in (dig(config, "model_config") or ()):
        return None
    method, dtype = dig(config, "model_config", "quantization"), _dtype(config)
    if wanted in DTYPES:
        if method or dtype not in (None, wanted):
            raise contradicted("quantization", wanted, method or dtype)
        return dtype and f"/server_info: dtype = {wanted}, quantization = null"
    if not method:
        raise contradicted("quantization", wanted, "no quantization")
    family = _SAME_WEIGHTS.get(str(method), str(method))
    if _SAME_WEIGHTS.get(wanted, wanted) in (family, _WIDTH_OF.get(family)):
        return f"/server_info: quantization = {method}"
    if width := _stored_width(stored) if family == "compressed-tensors" else None:
        if wanted == width:
            return f"/server_info: quantization = compressed-tensors; config.json: {width} weights"
        if width not in _WIDTHS_BY.get(_SAME_WEIGHTS.get(wanted, wanted), ()):
            raise contradicted("quantization", wanted, f"compressed-tensors with {width} weights")
    if family == "compressed-tensors" and _SAME_WEIGHTS.get(wanted, wanted) in _WIDTHS_BY:
        return None  # the format does not say which method chose its weights
    if wanted in (*WIDTHS, "fp8") and family not in _WIDTH_OF and (wanted, family) != ("fp8", "gptq"):
        return None  # a format, such as compressed-tensors, that holds weights of several widths
    raise contradicted("quantization", wanted, method)


def _stored_width(quantization: Any) -> str | None:
    """Such as int4, if all of a compressed-tensors checkpoint's quantized weights have one type."""
    weights = [dig(group, "weights") for group in (dig(quantization, "config_groups") or {}).values()]
    widths = {f"{dig(kind, 'type')}{dig(kind, 'num_bits')}".replace("float", "fp") for kind in weights}
    return widths.pop() if len(widths) == 1 and widths <= {*WIDTHS, "fp8", "fp4"} else None


def _batch_size(wanted: int, config: Any) -> Proof:
    found = dig(config, "scheduler_config", "max_num_seqs")
    if found not in (None, wanted):
        raise contradicted("batch_size", wanted, f"max_num_seqs = {found}")
    return None if found is None else f"/server_info: max_num_seqs = {wanted}"


def _attention(wanted: str, version: int | None, config: Any) -> Proof:
    backend = dig(config, "attention_config", "backend")
    if backend is None:
        return None  # chosen by the server as it loads
    # The JSON holds the backend's class, in a module that is named after it.
    if wanted.lower() not in str(backend).lower().split("."):
        raise contradicted("attention", wanted, backend)
    # On a GPU, vLLM uses the backend or does not start. Elsewhere it takes its own, and repeats this one.
    device = dig(config, "device_config", "device_type") or dig(config, "device_config", "device")
    if device == "cpu":
        raise contradicted("attention", wanted, "a CPU, where vLLM uses its own backend")
    if device != "cuda":
        return None
    if version is None:
        return f"/server_info: backend = {wanted}"
    found = dig(config, "attention_config", "flash_attn_version")
    if found not in (None, version):
        raise contradicted("attention", f"version {version}", f"flash_attn_version = {found}")
    return None if found is None else f"/server_info: backend = {wanted}, flash_attn_version = {version}"


def _kv_cache(wanted: str, config: Any, metrics: Metrics, checkpoint: Checkpoint | None) -> Proof:
    page, found = "/server_info", dig(config, "cache_config", "cache_dtype")
    if found is None:
        page, found = "/metrics", metrics.label(_CACHE_INFO, "cache_dtype")
    if found == "auto":
        # A quantized checkpoint's `kv_cache_scheme` turns `auto` into fp8 as it loads, and no page says so.
        quantized = config is None or dig(config, "model_config", "quantization")
        if dig(checkpoint.quantization, "kv_cache_scheme") if checkpoint else quantized:
            return None
        if wanted in DTYPES:  # the cache has the model's own type
            found = _dtype(config)
    if found is None:
        return None
    if str(found).replace("fp8_e4m3", "fp8") != wanted.replace("fp8_e4m3", "fp8"):
        raise contradicted("kv_cache", wanted, f"cache_dtype = {found}")
    return f"{page}: cache_dtype = {found}"


def _prefix_cache(wanted: bool, config: Any, metrics: Metrics) -> Proof:
    found = metrics.label(_CACHE_INFO, "enable_prefix_caching")
    for told in (found, dig(config, "cache_config", "enable_prefix_caching")):
        if str(told) == str(not wanted):
            raise contradicted("prefix_cache", wanted, f"enable_prefix_caching = {not wanted}")
    # The engine can switch it off as it loads a model, so only its use shows that it is on.
    looked_up = wanted and metrics.total(_PREFIX_LOOKUPS)
    return "/metrics: the prefix cache has been looked up" if looked_up else None


def _speculation(wanted: str, draft: str | None, config: Any, metrics: Metrics) -> Proof:
    if "speculative_config" in (config or ()):
        method = dig(config, "speculative_config", "method") or "none"
        if wanted == "enabled" and method != "none":
            return "/server_info: speculative_config is set"
        if method != wanted:
            raise contradicted("speculative", wanted, method)
        model = str(dig(config, "speculative_config", "model"))
        if draft and PurePosixPath(model).name != PurePosixPath(draft).name:
            return None  # another name may be a copy of the same model
        return f"/server_info: speculative method = {wanted}"
    if metrics.total(_CACHE_INFO) is None:
        return None
    counting = metrics.total(DRAFTED) is not None
    if counting == (wanted == "none"):
        raise contradicted("speculative", wanted, "speculative counters" if counting else "none")
    if wanted in ("none", "enabled"):
        return f"/metrics: the speculative counters are {'present' if counting else 'absent'}"
    return None  # the counters do not name the method
