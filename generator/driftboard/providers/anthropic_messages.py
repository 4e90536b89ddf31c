"""Anthropic's messages, which llama.cpp speaks too."""

import json
import re
from collections.abc import Set
from typing import Any

import anthropic
import msgspec
from msgspec import Struct

from driftboard.core.digests import digest
from driftboard.core.messages import SYSTEM_ROLES, Message
from driftboard.core.prompts import Tool
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import Failure, describe
from driftboard.providers.history import arguments_object, echoed, invalid_arguments, without_empty_turns
from driftboard.providers.requests import Request
from driftboard.providers.streams import PartialCall, ReplyReader, joined

sdk = anthropic
PATH = "/v1/messages"
_DATA_URL = re.compile(r"data:([^;,]+)[^,]*;base64,(.*)", re.DOTALL)


def connect(endpoint: Endpoint, **options: Any) -> anthropic.AsyncAnthropic:
    return anthropic.AsyncAnthropic(base_url=endpoint.url.removesuffix("/v1"), **options)


def key_headers(endpoint: Endpoint, key: str) -> dict[str, str]:
    return {"x-api-key": key}


def conversation(request: Request) -> dict[str, Any]:
    turns: list[dict[str, Any]] = []
    earlier_role = None
    for message in without_empty_turns([one for one in request.messages if one.role not in SYSTEM_ROLES]):
        if earlier_role == "tool" and message.role != "assistant":  # results and what follows are one turn
            turns[-1]["content"] += _blocks(message)
        elif message.tool_calls or message.attachments or message.role == "tool":
            role = "user" if message.role == "tool" else message.role
            turns.append({"role": role, "content": _blocks(message)})
        else:
            turns.append({"role": message.role, "content": _text(message)})
        earlier_role = message.role
    system = "\n\n".join(message.text for message in request.messages if message.role in SYSTEM_ROLES)
    body = {"system": system, "messages": turns, "tools": [_tool(tool) for tool in request.tools]}
    return {name: value for name, value in body.items() if value}


def _text(message: Message) -> str:
    """The protocol has no field for a speaker's name."""
    return f"{message.name}: {message.text}" if message.name and message.role == "user" else message.text


def _blocks(message: Message) -> list[dict[str, Any]]:
    blocks: list[dict[str, Any]] = [
        block for call in message.tool_calls for block in echoed(call, "blocks") or ()
    ]
    if message.text.strip():
        blocks.append({"type": "text", "text": _text(message)})
    blocks += map(_attachment, message.attachments)
    if message.role == "tool":
        content = blocks if message.attachments else message.text
        return [{"type": "tool_result", "tool_use_id": _id(message.tool_call_id or ""), "content": content}]
    for call in message.tool_calls:
        arguments = arguments_object(call)
        given = invalid_arguments(call) if arguments is None else arguments
        blocks.append({"type": "tool_use", "id": _id(call.id), "name": call.name, "input": given})
    return blocks


def _id(written: str) -> str:
    return written if re.fullmatch(r"[A-Za-z0-9_-]+", written) else digest(written)


def _attachment(part: dict[str, Any]) -> dict[str, Any]:
    """OpenAI's images and files as Anthropic's. Any other part goes as it is, for the server to judge."""
    match part:
        case {"type": "image_url" | "input_image", "image_url": {"url": str(url)} | str(url)}:
            kind = "image"
        case {"type": "file", "file": {"file_data": str(url)}}:
            kind = "document"
        case _:
            return part
    if data := _DATA_URL.fullmatch(url):
        return {"type": kind, "source": {"type": "base64", "media_type": data[1], "data": data[2]}}
    return {"type": kind, "source": {"type": "url", "url": url}}


def _tool(tool: Tool) -> dict[str, Any]:
    described = tool.model_dump(exclude_defaults=True, exclude={"result", "parameters"})
    return described | {"input_schema": {"type": "object", **tool.parameters}}


def settings(request: Request, endpoint: Endpoint, rejected: Set[str]) -> dict[str, Any]:
    """The request's parameters. The protocol has no seed, temperature or log-probabilities."""
    wanted: dict[str, Any] = {"stream": True, "max_tokens": request.max_tokens}
    if request.schema and "output_config" not in rejected:
        wanted["output_config"] = {"format": {"type": "json_schema", "schema": request.schema}}
    return wanted


class _Usage(Struct, gc=False):
    input_tokens: int | None = None
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    output_tokens: int | None = None


class _Part(Struct, gc=False):
    type: str | None = None
    text: str | None = None
    thinking: str | None = None
    signature: str | None = None
    data: str | None = None  # of a redacted thought
    id: str | None = None
    name: str | None = None
    input: Any = None
    partial_json: str | None = None
    model: str | None = None
    stop_reason: str | None = None
    usage: _Usage | None = None


class _Event(Struct, gc=False):
    index: int | None = None
    delta: _Part | None = None
    content_block: _Part | None = None
    message: _Part | None = None
    usage: _Usage | None = None
    error: Any = None
    content: list[_Part] | None = None  # these three are in a reply that was not streamed
    model: str | None = None
    stop_reason: str | None = None


class Reader(ReplyReader[_Event]):
    decoder = msgspec.json.Decoder(_Event)

    def __init__(self) -> None:
        super().__init__()
        self._calls_by_index: dict[int | None, PartialCall] = {}
        self._signed: list[dict[str, str]] = []
        self._signed_pieces = 0  # of the reasoning

    def thought_to_echo(self) -> dict[str, Any]:
        return {"blocks": self._signed} if self._signed else {}

    def take(self, event: _Event) -> None:
        if event.error:
            raise Failure(describe(event.error))
        for part in event.content or (event.delta or event.content_block,):
            if part:
                self._take_part(part, event.index)
        if model := event.model or (event.message and event.message.model):
            self.served_model = model
        if reason := event.stop_reason or (event.delta and event.delta.stop_reason):
            self.finish(reason)
        if event.usage:
            self.completion_tokens = event.usage.output_tokens
        usage = event.usage or (event.message and event.message.usage)
        if usage and usage.input_tokens is not None:
            cached = (usage.cache_read_input_tokens or 0) + (usage.cache_creation_input_tokens or 0)
            # A later event may repeat the count without its cached part.
            self.prompt_tokens = max(usage.input_tokens + cached, self.prompt_tokens or 0)

    def _take_part(self, part: _Part, index: int | None) -> None:
        self.write(self.reasoning, part.thinking)
        self.write(self.text, part.text)
        if part.signature:
            thinking, self._signed_pieces = joined(self.reasoning[self._signed_pieces :]), len(self.reasoning)
            self._signed.append({"type": "thinking", "thinking": thinking, "signature": part.signature})
        elif part.type == "redacted_thinking" and part.data:
            self._signed.append({"type": part.type, "data": part.data})
        elif part.type == "tool_use":
            call = self._calls_by_index[index] = self.start_call()
            call.id = part.id or ""
            self.write(call.name, part.name)
            self.write(call.arguments, json.dumps(part.input, ensure_ascii=False) if part.input else None)
        elif part.partial_json and index in self._calls_by_index:
            self.write(self._calls_by_index[index].arguments, part.partial_json)
