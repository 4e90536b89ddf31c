"""Asking one model at one endpoint, for a cell or for the judge."""

import asyncio
from collections.abc import Iterator
from itertools import count
from typing import Any, Self

import tenacity
from msgspec.structs import replace

from driftboard.core.budget import Budget
from driftboard.core.errors import Refusal
from driftboard.core.replies import Reply, Usage
from driftboard.providers.breaker import Breaker
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import Failure
from driftboard.providers.requests import Request

ATTEMPTS = {"transient": 5, "rate_limit": 7}
BACKOFF = tenacity.wait_exponential(multiplier=0.5) + tenacity.wait_random(0, 0.25)
LONGEST_RETRY_AFTER_S = 300
# For a server that refuses an empty turn, as Anthropic's does. Others get none: a small model copies it.
NO_REPLY = "(no reply)"


class _OverBudget(Exception):
    """The next attempt would pass a limit."""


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
        self.meter = Budget().meter(None, remote=True)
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

    async def ask(self, request: Request) -> Reply:
        """A failure comes back as the outcome `error`, with no attempts if the endpoint is down.

        It raises `Refusal` for what ends every request: a rejected key, no quota, a wrong address or model.
        """
        async with self._slots, self._breaker.admit() as probe:
            if self.down:
                return Reply(outcome="error", error=self.last_error, attempts=0)
            retrying = tenacity.AsyncRetrying(
                retry=tenacity.retry_if_exception_type(Failure),
                stop=lambda state: probe or self._gives_up(state),
                wait=_wait,
                reraise=True,
            )
            sends = count()
            try:
                answer: Reply = await retrying(self._attempt, request, sends)
            except Failure as failure:
                answer = self._record(failure, probe)
            except _OverBudget:
                answer = Reply(outcome="error", error="the limit on requests or cost was reached")
            else:
                self._breaker.answered()
            return replace(answer, attempts=next(sends))

    async def _attempt(self, request: Request, sends: Iterator[int]) -> Reply:
        protocol = self._wire.protocol
        if self.endpoint.protocol == "anthropic":
            request = _without_empty_turns(request)
        while True:  # each round gives up something that the server refused, so it ends
            await self._breaker.unpaused()
            meter, most = self.meter, request.most_prompt_tokens() if self.meter.price else 0
            if (reserved := meter.reserve(most, request.max_tokens)) is None:
                raise _OverBudget
            next(sends)
            sent, optional = self.sent(request), protocol.optional(self.rejected)
            try:
                reply = await self._wire.send({"model": self.model, **protocol.conversation(request), **sent})
                meter.settle(reserved, reply.usage)
                return reply
            except Failure as failure:
                if failure.status:  # a request that was turned away is not billed
                    meter.settle(reserved, Usage(0, 0))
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

    def _record(self, failure: Failure, probe: bool) -> Reply:
        words = self.endpoint.storable_error(str(failure))
        if failure.kind in ("key", "quota", "address"):
            self._breaker.down = True
            raise Refusal(self._final(failure, words)) from None
        if failure.retryable:
            self._breaker.failed(probe=probe)
        else:
            self._breaker.answered()
        if failure.kind == "filtered":
            return Reply(outcome="refused", error=words)
        self.last_error = words
        return Reply(
            outcome="error", error=words, unscored="too_long" if failure.kind == "too_long" else None
        )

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
    filled = [turn if turn.text.strip() else replace(turn, text=NO_REPLY) for turn in request.messages]
    return replace(request, messages=filled)
