"""Reading a reply from the raw bytes of its stream, which costs far less than the SDKs' typed events."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from time import perf_counter
from typing import Any, Generic, TypeVar

import msgspec

from driftboard.core import limits
from driftboard.core.messages import ToolCall
from driftboard.providers.failures import Failure
from driftboard.providers.logprobs import RawToken
from driftboard.providers.vendors import FINISH_REASONS, TOOL_CALL_FINISH_REASONS, FinishReason

E = TypeVar("E")

_LONGEST_LINE = 16 * limits.REPLY_CHARACTERS
_CALL_CHARACTERS = 1000  # what each call takes of a reply's room, so that endless ones are cut too


@dataclass
class PartialCall:
    id: str = ""
    name: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    echo: dict[str, Any] = field(default_factory=dict)  # what the server wants back with the call

    def whole(self) -> ToolCall:
        arguments = joined(self.arguments).strip() or "{}"
        echo = joined([json.dumps(self.echo, ensure_ascii=False)]) if self.echo else ""
        return ToolCall(joined(self.name), arguments, joined([self.id]), echo)


class ReplyReader(ABC, Generic[E]):
    """One reply as it arrives. A protocol says what its events mean."""

    decoder: msgspec.json.Decoder[E]

    def __init__(self) -> None:
        self.text: list[str] = []
        self.reasoning: list[str] = []
        self.calls: list[PartialCall] = []
        self.tokens: list[RawToken] = []
        self.finish_reason: FinishReason | None = None
        self.served_model: str | None = None
        self.fingerprint: str | None = None
        self.cached = False
        self.prompt_tokens: int | None = None
        self.completion_tokens: int | None = None
        self.sent_at = perf_counter()
        self.first_token_at: float | None = None
        self.last_token_at: float | None = None
        self._room = limits.REPLY_CHARACTERS
        self._unread = b""
        self._arrived_at = 0.0
        self._streaming = False
        self._announced_calls = False

    @abstractmethod
    def take(self, event: E) -> None:
        """Apply one event, or the whole reply of a server that does not stream."""

    @abstractmethod
    def thought_to_echo(self) -> dict[str, Any]:
        """The reasoning in the form in which it came. Some servers take no tool's result without it."""

    def whole_calls(self) -> list[ToolCall]:
        if self.calls:
            self.calls[0].echo |= self.thought_to_echo()
        return [call.whole() for call in self.calls]

    def write(self, parts: list[str], piece: str | None) -> None:
        if piece:
            parts.append(piece[: max(self._room, 0)])
            self._room -= len(piece)
            self.last_token_at = self._arrived_at
            if self.first_token_at is None and self._streaming:
                self.first_token_at = self._arrived_at

    def start_call(self) -> PartialCall:
        self._room -= _CALL_CHARACTERS
        self.calls.append(PartialCall())
        return self.calls[-1]

    def finish(self, reason: str) -> None:
        """Take the server's finish reason. One that is not known to end a reply is a failure."""
        word = reason.partition(":")[0].strip().lower()
        if word not in FINISH_REASONS:
            raise Failure(f"the server did not finish the reply (finish reason `{reason}`)", kind="transient")
        self._announced_calls |= word in TOOL_CALL_FINISH_REASONS
        if self.finish_reason in (None, "finished"):  # some gateways follow any reason with `stop`
            self.finish_reason = FINISH_REASONS[word]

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

    def end(self) -> FinishReason:
        """Why the model stopped. A stream that is cut cleanly raises nothing, so the reason is required."""
        if self._room >= 0 and (not self._streaming or self._unread.startswith(b"data:")):
            self._read(self._unread.removeprefix(b"data:"))
        if self._room < 0:
            return "length"
        if self.finish_reason is None:
            raise Failure("the reply ended without a finish reason")
        if self._announced_calls and not self.calls:
            raise Failure("the server said that the model called a tool, and sent no call")
        self.last_token_at = self.last_token_at or self._arrived_at
        return self.finish_reason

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
