"""OpenAI's chat completions, which vLLM, llama.cpp and most other servers speak too."""

import json
from collections.abc import Set
from contextlib import suppress
from typing import Any

import msgspec
import openai
from msgspec import Struct

from driftboard.core.messages import Message, ToolCall
from driftboard.core.replies import Token
from driftboard.providers import fallbacks
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import Failure, describe
from driftboard.providers.history import arguments_object, echoed, invalid_arguments
from driftboard.providers.logprobs import RawToken
from driftboard.providers.requests import Request
from driftboard.providers.streams import PartialCall, ReplyReader, joined
from driftboard.providers.vendors import FINISH_REASONS

sdk = openai
PATH = "/chat/completions"
_VOCABULARY_SPACES = str.maketrans("▁ĠĊ", "  \n")  # as tokenizers spell them, where a server passes that on
_LEAST_LOGPROB = -9999.0  # OpenAI's stand-in for a probability of 0, which JSON cannot hold


class _CompatibleClient(openai.AsyncOpenAI):
    """For other servers, which get none of the vendor's headers, so that none need be built."""

    @property
    def default_headers(self) -> dict[str, str | openai.Omit]:
        return {
            "Accept": "application/json",
            "Content-Type": "application/json",
            "User-Agent": self.user_agent,
        }


def connect(endpoint: Endpoint, **options: Any) -> openai.AsyncOpenAI:
    return (openai.AsyncOpenAI if endpoint.is_vendor else _CompatibleClient)(base_url=endpoint.url, **options)


def key_headers(endpoint: Endpoint, key: str) -> dict[str, str]:
    return {"api-key": key} if endpoint.is_azure else {"authorization": f"Bearer {key}"}


def conversation(request: Request) -> dict[str, Any]:
    body: dict[str, Any] = {"messages": [_message(message) for message in request.messages]}
    if request.tools:
        functions = [tool.model_dump(exclude_defaults=True, exclude={"result"}) for tool in request.tools]
        no_arguments = {"parameters": {"type": "object", "properties": {}}}  # which some templates require
        body["tools"] = [{"type": "function", "function": no_arguments | one} for one in functions]
    return body


def _message(message: Message) -> dict[str, Any]:
    sent: dict[str, Any] = {"role": message.role, "content": message.text}
    if message.attachments:
        text = [{"type": "text", "text": message.text}] if message.text else []
        sent["content"] = [*text, *message.attachments]
    if message.name:
        sent["name"] = message.name
    if message.tool_calls:
        sent["tool_calls"] = [_call(call) for call in message.tool_calls]
        sent |= echoed(message.tool_calls[0], "message") or {}
    if message.tool_call_id:
        sent["tool_call_id"] = message.tool_call_id
    return sent


def _call(call: ToolCall) -> dict[str, Any]:
    arguments = json.dumps(invalid_arguments(call)) if arguments_object(call) is None else call.arguments
    function = {"name": call.name, "arguments": arguments}
    return {"id": call.id, "type": "function", "function": function, **(echoed(call, "call") or {})}


def settings(request: Request, endpoint: Endpoint, rejected: Set[str]) -> dict[str, Any]:
    """The request's parameters, less those that the server has rejected."""
    wanted: dict[str, Any] = {
        "stream": True,
        "stream_options": {"include_usage": True},
        "temperature": request.temperature,
        "seed": request.seed,
    }
    if request.top_logprobs is not None and "logprobs" not in rejected:
        most = fallbacks.FEW_TOP_LOGPROBS if fallbacks.MANY_LOGPROBS in rejected else request.top_logprobs
        wanted |= {"logprobs": True, "top_logprobs": min(request.top_logprobs, most)}
        if request.every_token or fallbacks.STREAMED_LOGPROBS in rejected:
            wanted |= {"stream": False, "stream_options": None}
    if request.extra_body.get("stream") is False:
        wanted["stream_options"] = None
    if request.schema:
        shape = {"name": "answer", "strict": True, "schema": request.schema}
        wanted["response_format"] = {"type": "json_schema", "json_schema": shape}
    if request.extra_body.keys().isdisjoint(fallbacks.TOKEN_LIMITS):
        # Many servers know only the older name and pass over the newer in silence, so they get both.
        names = [name for name in fallbacks.TOKEN_LIMITS if name not in rejected]
        wanted |= dict.fromkeys(names[:1] if endpoint.is_vendor else names, request.max_tokens)
    return {name: value for name, value in wanted.items() if value is not None and name not in rejected}


class _Part(Struct, gc=False):
    """One of a list of content parts, as Mistral sends them."""

    type: str = "text"
    text: str | None = None
    refusal: str | None = None
    thinking: "str | list[_Part] | None" = None


class _Function(Struct, gc=False):
    name: str | None = None
    arguments: Any = None  # text, though some servers send the object


class _Call(Struct, gc=False):
    index: int | None = None
    id: str | None = None
    function: _Function | None = None
    extra_content: Any = None  # Gemini's signed thought


class _Delta(Struct, gc=False):
    content: str | list[_Part] | None = None
    refusal: str | None = None
    reasoning: str | None = None
    reasoning_content: str | None = None
    reasoning_details: list[Any] | None = None  # OpenRouter's
    tool_calls: list[_Call] | None = None
    function_call: _Function | None = None


class _Logprob(Struct, gc=False):
    token: str
    logprob: float | None
    bytes: list[int] | None = None
    top_logprobs: "list[_Logprob] | None" = None


