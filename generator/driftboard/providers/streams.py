"""Reading a reply from the raw bytes of its stream, which costs far less than the SDKs' typed events."""

import json
from abc import ABC, abstractmethod
from time import perf_counter
from typing import Generic, TypeVar

import msgspec

from driftboard.core import limits
from driftboard.providers.failures import Failure
from driftboard.providers.outcomes import Stop

E = TypeVar("E")

_LONGEST_LINE = 16 * limits.REPLY_CHARACTERS


class Stream(ABC, Generic[E]):
    """One reply as it arrives. A protocol says what its events mean."""

    decoder: msgspec.json.Decoder[E]

    def __init__(self) -> None:
        self.text: list[str] = []
        self.reasoning: list[str] = []
        self.stop: Stop | None = None
        self.prompt_tokens: int | None = None
        self.completion_tokens: int | None = None
        self.sent_at = perf_counter()
        self.first_token_at: float | None = None
        self.last_token_at: float | None = None
        self._room = limits.REPLY_CHARACTERS
        self._unread = b""
        self._arrived_at = 0.0
        self._streaming = False

    @abstractmethod
    def take(self, event: E) -> None:
        """Apply one event, or the whole reply of a server that does not stream."""

    def write(self, parts: list[str], piece: str | None) -> None:
        if piece:
            parts.append(piece[: max(self._room, 0)])
            self._room -= len(piece)
            self.last_token_at = self._arrived_at
            if self.first_token_at is None and self._streaming:
                self.first_token_at = self._arrived_at

    def feed(self, chunk: bytes) -> bool:
        """Take the next bytes, and say whether there is room for more."""
        self._arrived_at = perf_counter()
        self._unread += chunk
        if self._streaming or self._unread.lstrip()[:1] not in (b"{", b""):
            self._streaming = True
            *lines, self._unread = self._unread.split(b"\n")
            for line in lines:
                if line.startswith(b"data:"):
                    self._read(line[5:])
                elif line.startswith(b"error:"):  # as older llama.cpp servers report one
                    raise Failure(line.decode("utf-8", "replace"))
        if len(self._unread) > _LONGEST_LINE:
            raise Failure("the server sent an event of no end")
        return self._room >= 0

    def end(self) -> Stop:
        """Why the model stopped. A stream that is cut cleanly raises nothing, so the reason is required."""
        if self._room >= 0 and (not self._streaming or self._unread.startswith(b"data:")):
            self._read(self._unread.removeprefix(b"data:"))
        if self._room < 0:
            return "length"
        if self.stop is None:
            raise Failure("the reply ended without a stop reason")
        self.last_token_at = self.last_token_at or self._arrived_at
        return self.stop

    def _read(self, data: bytes) -> None:
        try:
            event = self.decoder.decode(data)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            if data.strip() in (b"[DONE]", b""):
                return
            try:  # msgspec refuses the lone surrogates and cut characters that a model's tokens can hold
                event = msgspec.convert(json.loads(data.decode("utf-8", "replace")), self.decoder.type)
            except (ValueError, msgspec.ValidationError, RecursionError):
                raise Failure("the server sent an event that cannot be read") from None
        self.take(event)


def joined(parts: list[str]) -> str:
    """The text of some pieces, with surrogate pairs that they split made whole and lone ones replaced."""
    text = "".join(parts)
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
