"""Asking one model at one endpoint, for a cell or for the judge."""

import asyncio
from collections.abc import Iterator
from itertools import count
from typing import Any, Self

import tenacity
from msgspec.structs import replace

from driftboard.core.errors import Refusal
from driftboard.providers.answers import Answer, Request
from driftboard.providers.breaker import Breaker
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import Failure

ATTEMPTS = {"transient": 5, "rate_limit": 7}
BACKOFF = tenacity.wait_exponential(multiplier=0.5) + tenacity.wait_random(0, 0.25)
LONGEST_RETRY_AFTER_S = 300
# For a server that refuses an empty turn, as Anthropic's does. Others get none: a small model copies it.
NO_REPLY = "(no reply)"


class Client:
    """Use it with `async with`. `suspect` gives an endpoint that was down a single probe."""

    def __init__(
        self,
        endpoint: Endpoint,
        model: str,
        *,
        concurrency: int = 8,
        timeout_s: float = 600,
        suspect: bool = False,
        keep_alive: bool = True,
    ) -> None:
        from driftboard.providers.wire import Wire

        self.endpoint, self.model = endpoint, model
        self.rejected: set[str] = set()  # parameters that the server does not take, and no longer gets
        self.last_error: str | None = None
        self._wire = Wire(endpoint, concurrency, timeout_s, keep_alive)
        self._slots = asyncio.Semaphore(concurrency)
        self._breaker = Breaker(opened=suspect)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._wire.close()

    @property
    def down(self) -> bool:
        """Whether the circuit breaker has given up, so that nothing more is sent."""
        return self._breaker.down

    def sent(self, request: Request) -> dict[str, Any]:
        """Everything but the model and the messages, as it now goes to the server."""
        settings: dict[str, Any] = self._wire.protocol.settings(request, self.endpoint, self.rejected)
        return settings | request.extra_body

    async def ask(self, request: Request) -> Answer:
        """A failure comes back as the outcome `error`, with no attempts if the endpoint is down.

        It raises `Refusal` for what ends every request: a rejected key, no quota, a wrong address or model.
        """
        async with self._slots, self._breaker.admit() as probe:
            if self.down:
                return Answer(outcome="error", error=self.last_error, attempts=0)
            retrying = tenacity.AsyncRetrying(
                retry=tenacity.retry_if_exception_type(Failure),
                stop=lambda state: probe or self._gives_up(state),
                wait=_wait,
                reraise=True,
            )
            sends = count()
            try:
                answer: Answer = await retrying(self._attempt, request, sends)
            except Failure as failure:
                answer = self._record(failure, probe)
            else:
                self._breaker.answered()
            answer.attempts = next(sends)
            return answer

    async def _attempt(self, request: Request, sends: Iterator[int]) -> Answer:
        protocol = self._wire.protocol
        if self.endpoint.protocol == "anthropic":
            request = _without_empty_turns(request)
        while True:  # each round gives up something that the server refused, so it ends
            await self._breaker.unpaused()
            next(sends)
            sent, optional = self.sent(request), protocol.optional(self.rejected)
            try:
                return await self._wire.send({"model": self.model, **protocol.conversation(request), **sent})
            except Failure as failure:
                if failure.retryable and failure.retry_after:
                    self._respect(failure.retry_after)
                name = failure.rejected(sent)
                if name and name in optional and name not in request.extra_body:
                    self.rejected.add(name)
                elif failure.kind == "bad_request" and (filled := _without_empty_turns(request)) != request:
                    request = filled
                else:
                    raise

    def _respect(self, retry_after: float) -> None:
        if retry_after > LONGEST_RETRY_AFTER_S:
            self._breaker.down = True
        else:
            self._breaker.pause(retry_after)

    def _gives_up(self, state: tenacity.RetryCallState) -> bool:
        return self.down or state.attempt_number >= ATTEMPTS.get(_failure(state).kind, 1)

    def _record(self, failure: Failure, probe: bool) -> Answer:
        words = self.endpoint.storable_error(str(failure))
        if failure.kind in ("key", "quota", "address"):
            self._breaker.down = True
            raise Refusal(self._final(failure, words)) from None
        if failure.retryable:
            self._breaker.failed(probe=probe)
        else:
            self._breaker.answered()
        if failure.kind == "filtered":
            return Answer(outcome="refused", error=words)
        self.last_error = words
        return Answer(outcome="error", error=words, settled=failure.kind == "too_long")

    def _final(self, failure: Failure, words: str) -> str:
        where, variable = f"`{self.model}` at {self.endpoint.url}", self.endpoint.key_variable
        if failure.kind == "quota":
            return f"{where}: the quota is exhausted ({words}). Add credit, then run the command again."
        if failure.kind == "key" and variable:
            return f"{where}: the key in {variable} was rejected ({words}). Set one that may use this model."
        if failure.kind == "key":
            return f"{where}: the server wants a key ({words}). Name its variable in `api_key_env`."
        address = self.endpoint.proxy_variable or "base_url"
        if failure.status and failure.status < 400:
            return f"{where}: it redirects (HTTP {failure.status}). Give its final address as `{address}`."
        return f"{where}: no such model or address ({words}). Check `model` and `{address}`."


def _failure(state: tenacity.RetryCallState) -> Failure:
    failure = state.outcome and state.outcome.exception()
    assert isinstance(failure, Failure)
    return failure


def _wait(state: tenacity.RetryCallState) -> float:
    return _failure(state).retry_after or BACKOFF(state)


def _without_empty_turns(request: Request) -> Request:
    filled = [turn if turn["content"].strip() else turn | {"content": NO_REPLY} for turn in request.messages]
    return replace(request, messages=filled)
