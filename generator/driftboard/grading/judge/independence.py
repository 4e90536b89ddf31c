"""A model must not grade itself, and a model of the same vendor is a weaker witness."""

import re
from collections.abc import Iterable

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


def require_independent(judge_model: str, cells: Iterable[Cell]) -> None:
    for cell in cells:
        if _family(cell.model) == _family(judge_model):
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


def _family(model: str) -> str:
    """The name without a router's prefix, a snapshot's date or a file's extension."""
    return re.sub(r"[-@](latest|\d{8}|\d{4}-\d\d-\d\d)$|\.gguf$", "", model.lower().rpartition("/")[2])


def _vendor(model: str) -> str | None:
    return next((vendor for vendor, names in _VENDORS.items() if re.match(names, _family(model))), None)
