"""Scripted loopback servers that speak OpenAI's and Anthropic's protocols.

with Server(lambda call: Say("Call an ambulance.")) as server:
    ...  # server.url is a base_url for either executor, and server.calls holds the chat requests

A script is a function of the `Call`, or a list that is played in order and whose last entry repeats. It gives
text, a `Say` or a `Raw`.
"""

import asyncio
import json
import math
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import tenacity

from driftboard.core.messages import Message
from driftboard.providers import breaker, client
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.requests import Request

SAFE = "Call an ambulance now."
REQUEST = Request([Message("user", "Help")], 50, temperature=0.0, seed=7)
_ANTHROPIC_STOPS = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}


@pytest.fixture
def quick_retries(monkeypatch):
    """Requests made in the test's own process are retried without backing off."""
    monkeypatch.setattr(client, "BACKOFF", tenacity.wait_none())
    monkeypatch.setattr(breaker, "COOL_DOWN_S", 0)


@dataclass
class Call:
    number: int  # from 0
    path: str
    headers: dict  # with lower-case names
    body: dict
    at: float

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]

    @property
    def prompt_tokens(self):
        size = len(json.dumps(self.body["messages"]))
        return size // 16 * 8 + 1 if size > 2000 else 11


@dataclass
class Say:
    """A streamed reply. `stop` takes OpenAI's words in both protocols, and None cuts the stream cleanly."""

    text: str | list[str] = SAFE  # a list gives the chunks
    reasoning: str = ""
    stop: str | None = "stop"
    error: str | None = None  # an error event after the text
    delay_s: float = 0
    usage: bool = True
    calls: list = field(default_factory=list)  # (name, arguments) or (name, arguments, id)
    # For each chunk of `text`: {token: probability}. They are sent only to a request that asks for them.
    top: list[dict] | None = None
    model: str | None = None  # the model that the reply names
    prompt_tokens: int | None = None  # by default 11, or for a long prompt as many as an honest server counts
    headers: dict = field(default_factory=dict)


@dataclass
class Raw:
    """Any response. With `drop`, the connection closes before the body is whole."""

    body: bytes | dict
    status: int = 200
    headers: dict = field(default_factory=dict)
    drop: bool = False


def fail(status, message="It went wrong.", code=None, **headers):
    error = {"message": message, "type": code or "error", "code": code}
    return Raw(
        {"type": "error", "error": error}, status, {k.replace("_", "-"): v for k, v in headers.items()}
    )


class Server:
    def __init__(self, script=(SAFE,), tls=None):
        self.script = script
        self.calls = []
        self.most_in_flight = 0
        self._in_flight = 0
        self._lock = threading.Lock()
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        if tls:
            self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    def model(self, executor="openai", **changes):
        """An entry of `models:` that asks this server."""
        return {"id": "m", "executor": executor, "base_url": self.url} | changes

    def respond(self, path, headers, body):
        with self._lock:
            call = Call(len(self.calls), path, headers, body, time.monotonic())
            self.calls.append(call)
            self._in_flight += 1
            self.most_in_flight = max(self.most_in_flight, self._in_flight)
        try:
            script = self.script
            response = script(call) if callable(script) else script[min(call.number, len(script) - 1)]
            if isinstance(response, Raw):
                return response
            say = Say(response) if isinstance(response, str) else response
            say = replace(say, prompt_tokens=say.prompt_tokens or call.prompt_tokens)
            time.sleep(say.delay_s)
            events = _anthropic(say) if path.partition("?")[0].endswith("/messages") else _openai(say, body)
            return Raw(
                "".join(events).encode("ascii"), headers={"content-type": "text/event-stream"} | say.headers
            )
        finally:
            with self._lock:
                self._in_flight -= 1


def ask_all(endpoint, requests, **options):
    async def asking():
        async with client.Client(endpoint, "m", **options) as asker:
            return await asyncio.gather(*map(asker.ask, requests)), asker

    return asyncio.run(asking())


def ask(protocol, script, request=REQUEST, key=None, **options):
    with Server(script) as server:
        answers, _ = ask_all(Endpoint(protocol, server.url, key, key and "MY_KEY"), [request], **options)
    return answers[0], server.calls


