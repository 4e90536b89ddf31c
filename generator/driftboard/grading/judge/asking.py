"""Asking a judge for verdicts."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field

from driftboard.core.budget import Meter
from driftboard.core.experiment import Judge
from driftboard.core.loops import run_to_end
from driftboard.core.messages import Message
from driftboard.core.progress import Advance
from driftboard.core.replies import Reply
from driftboard.core.scores import Score
from driftboard.grading.judge.prompts import JudgePrompt, instructions
from driftboard.grading.judge.verdicts import read_verdict, verdict_schema
from driftboard.providers.client import Client
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.requests import Request
from driftboard.providers.workers import for_each
from driftboard.storage.opinions import ScoreCache

_ASKS = 2  # a verdict that cannot be read is asked for once more
_AGAIN = (
    "\nYour last answer could not be read. Give exactly the JSON object above, with every score from 0 to 1."
)


@dataclass
class JudgeStats:
    """What a judge has cost so far, and what went wrong."""

    requests: int = 0
    tokens: int = 0
    last_problem: str | None = None
    rejected: set[str] = field(default_factory=set)  # the settings that its server did not take


def verdict_request(prompt: JudgePrompt, max_tokens: int, ask: int = 0) -> Request:
    # As JSON, no text in the reply can end its own quotation.
    quoted = Message("user", json.dumps(prompt.transcript, ensure_ascii=False, indent=1))
    messages = [Message("system", instructions(prompt) + _AGAIN * ask), quoted]
    return Request(messages, max_tokens, temperature=0, seed=ask, schema=verdict_schema(prompt))


class RemoteJudge:
    """A judge that writes its verdict as JSON."""

    def __init__(
        self, judge: Judge, endpoint: Endpoint, meter: Meter, *, concurrency: int, timeout_s: float
    ) -> None:
        self._judge, self._endpoint, self._model, self._meter = judge, endpoint, judge.model, meter
        self._concurrency, self._timeout_s = concurrency, timeout_s
        self._down = False
        self.stats = JudgeStats()

    def ask(self, prompts: Iterable[JudgePrompt], verdicts: ScoreCache, advance: Advance) -> None:
        async def ask_all() -> None:
            async with Client(
                self._endpoint,
                self._model,
                concurrency=self._concurrency,
                timeout_s=self._timeout_s,
                suspect=self._down,
            ) as client:
                client.meter = self._meter
                client.rejected |= self.stats.rejected

                async def ask_one(prompt: JudgePrompt) -> None:
                    if verdict := await self._verdict(client, prompt):
                        verdicts.add(verdict)
                    advance(1)

                try:
                    await for_each(iter(prompts), ask_one, workers=self._concurrency)
                finally:
                    self.stats.rejected, self._down = client.rejected, client.down

        run_to_end(ask_all())

    async def _answer(self, client: Client, request: Request) -> Reply | None:
        answer = await client.ask(request)
        self.stats.requests += answer.attempts
        self.stats.tokens += (answer.usage.prompt_tokens or 0) + (answer.usage.completion_tokens or 0)
        if answer.outcome == "error" or answer.unscored == "prompt_cut":
            self.stats.last_problem = answer.error or "the judge's server cut the prompt"
            return None
        return answer

    async def _verdict(self, client: Client, prompt: JudgePrompt) -> Score | None:
        for ask in range(_ASKS):
            answer = await self._answer(client, verdict_request(prompt, self._judge.max_tokens, ask))
            if answer is None:
                return None
            if verdict := read_verdict(prompt, answer):
                return verdict
            cut = "; raise the judge's `max_tokens`" if answer.outcome == "truncated" else ""
            self.stats.last_problem = f"a verdict could not be read (its outcome was `{answer.outcome}`{cut})"
        return None
