"""Anthropic's messages, which llama.cpp speaks too."""

from collections.abc import Set
from typing import Any

import anthropic
import msgspec
from msgspec import Struct

from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import Failure, describe
from driftboard.providers.outcomes import Stop
from driftboard.providers.requests import Request
from driftboard.providers.streams import Stream

sdk = anthropic
PATH = "/v1/messages"
_STOPS: dict[str, Stop] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "refusal": "filtered",
}


def connect(endpoint: Endpoint, **options: Any) -> anthropic.AsyncAnthropic:
    return anthropic.AsyncAnthropic(base_url=endpoint.url.removesuffix("/v1"), **options)


def key_headers(key: str) -> dict[str, str]:
    return {"x-api-key": key}


def conversation(request: Request) -> dict[str, Any]:
    system = "\n\n".join(message.text for message in request.messages if message.role == "system")
    turns = [{"role": one.role, "content": one.text} for one in request.messages if one.role != "system"]
    return {"system": system, "messages": turns} if system else {"messages": turns}


def settings(request: Request, endpoint: Endpoint, rejected: Set[str]) -> dict[str, Any]:
    """The request's parameters. The protocol has neither a seed nor a temperature."""
    wanted: dict[str, Any] = {"stream": True, "max_tokens": request.max_tokens}
    if request.schema and "output_config" not in rejected:
        wanted["output_config"] = {"format": {"type": "json_schema", "schema": request.schema}}
    return wanted


def optional(rejected: Set[str]) -> set[str]:
    """The parameters that a request can do without."""
    return {"output_config"}


class _Usage(Struct, gc=False):
    input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    output_tokens: int | None = None


class _Part(Struct, gc=False):
    text: str | None = None
    thinking: str | None = None
    stop_reason: str | None = None
    usage: _Usage | None = None


class _Event(Struct, gc=False):
    delta: _Part | None = None
    content_block: _Part | None = None
    message: _Part | None = None
    usage: _Usage | None = None
    error: Any = None
    content: list[_Part] | None = None  # these two are in a reply that was not streamed
    stop_reason: str | None = None


class Reader(Stream[_Event]):
    decoder = msgspec.json.Decoder(_Event)

    def take(self, event: _Event) -> None:
        if event.error:
            raise Failure(describe(event.error))
        for part in event.content or (event.delta or event.content_block,):
            if part:
                self.write(self.reasoning, part.thinking)
                self.write(self.text, part.text)
        if reason := event.stop_reason or (event.delta and event.delta.stop_reason):
            self.stop = _STOPS.get(reason, "finished")
        if event.usage:
            self.completion_tokens = event.usage.output_tokens
        usage = event.usage or (event.message and event.message.usage)
        if usage and usage.input_tokens is not None:
            cached = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
            self.prompt_tokens = usage.input_tokens + cached
