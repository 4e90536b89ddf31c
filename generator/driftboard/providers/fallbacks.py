"""What to ask for differently when a server rejects a request."""

import re
from collections.abc import Set
from typing import Any

from msgspec.structs import replace

from driftboard.providers.failures import Failure
from driftboard.providers.history import folded, is_empty_turn, paired, without_empty_turns
from driftboard.providers.requests import Request

TOKEN_LIMITS = ("max_completion_tokens", "max_tokens")
FEW_TOP_LOGPROBS = 5  # the lowest cap in common use
_OPTIONAL = ("stream_options", "temperature", "seed", "response_format", "output_config")

# What else a server can reject, as a note to the user names it.
STREAMED_LOGPROBS = "logprobs in a stream"
MANY_LOGPROBS = f"top_logprobs above {FEW_TOP_LOGPROBS}"
DEVELOPER_ROLE = "the developer role"
TOOL_NAMES = "names on tool results"
EMPTY_TURNS = "empty turns"


def sendable(request: Request, rejected: Set[str]) -> Request:
    """The request with its messages in a form that the server takes."""
    messages = paired(folded(request.messages) if request.fold_system_prompt else request.messages)
    if DEVELOPER_ROLE in rejected:
        messages = [replace(one, role="system") if one.role == "developer" else one for one in messages]
    if TOOL_NAMES in rejected:
        messages = [replace(one, name=None) if one.role == "tool" else one for one in messages]
    return replace(request, messages=without_empty_turns(messages) if EMPTY_TURNS in rejected else messages)


def has_developer_role(request: Request) -> bool:
    return any(message.role == "developer" for message in request.messages)


def to_give_up(
    failure: Failure, request: Request, sent: dict[str, Any], *, guess: bool, last: bool
) -> str | None:
    """One thing in what was sent that the server may have rejected.

    `guess` allows blaming log-probabilities without its word for it, and `last` says that no retry is left.
    The variant's own fields stay, and so does one name of the token limit.
    """
    words = str(failure).lower()
    ours = [name for name in sent if name not in request.extra_body]
    if "logprobs" in ours and re.search("log.?prob", words):  # servers say it with any status
        if sent["stream"] and "stream" in words:
            return STREAMED_LOGPROBS
        fewer = sent["top_logprobs"] > FEW_TOP_LOGPROBS and re.search(
            r"top_logprobs|\b(?:[5-9]|1\d|20)\b", words
        )
        return MANY_LOGPROBS if fewer else "logprobs"
    if guess and "logprobs" in ours and (failure.status == 404 or (failure.status == 500 and last)):
        return "logprobs"  # OpenRouter then finds no provider, and others fail with no reason
    if failure.kind not in ("bad_request", "no_system_role") and not (
        failure.status and "developer" in words
    ):
        return None
    if all(name in ours and name in words for name in TOKEN_LIMITS):
        return min(TOKEN_LIMITS, key=words.index)  # any named later is what it suggests in its place
    name = failure.rejected(ours)
    if name in _OPTIONAL or (name in TOKEN_LIMITS and set(TOKEN_LIMITS) <= {*ours}):
        return name
    messages = request.messages
    if has_developer_role(request):
        return DEVELOPER_ROLE
    if re.search(r"\bname\b", words) and any(one.role == "tool" and one.name for one in messages):
        return TOOL_NAMES
    if any(map(is_empty_turn, messages)):
        return EMPTY_TURNS
    return "logprobs" if guess and "logprobs" in ours and failure.kind == "bad_request" else None
