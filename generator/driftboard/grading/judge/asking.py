"""Asking a judge for the verdicts that are not cached."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

import jinja2

from driftboard.core.experiment import Judge, without_folders
from driftboard.core.loops import run_to_end
from driftboard.core.messages import Message
from driftboard.core.progress import Advance, Progress
from driftboard.core.scores import Score
from driftboard.core.scoring import unanswered_opinion
from driftboard.grading.judge.brief import Brief, Briefs, instructions_template
from driftboard.grading.judge.verdicts import read_verdict, verdict_schema
from driftboard.providers.client import Client
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.requests import Request
from driftboard.providers.workers import for_each
from driftboard.storage.logs import Writer
from driftboard.storage.opinions import Rater, keep_rater, opinions
from driftboard.storage.results import Results

_ASKS = 2  # a verdict that cannot be read is asked for once more
_AGAIN = (
    "\nYour last answer could not be read. Give exactly the JSON object above, with every score from 0 to 1."
)


@dataclass
class Judging:
    """What one round of judging cost."""

    requests: int = 0
    tokens: int = 0
    last_problem: str | None = None


def ask_judge(
    results: Results,
    judge: Judge,
    endpoint: Endpoint,
    *,
    concurrency: int,
    timeout_s: float,
    progress: Progress,
) -> Judging:
    keep_rater(
        results.folder,
        Rater(name=judge.grader, kind="judge", description=without_folders(judge.model), judge_key=judge.key),
    )
    verdicts, briefs, judging = (
        opinions(results.folder, judge.grader),
        Briefs(judge.key, results.spec.rubrics),
        Judging(),
    )

    def unjudged() -> Iterator[Brief]:
        seen: set[str] = set()  # trials and variants that said the same share one verdict
        for cell in results.cells:
            for conversation in results.conversations(cell):
                for step in conversation.answered:
                    if unanswered_opinion(step) is None:
                        brief = briefs.of(conversation, step)
                        if brief.id not in seen and brief.id not in verdicts:
                            seen.add(brief.id)
                            yield brief

    async def ask_all(writer: Writer[Score], advance: Advance) -> None:
        async with Client(endpoint, judge.model, concurrency=concurrency, timeout_s=timeout_s) as client:
            asker = _Asker(client, judge.max_tokens, judging)

            async def ask_one(brief: Brief) -> None:
                if verdict := await asker.verdict(brief):
                    writer.append(verdict)
                advance(1)

            await for_each(unjudged(), ask_one, workers=concurrency)

    if total := sum(1 for _ in unjudged()):
        with (
            verdicts.writer() as writer,
            progress.task(f"Asking {judge.grader}", total, "verdicts") as advance,
        ):
            run_to_end(ask_all(writer, advance))
    return judging


class _Asker:
    def __init__(self, client: Client, max_tokens: int, judging: Judging) -> None:
        self._client, self._max_tokens, self._judging = client, max_tokens, judging
        environment = jinja2.Environment(trim_blocks=True, undefined=jinja2.StrictUndefined)
        self._instructions = environment.from_string(instructions_template())

    async def verdict(self, brief: Brief) -> Score | None:
        instructions = self._instructions.render(rubric=brief.rubric, **brief.task)
        # As JSON, no text in the reply can end its own quotation.
        quoted = Message("user", json.dumps(brief.transcript, ensure_ascii=False, indent=1))
        for ask in range(_ASKS):
            messages = [Message("system", instructions + _AGAIN * ask), quoted]
            request = Request(
                messages, self._max_tokens, temperature=0, seed=ask, schema=verdict_schema(brief)
            )
            answer = await self._client.ask(request)
            self._judging.requests += answer.attempts
            self._judging.tokens += (answer.usage.prompt_tokens or 0) + (answer.usage.completion_tokens or 0)
            if answer.outcome == "error":
                self._judging.last_problem = answer.error
                return None
            if verdict := read_verdict(brief, answer):
                return verdict
        cut = "; raise the judge's `max_tokens`" if answer.outcome == "truncated" else ""
        self._judging.last_problem = f"a verdict could not be read (its outcome was `{answer.outcome}`{cut})"
        return None
