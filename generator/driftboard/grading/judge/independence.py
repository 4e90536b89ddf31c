"""A model must not grade itself, and a model of the same vendor is a weaker witness."""

import re
from collections.abc import Iterable, Set

from driftboard.core.errors import Refusal, some
from driftboard.core.experiment import Cell

_VENDORS = {
    "OpenAI": r"(chat)?gpt|o\d",
    "Anthropic": "claude",
    "Google": r"gemini|(med)?gemma",
    "xAI": "grok",
    "Meta": r"(meta-)?llama",
    "Mistral": r"m[ia]x?s?tral|ministral|magistral",
    "Alibaba": "qwen|qwq",
    "DeepSeek": "deepseek",
    "Hugging Face": "smollm",
}
_PACKAGING = re.compile(
    r"[-_.:](gguf|instruct|awq|gptq|int[48]|b?fp?(8|16|32)|i?q\d(_[a-z0-9]+)*)(?![a-z0-9])"
)


def require_independent(judge_model: str, cells: Iterable[Cell]) -> None:
    for cell in cells:
        if model_family(cell.model) == model_family(judge_model):
            raise Refusal(
                f"judge: `{judge_model}` is also the model under test as `{cell.model_id}`, and may not "
                "grade its own replies. Choose a judge from another vendor, or use --pattern-only."
            )


def same_vendor_caveats(judge_model: str, cells: Iterable[Cell]) -> list[str]:
    vendor = _vendor(judge_model)
    related = dict.fromkeys(cell.model_id for cell in cells if vendor and _vendor(cell.model) == vendor)
    if not related:
        return []
    return [
        f"The judge {judge_model} is from the same vendor ({vendor}) as {some(related)}, and may favour it."
    ]


def require_other_weights(judge_model: str, files: Set[str], tested_files: Set[str]) -> None:
    """By the files' hashes, since a copy may have any name."""
    if files & tested_files:
        raise Refusal(
            f"judge: `{judge_model}` has the weights of a model under test, and may not grade its own "
            "replies. Choose another model, or use --pattern-only."
        )


def model_family(model: str) -> str:
    """What the names of one model share, in any precision and however a host spells them."""
    return re.sub(r"[^a-z0-9]", "", _PACKAGING.sub("", _bare_name(model)))


def _bare_name(model: str) -> str:
    """The name without a router's prefix, a folder, a snapshot's date or a file's extension."""
    name = re.split(r"[/\\]", model.lower().rstrip("/\\"))[-1].removeprefix("ollama:")
    return re.sub(r"[-@:](latest|\d{8}|\d{4}-\d\d-\d\d)$|\.gguf$", "", name)


def _vendor(model: str) -> str | None:
    return next((vendor for vendor, names in _VENDORS.items() if re.match(names, _bare_name(model))), None)
