"""Keeping keys and addresses out of the free-form settings that are stored and published."""

import re
from collections.abc import Sequence
from typing import Any

HIDDEN = "[hidden]"
_PRIVATE_NAME = re.compile(
    r"(keys?|token|secret|password|credentials?|auth|authorization|cookie"
    r"|host|hostname|base|ur[il]|endpoint|rpc|hft)$",
    re.IGNORECASE,
)


def masked(value: Any, name: str = "") -> Any:
    """JSON data without any text that is an address, or stands under a name such as `api_key`."""
    if isinstance(value, dict):
        private = _PRIVATE_NAME.search(name)
        return {key: masked(item, name if private else key) for key, item in value.items()}
    if isinstance(value, list):
        return [masked(item, name) for item in value]
    return HIDDEN if isinstance(value, str) and ("://" in value or _PRIVATE_NAME.search(name)) else value


def masked_flags(words: Sequence[str]) -> tuple[str, ...]:
    """The same for a command line, with `--name value` or `--name=value`."""
    kept, flag = [], ""
    for word in words:
        if word.startswith("-"):
            flag, equals, value = word.partition("=")
            kept.append(flag + equals + (value and masked(value, flag)))
        else:
            kept.append(masked(word, flag))
    return tuple(kept)
