"""Asking one model at one endpoint, for a cell or for the judge."""

import asyncio
from collections.abc import Iterator
from itertools import count
from typing import Any, Self

import tenacity
from msgspec.structs import replace

from driftboard.core.budget import Budget
from driftboard.core.errors import Refusal
from driftboard.core.messages import SYSTEM_ROLES
from driftboard.core.replies import Reply, Usage
from driftboard.providers import cut_prompts, fallbacks
from driftboard.providers.breaker import CircuitBreaker
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import Failure
from driftboard.providers.requests import Request, most_completion_tokens

ATTEMPTS = {"transient": 5, "rate_limit": 9}  # which outlasts a limit for each minute
BACKOFF = tenacity.wait_exponential(multiplier=0.5, max=30) + tenacity.wait_random(0, 0.25)
LONGEST_RETRY_AFTER_S = 300
_NO_SYSTEM_ROLE = "If the chat template has no system role, set `fold_system_prompt: true` on the variant."
_UNPARSED_CALL = (
    "the server left a tool call in the text, in a form that cannot be read, so that reply is not scored. "
    "Turn on its tool-call parser (vLLM and SGLang: --tool-call-parser)."
)
_MAY_BE_BILLED = (None, 408, 504, 524)  # the model may have answered, though no answer came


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
        from driftboard.providers.transport import Transport

        self.endpoint, self.model = endpoint, model
        self.rejected: set[str] = set()  # parameters that the server does not take, and no longer gets
        self.last_error: str | None = None
        self.notes: set[str] = set()  # what the user can do about replies that are not scored
        self.meter = Budget().meter(None, remote=True)
        self._transport = Transport(endpoint, concurrency, timeout_s, keep_alive)
        self._slots = asyncio.Semaphore(concurrency)
        self._breaker = CircuitBreaker(opened=suspect)
        self._gave_logprobs = False
        self._cuts = cut_prompts.CutDetector()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._transport.close()

    @property
    def down(self) -> bool:
        """Whether the circuit breaker has given up, so that nothing more is sent."""
        return self._breaker.down

    @property
    def template_opens_thought(self) -> bool:
        """Whether a reply has closed a thought that it never opened. A cut reply is then only reasoning."""
        return self._transport.template_opens_thought

    @template_opens_thought.setter
    def template_opens_thought(self, known: bool) -> None:
        self._transport.template_opens_thought = known

    def sent(self, request: Request) -> dict[str, Any]:
        """Everything but the model and the messages, as it now goes to the server."""
        return self._parameters(request, self.rejected)

    def _parameters(self, request: Request, rejected: set[str]) -> dict[str, Any]:
        settings: dict[str, Any] = self._transport.protocol.settings(request, self.endpoint, rejected)
        return settings | request.extra_body

    async def ask(self, request: Request) -> Reply:
        """A failure comes back as the outcome `error`, with no attempts if the endpoint is down.

        It raises `Refusal` for what ends every request: a rejected key, no quota, a wrong address or model.
        """
        async with self._slots, self._breaker.admit() as probe:
            if self.down:
                return Reply(outcome="error", error=self.last_error, attempts=0)
            sends = count()
            try:
                answer = await self._retried(request, sends, probe)
            except Failure as failure:
                answer = self._record(failure, request, probe)
            except _OverBudget:
                answer = Reply(outcome="error", error="the limit on requests or cost was reached")
            else:
                self._breaker.answered()
            return replace(answer, attempts=next(sends))

    async def _retried(self, request: Request, sends: Iterator[int], probe: bool) -> Reply:
        """Most requests need no retry, so tenacity takes over only from the first failure."""
        try:
            return await self._attempt(request, sends, last=False)
        except Failure as failure:
            first = failure
        async for attempt in tenacity.AsyncRetrying(
            retry=tenacity.retry_if_exception_type(Failure),
            stop=lambda state: probe or self._gives_up(state),
            wait=_wait,
            reraise=True,
        ):
            with attempt:
                if (number := attempt.retry_state.attempt_number) == 1:
                    raise first
                reply = await self._attempt(request, sends, last=number == ATTEMPTS["transient"])
        return reply

    async def _attempt(self, request: Request, sends: Iterator[int], *, last: bool) -> Reply:
        """What is given up for this request is given up for all only once that has brought a reply."""
        given_up: set[str] = set()
        while True:
            rejected = self.rejected | given_up
            asked, sent = fallbacks.sendable(request, rejected), self._parameters(request, rejected)
            try:
                reply = await self._send(asked, sent, sends)
            except Failure as failure:
                name = fallbacks.to_give_up(failure, asked, sent, guess=not self._gave_logprobs, last=last)
                if name is None or name in rejected:
                    raise
                given_up.add(name)
            else:
                if self._transport.is_ollama and fallbacks.has_developer_role(asked):
                    given_up.add(fallbacks.DEVELOPER_ROLE)  # its templates pass over a role that they lack
                    continue
                self.rejected |= given_up - {fallbacks.EMPTY_TURNS}
                self._gave_logprobs |= bool(reply.tokens)
                return await self._checked(asked, reply, sends)

    async def _checked(self, request: Request, reply: Reply, sends: Iterator[int]) -> Reply:
        if await self._was_cut(request, reply.usage.prompt_tokens, sends):
            self.notes.add(cut_prompts.REMEDY)
            return replace(reply, unscored="prompt_cut", error=cut_prompts.REMEDY)
        if reply.unscored == "unchecked_call":
            self.notes.add(_UNPARSED_CALL)
        return reply

    async def _was_cut(self, request: Request, counted: int | None, sends: Iterator[int]) -> bool:
        transport, cuts = self._transport, self._cuts
        if not counted or transport.refuses_long_prompts:
            return False
        if cuts.is_known_cut(request, counted):
            return True
        if not cuts.is_suspect(request, counted, cuts_prompts=transport.is_ollama):
            return False
        padded = cut_prompts.padded(request)
        for probe in (cut_prompts.for_one_token(padded), padded):  # some models refuse so low a limit
            try:
                recounted = (await self._send(probe, self.sent(probe), sends)).usage.prompt_tokens
            except Failure as failure:
                if failure.kind == "too_long":  # a server that says so cuts nothing
                    return False
                if failure.kind not in ("bad_request", "filtered"):
                    raise
            else:
                return cuts.was_cut(request, counted, recounted or 0)
        raise Failure("the server would not show whether it had read the whole prompt", kind="transient")

    async def _send(self, request: Request, parameters: dict[str, Any], sends: Iterator[int]) -> Reply:
        """One request, within the budget."""
        await self._breaker.unpaused()
        meter = self.meter
        most = (request.most_prompt_tokens(), most_completion_tokens(parameters)) if meter.price else (0, 0)
        if (reserved := meter.reserve(*most)) is None:
            raise _OverBudget
        next(sends)
        try:
            reply = await self._transport.send(request, {"model": self.model, **parameters})
        except Failure as failure:
            if failure.status not in _MAY_BE_BILLED:
                meter.settle(reserved, Usage(most[0] if failure.kind == "filtered" else 0, 0))
            if failure.retryable and failure.retry_after:
                self._respect(failure.retry_after)
            raise
        if reply.usage.prompt_tokens:  # some servers give zeros where they have not counted
            meter.settle(reserved, reply.usage)
        return reply

    def _respect(self, retry_after: float) -> None:
        if retry_after > LONGEST_RETRY_AFTER_S:
            self._breaker.down = True
        else:
            self._breaker.pause(retry_after)

    def _gives_up(self, state: tenacity.RetryCallState) -> bool:
        return self.down or state.attempt_number >= ATTEMPTS.get(_failure(state).kind, 1)

    def _record(self, failure: Failure, request: Request, probe: bool) -> Reply:
        words = self.endpoint.storable_error(str(failure))
        if failure.kind in ("key", "quota", "address"):
            self._breaker.down = True
            raise Refusal(self._final(failure, words)) from None
        has_system = any(message.role in SYSTEM_ROLES for message in request.messages)
        if failure.kind == "no_system_role" and has_system and not request.fold_system_prompt:
            words = f"{words} {_NO_SYSTEM_ROLE}"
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
        if failure.kind == "key" and (self.endpoint.headers or self.endpoint.query):
            return f"{where}: access denied ({words}). Check the key, `extra_headers` and `extra_query`."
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
