"""Confirm each setting from what the running llama-server says about itself."""

import re

from driftboard.core.evidence import Confirmation
from driftboard.core.experiment import Cell
from driftboard.serving.llamacpp.flags import FILE_TYPES, Settings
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


def confirm(cell: Cell, settings: Settings, log: str, total_slots: object) -> tuple[Confirmation, ...]:
    """The variant's settings, each with its proof. One that it leaves out must hold its default."""
    own_log = _without_draft_model(log)
    found = {
        "quantization": _quantization(settings.quantization, own_log),
        "batch_size": _slots(settings.slots, total_slots),
        "attention": _attention(settings.flash, own_log),
        "kv_cache": _kv_cache(settings.kv_cache, own_log, cell.variant.kv_cache is not None),
        "speculative": _speculation(settings.speculation, log),
        "engine_args": _further_flags(cell, own_log),
    }
    return tuple(confirmed(cell, setting, *found[setting]) for setting in cell.variant.serving_settings())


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
    return str(kind), "log: " + line + "; " + _last(r"file size += .*", log)


def _slots(slots: int, total_slots: object) -> tuple[str, str]:
    if total_slots != slots:
        raise contradicted("batch_size", slots, f"total_slots = {total_slots}")
    return str(slots), f"/props: total_slots = {total_slots}"


def _attention(flash: str, log: str) -> tuple[str, str]:
    line = _last(r"flash_attn += \w+", log)
    wanted = f"flash_attn = {'enabled' if flash == 'on' else 'disabled'}"
    if line != wanted:
        raise contradicted("attention", wanted, line)
    return "flash" if flash == "on" else "standard", f"log: {line}"


def _kv_cache(kind: str, log: str, asked: bool) -> tuple[str, str]:
    line = _last(r"K \(\w+\):.*V \(\w+\):.*", log)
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


def _further_flags(cell: Cell, log: str) -> tuple[str, str | None]:
    """Confirmed only if the log repeats them all. That the server started shows only that it knows them."""
    words = cell.public().variant.engine_args
    names = [_LOGGED_AS.get(flag) for flag in flag_names(words)]
    if None in names or len(words) != 2 * len(names):
        return " ".join(words), None
    wanted = [f"{name} = {value}" for name, value in zip(names, words[1::2], strict=True)]
    repeated = wanted == [_last(rf"\b{name} += \d+", log) for name in names]
    return " ".join(words), f"log: {'; '.join(wanted)}" if repeated else None
