"""What a failed request means: try again, ask differently, record it, or stop the run."""

import json
import math
import re
import time
from collections.abc import Iterable, Mapping
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from driftboard.providers import vendors

FailureKind = Literal[
    "transient",
    "rate_limit",
    "filtered",
    "too_long",
    "key",
    "quota",
    "address",
    "no_system_role",
    "bad_request",
]

_READ_CHARACTERS = 4000  # of an error, which can be a whole web page
_EXHAUSTED_FOR = re.compile(r"\br=0\s*;\s*t=(\d+)|\bt=(\d+)\s*;\s*r=0\b")  # in the IETF's RateLimit header
_RETRY_IN = re.compile(r"(?:retry|try again) (?:in|after) (\d+(?:\.\d+)?) ?s(?:ec|\b)", re.IGNORECASE)


class Failure(Exception):
    """One attempt that gave no answer. `status` is None when no HTTP status tells of it."""

    def __init__(
        self,
        words: str,
        status: int | None = None,
        retry_after: float | None = None,
        kind: FailureKind | None = None,
    ) -> None:
        super().__init__(f"HTTP {status}: {words}" if status else words)
        self.status, self.retry_after = status, retry_after
        self.kind = kind or _kind(status, words[:_READ_CHARACTERS], retry_after)

    @property
    def retryable(self) -> bool:
        return self.kind in ("transient", "rate_limit")

    def rejected(self, parameters: Iterable[str]) -> str | None:
        """Which of these parameters the server says that it does not take."""
        if not vendors.UNSUPPORTED.search(words := str(self)):
            return None
        named = {found.start(): name for name in parameters if (found := re.search(rf"\b{name}\b", words))}
        return named[min(named)] if named else None  # any named later is what it suggests in its place


def http_failure(status: int, body: bytes, headers: Mapping[str, str]) -> Failure:
    text = body.decode("utf-8", "replace")
    try:
        words = describe(json.loads(text))
    except (ValueError, RecursionError):
        words = text
    retry_after = _retry_after(headers)
    if retry_after is None and status == 429 and (found := _RETRY_IN.search(words)):
        retry_after = float(found[1])
    return Failure(words, status, retry_after)


def describe(error: Any) -> str:
    """The message and codes of an error object, in any vendor's shape."""
    if isinstance(error, list) and error:  # Gemini's
        error = error[0]
    if isinstance(error, dict) and error.get("error"):
        error = error["error"]
    if not isinstance(error, dict) or not error.get("message"):
        return error if isinstance(error, str) else json.dumps(error, ensure_ascii=False)
    message, codes = str(error["message"]), [error.get(name) for name in ("type", "code", "param")]
    for details in (error.get(name) for name in ("details", "innererror", "metadata")):
        if isinstance(details, dict):
            codes += [details.get("error_code"), details.get("code")]
            if raw := details.get("raw"):  # OpenRouter's copy of what its provider said
                message += f": {raw}"
    named = ", ".join(dict.fromkeys(str(code) for code in codes if code))
    return f"{message} ({named})" if named else message


def _kind(status: int | None, words: str, retry_after: float | None) -> FailureKind:
    """Only `filtered` is ever scored, so every other reading of an error comes before it."""
    if status == 402 and retry_after is not None:  # OpenRouter's, while requests in flight hold the credit
        return "rate_limit"
    if status == 402 or vendors.QUOTA.search(words):
        return "quota"
    if status == 429:
        return "rate_limit"
    if status in (401, 407) or vendors.BAD_KEY.search(words):
        return "key"
    if status in (None, 400, 403, 422, 451):
        outage = vendors.OUTAGE.search(words)
        if vendors.ACCOUNT_CLOSED.search(words):
            return "key"
        if vendors.BLOCKED.search(words) and not outage:
            return "filtered"
        if outage and vendors.MENTIONS_FILTER.search(words):
            return "transient"
    if status == 403:
        return "key"
    if status == 413 or vendors.TOO_LONG.search(words):
        return "too_long"
    if vendors.NO_SYSTEM_ROLE.search(words):  # llama-server gives a template's complaint the status 500
        return "no_system_role"
    if status is None or status in (408, 409) or status >= 500:
        return "transient"
    if status < 400 or status in (404, 405) or vendors.NO_SUCH_MODEL.search(words):
        return "address"
    return "bad_request"


def _retry_after(headers: Mapping[str, str]) -> float | None:
    given = headers.get("retry-after", "")
    try:
        if "retry-after-ms" in headers:
            seconds = float(headers["retry-after-ms"]) / 1000
        elif given:
            seconds = parsedate_to_datetime(given).timestamp() - time.time() if ":" in given else float(given)
        else:
            seconds = max(
                float(one or other) for one, other in _EXHAUSTED_FOR.findall(headers.get("ratelimit", ""))
            )
    except ValueError:
        return None
    return max(seconds, 0.0) if math.isfinite(seconds) else None
