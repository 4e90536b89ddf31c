"""The HTTP client that the SDKs are given. It sends the headers that it is told to, and no others.

The SDKs add keys, accounts and custom headers from the environment, which are for the vendor alone. Their own
aiohttp client also costs more CPU for each request and token, which delays the replies that are being timed.
"""

import ssl
from collections.abc import AsyncIterator
from time import perf_counter
from urllib.parse import urlsplit
from urllib.request import getproxies, proxy_bypass

import aiohttp
import httpx2

from driftboard.providers.endpoints import Endpoint

_CONNECT_S = 15
_IDLE_S = 4  # most servers close an idle connection after 5
_SDK_HEADERS = (b"accept", b"content-type", b"user-agent", b"anthropic-version")
_PER_REQUEST = (b"host", b"content-length", b"idempotency-key")


class _TimedBody(aiohttp.BytesPayload):
    """It is written once the connection stands, so its time leaves out DNS, TCP and TLS."""

    sent_at = 0.0

    async def write_with_length(
        self, writer: aiohttp.abc.AbstractStreamWriter, content_length: int | None
    ) -> None:
        self.sent_at = perf_counter()
        await super().write_with_length(writer, content_length)


class _Body(httpx2.AsyncByteStream):
    def __init__(self, response: aiohttp.ClientResponse) -> None:
        self._response = response

    async def __aiter__(self) -> AsyncIterator[bytes]:
        yield await self._response.read()

    async def aclose(self) -> None:
        self._response.release()


class Connections(httpx2.AsyncBaseTransport):
    """A response's `extensions` have its `aiohttp` response, to read tokens from, and its `sent_at`."""

    def __init__(self, endpoint: Endpoint, headers: dict[str, str], limit: int) -> None:
        self.keep_alive = True
        self._endpoint, self._own_headers, self._proxy = endpoint, headers, _proxy_for(endpoint)
        # Loading the trusted certificates is slow, and plain HTTP needs none.
        secure = any(url and url.startswith("https:") for url in (endpoint.url, self._proxy))
        self._context: ssl.SSLContext | bool = httpx2.create_ssl_context() if secure else True
        self._limit = limit
        self._session: aiohttp.ClientSession | None = None

    async def handle_async_request(self, request: httpx2.Request) -> httpx2.Response:
        if self._session is None:
            self._session = self._open(request)
        body = _TimedBody(request.content, content_type="application/json")
        response = await self._session.post(
            str(request.url),
            data=body,
            headers={"connection": "keep-alive" if self.keep_alive else "close"},
            allow_redirects=False,  # a redirect would take the key to an address that nobody named
        )
        extensions = {"aiohttp": response, "sent_at": body.sent_at}
        # Only an error is read through the SDK, and aiohttp has decompressed it.
        kept = () if response.status < 300 else response.raw_headers
        headers = [(name, value) for name, value in kept if name.lower() != b"content-encoding"]
        return httpx2.Response(
            response.status, headers=headers, stream=_Body(response), extensions=extensions
        )

    async def aclose(self) -> None:
        if self._session:
            await self._session.close()

    def _open(self, first: httpx2.Request) -> aiohttp.ClientSession:
        """The SDK gives every request the same headers."""
        given = {
            name.decode("latin-1").lower(): value.decode("latin-1")
            for name, value in first.headers.raw
            if name.lower() in _SDK_HEADERS or (self._endpoint.is_vendor and name.lower() not in _PER_REQUEST)
        }
        return aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=self._limit, keepalive_timeout=_IDLE_S, ssl=self._context),
            headers=given | {"accept-encoding": "identity"} | self._own_headers,
            proxy=self._proxy,
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_S),
        )


def _proxy_for(endpoint: Endpoint) -> str | None:
    """From the environment. A proxy cannot reach this machine's own servers."""
    address = urlsplit(endpoint.url)
    if endpoint.is_loopback or proxy_bypass(address.netloc):
        return None
    proxies = getproxies()
    proxy = proxies.get(address.scheme) or proxies.get("all")
    return proxy if not proxy or "://" in proxy else f"http://{proxy}"
