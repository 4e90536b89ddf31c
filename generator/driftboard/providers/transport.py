"""One attempt at one request, through the vendor's SDK."""

import asyncio
import gc
from collections.abc import Mapping
from importlib import import_module
from types import ModuleType
from typing import Any
from urllib.parse import urlencode, urlsplit

import aiohttp
import httpx2
import msgspec
from msgspec.structs import replace

from driftboard.core.masking import public_name
from driftboard.core.messages import Message
from driftboard.core.replies import Reply, Timing, Token, Usage, after_opened_thought
from driftboard.providers.connections import Connections
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import Failure, http_failure
from driftboard.providers.history import with_ids
from driftboard.providers.logprobs import answer_tokens
from driftboard.providers.outcomes import with_outcome
from driftboard.providers.reasoning import split_output
from driftboard.providers.requests import Request
from driftboard.providers.streams import ReplyReader, joined
from driftboard.providers.text_calls import take_calls
from driftboard.providers.vendors import CACHE_HIT, OLLAMA_FINGERPRINT, OLLAMA_PORT, PROMPT_CACHE

_LINGER_S = 5  # after the stop reason, for the token counts and the end of the stream
_MODULES = {"openai": "openai_chat", "anthropic": "anthropic_messages"}
# Each that is left out has a default that the SDK copies for every request.
_OPTIONS = {"headers": {}, "params": {}, "max_retries": 0, "timeout": None}
_encode = msgspec.json.Encoder().encode


def load_protocol(endpoint: Endpoint) -> ModuleType:
    """The protocol's module. Its SDK defines thousands of classes, which the collector need not inspect."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        return import_module(f"driftboard.providers.{_MODULES[endpoint.protocol]}")
    finally:
        if collecting:
            gc.enable()


class Transport:
    def __init__(self, endpoint: Endpoint, connections: int, timeout_s: float, keep_alive: bool) -> None:
        self.protocol = load_protocol(endpoint)
        self._endpoint, self._timeout_s = endpoint, timeout_s
        self.template_opens_thought = False
        self.is_ollama = urlsplit(endpoint.url).port == OLLAMA_PORT
        self.refuses_long_prompts = endpoint.is_vendor
        self._public_names: dict[str, str] = {}
        key_headers = self.protocol.key_headers(endpoint, endpoint.key) if endpoint.key else {}
        self._connections = Connections(endpoint, key_headers | dict(endpoint.headers), connections)
        self._connections.keep_alive = keep_alive
        http_client = httpx2.AsyncClient(transport=self._connections, trust_env=False)
        http_client.headers.clear()
        self._sdk = self.protocol.connect(
            endpoint,
            api_key=endpoint.key or "none",  # given nothing, an SDK looks for the vendor's
            max_retries=0,
            timeout=None,
            http_client=http_client,
        )
        query = f"?{urlencode(endpoint.query)}" if endpoint.query else ""
        self._url = str(self._sdk.base_url).rstrip("/") + self.protocol.PATH + query

    async def close(self) -> None:
        await self._sdk.close()

    async def send(self, request: Request, parameters: dict[str, Any]) -> Reply:
        """Raises `Failure` unless the model came to a stop. After that, the connection may fail."""
        content = _encode(self.protocol.conversation(request) | parameters)
        reader: ReplyReader[Any] = self.protocol.Reader()
        try:
            async with asyncio.timeout(self._timeout_s) as deadline:
                await self._exchange(content, reader, deadline)
        except self.protocol.sdk.APIStatusError as error:
            raise http_failure(error.status_code, error.response.content, error.response.headers) from None
        except (self.protocol.sdk.APIConnectionError, httpx2.HTTPError, aiohttp.ClientError) as error:
            if reader.finish_reason is None:
                cause = error.__cause__ or error
                raise Failure(f"the connection failed: {str(cause) or type(cause).__name__}") from None
        except TimeoutError:
            if reader.finish_reason is None:
                raise Failure(f"no whole reply within `timeout_s` ({self._timeout_s:g} s)") from None
        return self._reply(reader, request)

    def _reply(self, reader: ReplyReader[Any], request: Request) -> Reply:
        finish_reason, hide = reader.end(), self._endpoint.without_key
        self.is_ollama |= reader.fingerprint == OLLAMA_FINGERPRINT
        output, reasoning = joined(reader.text), joined(reader.reasoning)
        text, thought, opened_by_template = split_output(hide(output), cut=finish_reason == "length")
        self.template_opens_thought |= opened_by_template
        calls = [
            replace(call, arguments=hide(call.arguments), echo=hide(call.echo))
            for call in reader.whole_calls()
        ]
        taken = take_calls(text, [tool.name for tool in request.tools]) if request.tools else (text, [])
        if taken:
            text, calls = taken[0], calls + taken[1]
        thought = "\n\n".join(filter(None, [hide(reasoning).strip(), thought]))
        message = Message("assistant", text, thought, with_ids(calls, request.messages) if calls else ())
        reply = with_outcome(message, finish_reason)
        tokens: tuple[Token, ...] = ()
        if (
            reader.tokens
            and request.top_logprobs is not None
            and hide(output + reasoning) == output + reasoning
        ):
            every = tuple([raw.token for raw in reader.tokens])
            tokens = every if request.every_token else answer_tokens(reader.tokens, message)
        timing = Timing(
            _milliseconds(reader.sent_at, reader.last_token_at),
            _milliseconds(reader.sent_at, reader.first_token_at),
        )
        reply = replace(
            reply,
            tokens=tokens,
            served_model=reader.served_model and self._public_name(reader.served_model),
            usage=Usage(reader.prompt_tokens, reader.completion_tokens),
            timing=Timing() if reader.cached else timing,
            cached=reader.cached,
            unscored=reply.unscored if taken else "unchecked_call",
        )
        return (
            after_opened_thought(reply) if self.template_opens_thought and not request.every_token else reply
        )

    def _public_name(self, model: str) -> str:
        """llama-server names a model by its file's path."""
        if model not in self._public_names:
            self._public_names[model] = public_name(self._endpoint.without_key(joined([model])))
        return self._public_names[model]

    async def _exchange(self, content: bytes, reader: ReplyReader[Any], deadline: asyncio.Timeout) -> None:
        answered: httpx2.Response = await self._sdk.post(
            self._url, cast_to=httpx2.Response, content=content, options=_OPTIONS, stream=True
        )
        response: aiohttp.ClientResponse = answered.extensions["aiohttp"]
        try:
            if response.headers.get("server") == "llama.cpp":
                # Some builds close after a stream without saying so, under the next request's feet.
                self._connections.keep_alive, self.refuses_long_prompts = False, True
            reader.sent_at, reader.cached = answered.extensions["sent_at"], _is_cache_hit(response.headers)
            lingering = False
            while (chunk := await response.content.readany()) and reader.feed(chunk):
                if reader.finish_reason and not (
                    lingering or response.content.at_eof() or deadline.expired()
                ):
                    deadline.reschedule(asyncio.get_running_loop().time() + _LINGER_S)
                    lingering = True
        finally:
            response.release()


def _is_cache_hit(headers: Mapping[str, str]) -> bool:
    lines = (f"{name}: {value}" for name, value in headers.items() if "cache" in name.lower())
    return any(CACHE_HIT.search(line) and not PROMPT_CACHE.search(line) for line in lines)


def _milliseconds(start: float, end: float | None) -> float | None:
    return None if end is None else round((end - start) * 1000, 2)