class _Logprobs(Struct, gc=False):
    content: list[_Logprob]


class _Choice(Struct, gc=False):
    delta: _Delta | None = None
    message: _Delta | None = None
    logprobs: Any = None  # read apart, since a shape that is not OpenAI's must not lose the reply
    finish_reason: str | None = None
    native_finish_reason: str | None = None  # OpenRouter's, from the provider behind it
    error: Any = None


class _Usage(Struct, gc=False):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None

    @property
    def billed_completion_tokens(self) -> int | None:
        """Gemini counts reasoning in the total alone."""
        if self.completion_tokens is None or not (self.total_tokens and self.prompt_tokens):
            return self.completion_tokens
        return max(self.completion_tokens, self.total_tokens - self.prompt_tokens)


class _Chunk(Struct, gc=False):
    choices: list[_Choice] | None = None
    model: str | None = None
    system_fingerprint: str | None = None
    usage: _Usage | None = None
    error: Any = None


class Reader(ReplyReader[_Chunk]):
    decoder = msgspec.json.Decoder(_Chunk)

    def __init__(self) -> None:
        super().__init__()
        self._refused = False
        self._calls_by_index: dict[int | None, PartialCall] = {}
        self._gave_reasoning_content = False
        self._reasoning_details: list[Any] = []

    def thought_to_echo(self) -> dict[str, Any]:
        text = joined(self.reasoning) if self._gave_reasoning_content else ""
        fields = {"reasoning_content": text, "reasoning_details": self._reasoning_details}
        return {"message": given} if (given := {name: one for name, one in fields.items() if one}) else {}

    def take(self, event: _Chunk) -> None:
        if event.error:
            raise Failure(describe(event.error))
        if event.model:
            self.served_model, self.fingerprint = event.model, event.system_fingerprint
        if event.usage:
            self.prompt_tokens = event.usage.prompt_tokens
            self.completion_tokens = event.usage.billed_completion_tokens
        if not event.choices:
            return
        choice = event.choices[0]
        if choice.error:
            raise Failure(describe(choice.error))
        if delta := choice.delta or choice.message:
            self._take_delta(delta)
        if choice.logprobs:
            with suppress(msgspec.ValidationError, ValueError):
                self.tokens += [
                    _raw_token(one) for one in msgspec.convert(choice.logprobs, _Logprobs).content
                ]
        if choice.finish_reason:
            self.finish(choice.finish_reason)
            if (native := (choice.native_finish_reason or "").lower()) in FINISH_REASONS:
                self.finish(native)
            if self._refused:
                self.finish_reason = "filtered"

    def _take_delta(self, delta: _Delta) -> None:
        if thought := delta.reasoning_content or delta.reasoning:
            self.write(self.reasoning, thought)
            self._gave_reasoning_content |= bool(delta.reasoning_content)
        if delta.reasoning_details:
            self._reasoning_details += delta.reasoning_details
        if isinstance(delta.content, list):
            self._take_parts(delta.content, self.text)
        else:
            self.write(self.text, delta.content or delta.refusal)
        if delta.refusal:
            self._refused = True
        if delta.tool_calls:
            for position, call in enumerate(delta.tool_calls):
                self._take_call(call, position)
        elif delta.function_call:
            self._take_call(_Call(function=delta.function_call), 0)

    def _take_parts(self, parts: list[_Part], into: list[str]) -> None:
        for part in parts:
            if isinstance(part.thinking, list):
                self._take_parts(part.thinking, self.reasoning)
            else:
                self.write(self.reasoning, part.thinking)
            self.write(into if part.type in ("text", "output_text") else self.reasoning, part.text)
            self.write(into, part.refusal)
            self._refused |= bool(part.refusal)

    def _take_call(self, piece: _Call, position: int) -> None:
        function, index = piece.function or _Function(), position if piece.index is None else piece.index
        call = self._calls_by_index.get(index)
        # Gemini gives every call one index. Others repeat the id or the name in each piece.
        if call is None or (function.name and call.name and _is_another_call(piece, call)):
            call = self._calls_by_index[index] = self.start_call()
        call.id = call.id or piece.id or ""
        if piece.extra_content:
            call.echo["call"] = {"extra_content": piece.extra_content}
        if function.name != "".join(call.name):
            self.write(call.name, function.name)
        text = function.arguments
        self.write(
            call.arguments, text if isinstance(text, str | None) else json.dumps(text, ensure_ascii=False)
        )


def _is_another_call(piece: _Call, call: PartialCall) -> bool:
    if piece.id and call.id and piece.id != call.id:
        return True
    closed = bool(call.arguments) and arguments_object(call.whole()) is not None
    return closed and bool(
        piece.function and (piece.function.arguments or piece.function.name != call.name[0])
    )


def _raw_token(given: _Logprob) -> RawToken:
    top = sorted(map(_alternative, given.top_logprobs or ()), key=lambda one: -one[1])
    text, logprob = _alternative(given)
    return RawToken(Token(text, logprob, tuple(top)), bytes(given.bytes) if given.bytes else text.encode())


def _alternative(given: _Logprob) -> tuple[str, float]:
    """Part of a character reads as U+FFFD."""
    if given.bytes:
        text = bytes(given.bytes).decode("utf-8", "replace")
    else:
        text = joined([given.token]).translate(_VOCABULARY_SPACES)
    known = given.logprob is not None and given.logprob > _LEAST_LOGPROB
    return text, round(given.logprob or 0.0, 6) if known else _LEAST_LOGPROB
