"""One attempt at one request, through the vendor's SDK."""

import asyncio
import gc
from collections.abc import AsyncIterator
from importlib import import_module
from time import perf_counter
from types import ModuleType
from typing import Any

import aiohttp
import httpx2
import msgspec
from msgspec.structs import replace

from driftboard.core.replies import Reply, Timing, Usage
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import Failure, http_failure
from driftboard.providers.outcomes import conclude
from driftboard.providers.streams import Stream, joined

_CONNECT_S = 15
_LINGER_S = 5  # after the stop reason, for the token counts and the end of the stream
_MODULES = {"openai": "openai_chat", "anthropic": "anthropic_messages"}
_PLAIN_HEADERS = {"host", "accept", "content-type", "content-length", "user-agent", "anthropic-version"}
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


class Wire:
    def __init__(self, endpoint: Endpoint, connections: int, timeout_s: float, keep_alive: bool) -> None:
        self._keep_alive = keep_alive
        self.protocol = load_protocol(endpoint)
        self._endpoint, self._timeout_s = endpoint, timeout_s
        self._key_headers = self.protocol.key_headers(endpoint.key) if endpoint.key else {}
        http_client = self.protocol.sdk.DefaultAioHttpClient(
            follow_redirects=False,  # a redirect would take the key to an address that nobody named
            trust_env=not endpoint.is_loopback,  # a proxy cannot reach this machine's own servers
            limits=httpx2.Limits(max_connections=connections, keepalive_expiry=4),
            event_hooks={"request": [] if endpoint.is_vendor else [self._keep_own_headers]},
        )
        self._sdk = self.protocol.connect(
            endpoint,
            api_key=endpoint.key or "none",  # given nothing, an SDK looks for the vendor's
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=_CONNECT_S),
            http_client=http_client,
        )
        self._url = (
            str(self._sdk.base_url).rstrip("/") + self.protocol.PATH
        )  # or it is joined for each request

    async def close(self) -> None:
        await self._sdk.close()

    async def send(self, body: dict[str, Any]) -> Reply:
        """Raises `Failure` unless the model came to a stop. After that, the connection may fail."""
        stream: Stream[Any] = self.protocol.Reader()
        try:
            async with asyncio.timeout(self._timeout_s) as deadline:
                await self._exchange(_encode(body), stream, deadline)
        except self.protocol.sdk.APIStatusError as error:
            raise http_failure(error.status_code, error.response.content, error.response.headers) from None
        except (self.protocol.sdk.APIConnectionError, httpx2.HTTPError, aiohttp.ClientError) as error:
            if stream.stop is None:
                cause = error.__cause__ or error
                raise Failure(f"the connection failed: {str(cause) or type(cause).__name__}") from None
        except TimeoutError:
            if stream.stop is None:
                raise Failure(f"no whole reply within `timeout_s` ({self._timeout_s:g} s)") from None
        stop, hide = stream.end(), self._endpoint.without_key
        return replace(
            conclude(hide(joined(stream.text)), hide(joined(stream.reasoning)), stop),
            usage=Usage(stream.prompt_tokens, stream.completion_tokens),
            timing=Timing(
                _milliseconds(stream.sent_at, stream.last_token_at),
                _milliseconds(stream.sent_at, stream.first_token_at),
            ),
        )

    async def _exchange(self, content: bytes, stream: Stream[Any], deadline: asyncio.Timeout) -> None:
        async def upload() -> AsyncIterator[bytes]:
            # The transport asks for the body once it is connected, so the clock leaves out DNS, TCP and TLS.
            stream.sent_at = perf_counter()
            yield content

        response: httpx2.Response = await self._sdk.post(
            self._url,
            cast_to=httpx2.Response,
            content=upload(),
            options={"headers": {"Content-Length": str(len(content))}},
            stream=True,
        )
        # Some builds of llama-server close after a stream without saying so, under the next request's feet.
        self._keep_alive &= response.headers.get("server") != "llama.cpp"
        # Each layer of iterators is paid for on every token, and the outer ones only decompress.
        chunks: Any = response.aiter_bytes() if "content-encoding" in response.headers else response.stream
        try:
            async for chunk in chunks:
                if not stream.feed(chunk):
                    break
                if stream.stop and not deadline.expired():
                    deadline.reschedule(asyncio.get_running_loop().time() + _LINGER_S)
        finally:
            await response.aclose()

    async def _keep_own_headers(self, request: httpx2.Request) -> None:
        """The SDKs add keys, accounts and custom headers from the environment. Those are for the vendor."""
        kept = {name: value for name, value in request.headers.items() if name in _PLAIN_HEADERS}
        kept["connection"] = "keep-alive" if self._keep_alive else "close"
        request.headers = httpx2.Headers(kept | {"accept-encoding": "identity"} | self._key_headers)


def _milliseconds(start: float, end: float | None) -> float | None:
    return None if end is None else round((end - start) * 1000, 2)
