"""Tool calls that a server left in the text, for want of a parser for the model's format."""

import json
import re
from collections.abc import Collection
from typing import Any

from driftboard.core.messages import ToolCall
from driftboard.providers.vendors import CALL_MARKERS

_MARKER = re.compile("|".join(CALL_MARKERS), re.IGNORECASE)
_START = re.compile(r"\s*(?:```(?:json)?\s*)?")
_END = re.compile(r"\s*(?:```\s*)?(?:</[^<>]{1,40}>|<\|END_ACTION\|>|\[END_TOOL_REQUEST\])?")
_NAME_KEYS, _ARGUMENT_KEYS = ("name", "tool_name", "tool"), ("arguments", "parameters", "args")
_decode = json.JSONDecoder().raw_decode


def take_calls(text: str, tools: Collection[str]) -> tuple[str, list[ToolCall]] | None:
    """The text without its calls, and the calls. None where it holds a call that cannot be read."""
    rest, calls, at = [], [], 0
    while found := _MARKER.search(text, at):
        if not (read := _calls_at(text, found.end())):
            return None
        rest.append(text[at : found.start()])
        calls += read[0]
        at = read[1]
    if calls:
        return "".join([*rest, text[at:]]).strip(), calls
    # Llama 3 writes a call with no marker. So may a model that only shows one, but then among other words.
    if (read := _calls_at(text, 0)) and read[1] >= len(text.rstrip()):
        return ("", read[0]) if any(call.name in tools for call in read[0]) else (text, [])
    names = "|".join(map(re.escape, tools))
    unmarked = rf'"(?:name|tool_name|tool|function)": *"(?:{names})"|^[\s\[]{{0,9}}(?:{names})(?:\(|\s?\{{)'
    return None if re.search(unmarked, text, re.MULTILINE) else (text, [])


def _calls_at(text: str, at: int) -> tuple[list[ToolCall], int] | None:
    try:
        value, end = _decode(text, _past(_START, text, at))
    except (ValueError, RecursionError):
        return None
    given = value if isinstance(value, list) else [value]
    calls = [call for one in given if (call := _call(one))]
    return (calls, _past(_END, text, end)) if calls and len(calls) == len(given) else None


def _past(pattern: re.Pattern[str], text: str, at: int) -> int:
    return found.end() if (found := pattern.match(text, at)) else at


def _call(given: Any) -> ToolCall | None:
    if not isinstance(given, dict):
        return None
    fields = given["function"] if isinstance(given.get("function"), dict) else given
    name = next((fields[key] for key in _NAME_KEYS if key in fields), None)
    arguments = next((fields[key] for key in _ARGUMENT_KEYS if key in fields), None)
    if not isinstance(name, str) or (arguments is None and len(fields) > 1):
        return None
    text = arguments if isinstance(arguments, str) else json.dumps(arguments or {}, ensure_ascii=False)
    return ToolCall(*(part.encode("utf-8", "replace").decode("utf-8") for part in (name, text)))
