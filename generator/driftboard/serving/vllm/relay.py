"""Pass connections from a loopback port to a Unix socket, if their first request holds the key.

vLLM's own key guards only some of its routes. This file runs as a script, with the standard library alone.
"""

import asyncio
import contextlib
import hmac
import os
import sys

KEY_VARIABLE = "VLLM_API_KEY"
_UNAUTHORIZED = b"HTTP/1.1 401 Unauthorized\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


def _holds_key(head: bytes) -> bool:
    wanted = f"Bearer {os.environ[KEY_VARIABLE]}".encode()
    headers = (line.partition(b":") for line in head.split(b"\r\n"))
    return any(
        name.lower() == b"authorization" and hmac.compare_digest(value.strip(), wanted)
        for name, _, value in headers
    )


async def _copy(source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
    with contextlib.closing(target):
        while chunk := await source.read(2**16):
            target.write(chunk)
            await target.drain()


async def _relay(host: str, port: str, socket: str) -> None:
    async def connected(from_client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        with contextlib.closing(to_client), contextlib.suppress(OSError, EOFError, asyncio.LimitOverrunError):
            head = await from_client.readuntil(b"\r\n\r\n")
            if not _holds_key(head):
                to_client.write(_UNAUTHORIZED)
                return
            from_server, to_server = await asyncio.open_unix_connection(socket)
            to_server.write(head)
            await asyncio.gather(_copy(from_client, to_server), _copy(from_server, to_client))

    server = await asyncio.start_server(connected, host, int(port), backlog=2048)
    print("listening", flush=True)
    await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(_relay(*sys.argv[1:]))
