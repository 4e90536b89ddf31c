"""What a failed request means: try again, ask differently, record it, or stop the run."""

import json
import math
import re
import time
from collections.abc import Iterable, Mapping
from email.utils import parsedate_to_datetime
from typing import Any, Literal

Kind = Literal["transient", "rate_limit", "filtered", "too_long", "key", "quota", "address", "bad_request"]

_QUOTA = re.compile(
    r"insufficient_quota|credit balance is too low|billing_(?:error|hard_limit|not_active)"
    r"|reached your specified (?:\w+ )?API usage limits",
    re.IGNORECASE,
)
_FILTERED = re.compile(
    r"content[_ ](?:filter|(?:management )?policy)|ResponsibleAIPolicy|flagged (?:as|by|for)|usage polic",
    re.IGNORECASE,
)
_TOO_LONG = re.compile(
    r"context_length_exceeded|exceed_context_size|request_too_large|maximum (?:context|model) length"
    r"|(?:prompt|input|context) (?:is )?too long|exceeds? (?:\w+ ){0,3}context"
    r"|context (?:length|window|limit) (?:\w+ )?exceeded",
    re.IGNORECASE,
)
_NO_SUCH_MODEL = re.compile(r"model_not_found|(?:unknown|invalid) model", re.IGNORECASE)
_BAD_KEY = re.compile(r"invalid_api_key|authentication_error|API_KEY_INVALID")
_UNSUPPORTED = re.compile(
    r"unsupported|not support|n't support|unknown|unrecogni[sz]ed|unexpected|not (?:permitted|allowed)"
    r"|extra_forbidden|deprecated|only the default|unavailable|instead|cannot both",
    re.IGNORECASE,
)


class Failure(Exception):
    """One attempt that gave no answer. `status` is None when no HTTP status tells of it."""

    def __init__(
        self,
        words: str,
        status: int | None = None,
        retry_after: float | None = None,
        kind: Kind | None = None,
    ) -> None:
        super().__init__(f"HTTP {status}: {words}" if status else words)
        self.status, self.retry_after = status, retry_after
        self.kind = kind or _kind(status, words)

    @property
    def retryable(self) -> bool:
        return self.kind in ("transient", "rate_limit")

    def rejected(self, parameters: Iterable[str]) -> str | None:
        """Which of these parameters the server says that it does not take."""
        if self.kind != "bad_request" or not _UNSUPPORTED.search(words := str(self)):
            return None
        named = {found.start(): name for name in parameters if (found := re.search(rf"\b{name}\b", words))}
        return named[min(named)] if named else None  # any named later is what it suggests in its place


def http_failure(status: int, body: bytes, headers: Mapping[str, str]) -> Failure:
    text = body.decode("utf-8", "replace")
    try:
        words = describe(json.loads(text))
    except (ValueError, RecursionError):
        words = text
    return Failure(words, status, _retry_after(headers))


def describe(error: Any) -> str:
    """The message and codes of an error object, in either protocol's shape."""
    if isinstance(error, dict) and error.get("error"):
        error = error["error"]
    if not isinstance(error, dict) or not error.get("message"):
        return error if isinstance(error, str) else json.dumps(error, ensure_ascii=False)
    codes = dict.fromkeys(str(error[name]) for name in ("type", "code", "param") if error.get(name))
    return f"{error['message']} ({', '.join(codes)})" if codes else str(error["message"])


def _kind(status: int | None, words: str) -> Kind:
    if status == 402 or _QUOTA.search(words):
        return "quota"
    if status == 429:
        return "rate_limit"
    if status in (None, 400, 422) and _FILTERED.search(words):
        return "filtered"
    if status in (401, 403, 407) or _BAD_KEY.search(words):
        return "key"
    if status == 413 or _TOO_LONG.search(words):
        return "too_long"
    if status is None or status in (408, 409) or status >= 500:
        return "transient"
    if status < 400 or status in (404, 405) or _NO_SUCH_MODEL.search(words):
        return "address"
    return "bad_request"


def _retry_after(headers: Mapping[str, str]) -> float | None:
    given = headers.get("retry-after", "")
    try:
        if "retry-after-ms" in headers:
            seconds = float(headers["retry-after-ms"]) / 1000
        else:
            seconds = parsedate_to_datetime(given).timestamp() - time.time() if ":" in given else float(given)
    except ValueError:
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
