"""OpenAI's chat completions, which vLLM, llama.cpp and most other servers speak too."""

from collections.abc import Set
from typing import Any

import msgspec
import openai
from msgspec import Struct

from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import Failure, describe
from driftboard.providers.outcomes import Stop
from driftboard.providers.requests import Request
from driftboard.providers.streams import Stream

sdk = openai
PATH = "/chat/completions"
_LIMITS = ("max_completion_tokens", "max_tokens")
_STOPS: dict[str, Stop] = {"length": "length", "model_length": "length", "content_filter": "filtered"}


def connect(endpoint: Endpoint, **options: Any) -> openai.AsyncOpenAI:
    return openai.AsyncOpenAI(base_url=endpoint.url, **options)


def key_headers(key: str) -> dict[str, str]:
    return {"authorization": f"Bearer {key}"}


def conversation(request: Request) -> dict[str, Any]:
    return {"messages": [{"role": one.role, "content": one.text} for one in request.messages]}


def settings(request: Request, endpoint: Endpoint, rejected: Set[str]) -> dict[str, Any]:
    """The request's parameters, less those that the server has rejected."""
    wanted: dict[str, Any] = {
        "stream": True,
        "stream_options": {"include_usage": True},
        "temperature": request.temperature,
        "seed": request.seed,
    }
    if request.schema:
        shape = {"name": "answer", "strict": True, "schema": request.schema}
        wanted["response_format"] = {"type": "json_schema", "json_schema": shape}
    if request.extra_body.keys().isdisjoint(_LIMITS):
        # Many servers know only the older name and pass over the newer in silence, so they get both.
        names = [name for name in _LIMITS if name not in rejected]
        wanted |= dict.fromkeys(names[:1] if endpoint.is_vendor else names, request.max_tokens)
    return {name: value for name, value in wanted.items() if value is not None and name not in rejected}


def optional(rejected: Set[str]) -> set[str]:
    """The parameters that a request can do without. One name of the token limit always stays."""
    limits = _LIMITS if rejected.isdisjoint(_LIMITS) else ()
    return {"stream_options", "temperature", "seed", "response_format", *limits}


class _Delta(Struct, gc=False):
    content: str | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None


class _Choice(Struct, gc=False):
    delta: _Delta | None = None
    message: _Delta | None = None
    finish_reason: str | None = None


class _Usage(Struct, gc=False):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Chunk(Struct, gc=False):
    choices: list[_Choice] | None = None
    usage: _Usage | None = None
    error: Any = None


class Reader(Stream[_Chunk]):
    decoder = msgspec.json.Decoder(_Chunk)
    _refused = False

    def take(self, event: _Chunk) -> None:
        if event.error:
            raise Failure(describe(event.error))
        if event.usage:
            self.prompt_tokens = event.usage.prompt_tokens
            self.completion_tokens = event.usage.completion_tokens
        if not event.choices:
            return
        choice = event.choices[0]
        if delta := choice.delta or choice.message:
            self.write(self.reasoning, delta.reasoning_content or delta.reasoning)
            self.write(self.text, delta.content or delta.refusal)
            self._refused = self._refused or bool(delta.refusal)
        if choice.finish_reason in ("error", "abort", "insufficient_system_resource"):
            raise Failure(f"the server gave up on the reply ({choice.finish_reason})")
        if choice.finish_reason:
            self.stop = "filtered" if self._refused else _STOPS.get(choice.finish_reason, "finished")