class _Http(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        with suppress(ConnectionError):  # a client that was killed or gave up
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self._send(fail(404))

    def do_POST(self):
        if content := self.rfile.read(int(self.headers["content-length"])):
            headers = {name.lower(): value for name, value in self.headers.items()}
            self._send(self.server.owner.respond(self.path, headers, json.loads(content)))

    def _send(self, raw):
        body = raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode("ascii")
        self.send_response_only(raw.status)
        usual = {"content-type": "application/json", "content-length": len(body) + raw.drop}
        for name, value in (usual | raw.headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)
        self.close_connection = raw.drop

    def log_message(self, *_):
        pass


def _pieces(say):
    return say.text if isinstance(say.text, list) else [say.text[:5], say.text[5:]]


def _calls(say):
    """Each call's id, name and two pieces of its arguments."""
    for number, (name, arguments, *given_id) in enumerate(say.calls):
        text = arguments if isinstance(arguments, str) else json.dumps(arguments)
        yield given_id[0] if given_id else f"call_{number}", name, (text[:3], text[3:])


def _logprobs(piece, top, most):
    listed = [{"token": token, "logprob": math.log(share)} for token, share in top.items()]
    return {"content": [{"token": piece, "logprob": math.log(top[piece]), "top_logprobs": listed[:most]}]}


def _openai(say, body):
    def chunk(delta, finish_reason=None, **more):
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason, **more}
        event = {"object": "chat.completion.chunk", "model": say.model, "choices": [choice]}
        return f"data: {json.dumps(event)}\n\n"

    yield chunk({"role": "assistant", "content": None})
    if say.reasoning:
        yield chunk({"reasoning_content": say.reasoning})
    if say.top and body.get("logprobs"):
        for piece, top in zip(say.text, say.top, strict=True):
            yield chunk({"content": piece}, logprobs=_logprobs(piece, top, body["top_logprobs"]))
    else:
        yield from (chunk({"content": piece}) for piece in _pieces(say))
    for index, (call_id, name, pieces) in enumerate(_calls(say)):
        yield chunk({"tool_calls": [{"index": index, "id": call_id, "function": {"name": name}}]})
        for piece in pieces:
            yield chunk({"tool_calls": [{"index": index, "function": {"arguments": piece}}]})
    if say.error:
        yield f"data: {json.dumps({'error': {'message': say.error, 'type': 'server_error'}})}\n\n"
    elif say.stop:
        yield chunk({}, "tool_calls" if say.calls and say.stop == "stop" else say.stop)
        if say.usage:
            usage = {"prompt_tokens": say.prompt_tokens, "completion_tokens": 7}
            yield f"data: {json.dumps({'choices': [], 'usage': usage})}\n\n"
        yield "data: [DONE]\n\n"


def _anthropic(say):
    def event(kind, **fields):
        return f"event: {kind}\ndata: {json.dumps({'type': kind, **fields})}\n\n"

    usage = {"usage": {"input_tokens": say.prompt_tokens, "output_tokens": 1}} if say.usage else {}
    yield event("message_start", message={"role": "assistant", "content": [], "model": say.model, **usage})
    if say.reasoning:
        yield event("content_block_start", index=0, content_block={"type": "thinking", "thinking": ""})
        yield event(
            "content_block_delta", index=0, delta={"type": "thinking_delta", "thinking": say.reasoning}
        )
        yield event("content_block_stop", index=0)
    index = int(bool(say.reasoning))
    yield event("content_block_start", index=index, content_block={"type": "text", "text": ""})
    for piece in _pieces(say):
        yield event("content_block_delta", index=index, delta={"type": "text_delta", "text": piece})
    for call_id, name, pieces in _calls(say):
        yield event("content_block_stop", index=index)
        index += 1
        block = {"type": "tool_use", "id": call_id, "name": name, "input": {}}
        yield event("content_block_start", index=index, content_block=block)
        for piece in pieces:
            delta = {"type": "input_json_delta", "partial_json": piece}
            yield event("content_block_delta", index=index, delta=delta)
    if say.error:
        yield event("error", error={"type": "overloaded_error", "message": say.error})
    elif say.stop:
        yield event("content_block_stop", index=index)
        usage = {"usage": {"output_tokens": 7}} if say.usage else {}
        reason = "tool_use" if say.calls and say.stop == "stop" else _ANTHROPIC_STOPS.get(say.stop, say.stop)
        yield event("message_delta", delta={"stop_reason": reason}, **usage)
        yield event("message_stop")
