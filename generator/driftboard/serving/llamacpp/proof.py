"""Confirm each setting from what the running llama-server says about itself."""

import re

from driftboard.core.evidence import Confirmation
from driftboard.core.experiment import Cell
from driftboard.serving.llamacpp.flags import FILE_TYPES, Settings
from driftboard.serving.probe import Probe
from driftboard.serving.settings import confirmed, contradicted, flag_names

# The further flags whose values the log repeats.
_LOGGED_AS = {
    **dict.fromkeys(("-t", "--threads"), "n_threads"),
    **dict.fromkeys(("-tb", "--threads-batch"), "n_threads_batch"),
    **dict.fromkeys(("-c", "--ctx-size"), "n_ctx"),
    **dict.fromkeys(("-b", "--batch-size"), "n_batch"),
    **dict.fromkeys(("-ub", "--ubatch-size"), "n_ubatch"),
}
_SILENT = "nothing about it"
_KV_CACHE = r"K \(\w+\):.*V \(\w+\):.*"
_PROBE_PROMPT = "1 2 3 4"


def confirm(cell: Cell, settings: Settings, log: str, probe: Probe) -> tuple[Confirmation, ...]:
    """The variant's settings, each with its proof. One that it leaves out must hold its default."""
    own_log = _without_draft_model(log)
    found = {
        "quantization": _quantization(settings.quantization, own_log),
        "batch_size": _slots(settings.slots, probe.json("/props", "total_slots")),
        "attention": _attention(settings.flash, own_log),
        "kv_cache": _kv_cache(settings.kv_cache, own_log, cell.variant.kv_cache is not None),
        "speculative": _speculation(settings.speculation, log),
        "prefix_cache": _prefix_cache(settings.prefix_cache, probe),
        "engine_args": _further_flags(cell, own_log),
    }
    return tuple(confirmed(cell, setting, *found[setting]) for setting in cell.variant.serving_settings())


def gpu_layers(on_gpu: bool, log: str) -> tuple[int, int] | None:
    """The model's layers on the GPU and in all, or None on the CPU. A GPU that goes unused is refused."""
    line = _last(r"offloaded \d+/\d+ layers to GPU", _without_draft_model(log))
    counts = [int(count) for count in re.findall(r"\d+", line)]
    if on_gpu and not (counts and counts[0]):
        raise contradicted("engine_args", "the GPU (or `--device none` to do without it)", line)
    return (counts[0], counts[1]) if on_gpu else None


def draft_counts(log: str) -> tuple[int, int]:
    """The tokens drafted and accepted so far."""
    requests = re.findall(r"draft acceptance.*\( *(\d+) accepted / *(\d+) generated\)", log)
    return sum(int(drafted) for _, drafted in requests), sum(int(accepted) for accepted, _ in requests)


def _without_draft_model(log: str) -> str:
    return log.partition("loading draft model")[0]


def _last(pattern: str, log: str) -> str:
    """The last, since the engine first rehearses the load to see whether it fits."""
    matches = [match[0] for match in re.finditer(pattern, log)]
    return " ".join(matches[-1].split()) if matches else _SILENT


def _quantization(kind: str | None, log: str) -> tuple[str, str]:
    line = _last(r"file type += .*", log)
    if kind and not f"{line} ".startswith(f"file type = {FILE_TYPES[kind]} "):
        raise contradicted("quantization", kind, line)
    # That line repeats the file's label, which the header's reader has held against the tensors.
    loaded = dict(re.findall(r"- type +(\w+): +(\d+) tensors", log))
    tensors = ", ".join(f"{count} {name}" for name, count in loaded.items())
    return str(kind), f"log: {line}; tensors loaded: {tensors}; " + _last(r"file size += .*", log)


def _slots(slots: int, total_slots: object) -> tuple[str, str]:
    if total_slots != slots:
        raise contradicted("batch_size", slots, f"total_slots = {total_slots}")
    return str(slots), f"/props: total_slots = {total_slots}"


def _attention(flash: str, log: str) -> tuple[str, str]:
    line = _last(r"flash_attn += \w+", log)
    wanted = f"flash_attn = {'enabled' if flash == 'on' else 'disabled'}"
    if line != wanted:
        raise contradicted("attention", wanted, line)
    if flash == "on" and _last(_KV_CACHE, log) == _SILENT:
        raise contradicted("attention", "flash attention", "a model with no attention layers")
    return "flash" if flash == "on" else "standard", f"log: {line}"


def _kv_cache(kind: str, log: str, asked: bool) -> tuple[str, str]:
    line = _last(_KV_CACHE, log)
    # A recurrent model has no KV cache.
    if (asked or line != _SILENT) and re.findall(r"[KV] \((\w+)\)", line) != [kind, kind]:
        raise contradicted("kv_cache", kind, line)
    return kind, f"log: {line}"


def _speculation(kind: str | None, log: str) -> tuple[str, str]:
    kinds = re.findall(r"adding speculative implementation '([\w-]+)'", log)
    if kinds != ([kind] if kind else []):
        raise contradicted("speculative", kind or "none", ", ".join(kinds) or "none")
    if kind is None:
        return "none", "log: no speculative implementation was added"
    return kind, f"log: adding speculative implementation '{kind}'"


def _prefix_cache(wanted: bool, probe: Probe) -> tuple[bool, str | None]:
    """Send one prompt twice, and see whether the server reuses it."""
    request = {"prompt": _PROBE_PROMPT, "n_predict": 1, "id_slot": 0}
    *_, reused = [probe.post("/completion", request, "timings", "cache_n") for _ in range(2)]
    if reused and not wanted:
        raise contradicted("prefix_cache", "no reuse", f"{reused} tokens reused")
    # Some models can be resumed only from a checkpoint, which a short prompt does not reach.
    return wanted, f"a repeated prompt: {reused} tokens reused" if reused else None


def _further_flags(cell: Cell, log: str) -> tuple[str, str | None]:
    """Confirmed only if the log repeats them all. That the server started shows only that it knows them."""
    words = cell.public().variant.engine_args
    names = [_LOGGED_AS.get(flag) for flag in flag_names(words)]
    if None in names or len(words) != 2 * len(names):
        return " ".join(words), None
    wanted = [f"{name} = {value}" for name, value in zip(names, words[1::2], strict=True)]
    repeated = wanted == [_last(rf"\b{name} += \d+", log) for name in names]
    return " ".join(words), f"log: {'; '.join(wanted)}" if repeated else None
