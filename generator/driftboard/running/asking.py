"""Carrying out a plan. Cells take turns, so that none is timed under another's load."""

import asyncio
from collections.abc import Iterator
from dataclasses import dataclass, field

from driftboard import serving
from driftboard.core.conversation import Conversation
from driftboard.core.errors import Refusal, count_of, some
from driftboard.core.experiment import Cell
from driftboard.core.loops import run_to_end
from driftboard.core.progress import Advance, Progress
from driftboard.providers.answers import Request
from driftboard.providers.client import Client
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.mock import Mock
from driftboard.providers.workers import for_each
from driftboard.running.plan import Plan, Work
from driftboard.running.preflight import remote_endpoint, require_ready
from driftboard.running.recording import Recorder
from driftboard.running.stretch import Cost, Stretch
from driftboard.running.timing import Stopwatch
from driftboard.storage.experiments import Experiment

_WARM_UP = [{"role": "user", "content": "Describe a walk along a river in spring, in a few sentences."}]
_WARM_UP_TOKENS = 8
_TEMPLATE_TOKENS = 16  # around each message
_SPARE_TOKENS = 256


@dataclass
class Asked:
    gaps: int  # replies that a retry may still bring
    cost: Cost = field(default_factory=Cost)
    published: bool = True  # False when no reply came, so that the earlier run is still the newest
    portable_engine: bool = False


def ask(plan: Plan, progress: Progress) -> Asked:
    """Ask for what the plan lacks. The caller holds the experiment's lock."""
    require_ready(plan, progress)
    with Recorder(plan) as recorder:
        asker = _Asker(plan, recorder, progress)
        for work in plan.work:
            if work.cell.executor == "mock":
                asker.simulate(work)
            else:
                asker.serve_and_ask(work)
    asker.asked.published = recorder.published
    return asker.asked


class _Asker:
    def __init__(self, plan: Plan, recorder: Recorder, progress: Progress) -> None:
        self._experiment, self._file = plan.experiment, plan.experiment.file
        self._recorder, self._progress = recorder, progress
        self._down: set[str] = set()
        self.asked = Asked(gaps=plan.requests)

    def simulate(self, work: Work) -> None:
        file, cell = self._file, work.cell
        mock = Mock(cell, temperature=file.temperature, seed=file.seed, max_tokens=file.max_tokens)
        batch, busy_ms, sent = cell.variant.batch_size or 1, 0.0, file.sampling.as_data()
        with self._progress.task(f"Simulating {cell.label}", work.requests, "replies") as advance:
            stretch = Stretch(cell, mock.evidence, batch, self._recorder, self.asked.cost, advance)
            while work.conversations:
                conversation = work.conversations.popleft()
                while conversation.lacking:
                    answer = mock.answer(conversation)
                    busy_ms += answer.latency_ms or 0
                    stretch.keep(conversation, answer, sent)
        stretch.complete(mock.evidence, busy_ms / 1000 / batch)
        self.asked.gaps -= stretch.filled

    def serve_and_ask(self, work: Work) -> None:
        cell, remote = work.cell, remote_endpoint(work.cell)
        with (
            serving.serve(
                cell,
                self._experiment.folder,
                context_tokens=context_tokens(self._experiment),
                api_key=remote.key if remote else None,
                progress=self._progress,
            ) as served,
            self._progress.task(f"Asking {cell.label}", work.requests, "replies") as advance,
        ):
            endpoint = remote or Endpoint("openai", served.base_url, served.api_key)
            run_to_end(self._ask_all(work, served, endpoint, advance))

    async def _ask_all(
        self, work: Work, served: serving.Server, endpoint: Endpoint, advance: Advance
    ) -> None:
        cell, file, extra_body = work.cell, self._file, dict(served.extra_body)
        in_flight = self._in_flight(work)
        # The manifest shows the first trial's parameters. Later trials differ only in their seed.
        first_trial = Request([], file.max_tokens, file.temperature, file.seed, extra_body=extra_body)

        async def converse(conversation: Conversation) -> None:
            seed = file.seed + conversation.trial - 1
            while conversation.lacking:
                messages = conversation.next_messages()
                answer = await client.ask(
                    Request(messages, file.max_tokens, file.temperature, seed, extra_body=extra_body)
                )
                if answer.attempts:
                    stretch.keep(conversation, answer, client.sent(first_trial))
                if answer.outcome == "error":
                    return

        def unfinished() -> Iterator[Conversation]:
            while work.conversations and not client.down:
                yield work.conversations.popleft()

        suspect = endpoint.url in self._down
        async with Client(
            endpoint,
            served.model,
            concurrency=in_flight,
            timeout_s=file.timeout_s,
            suspect=suspect,
            keep_alive=not cell.managed,
        ) as client:
            if cell.managed:
                await _warm_up(client, cell, in_flight)
            stretch = Stretch(
                cell,
                served.evidence(),
                in_flight,
                self._recorder,
                self.asked.cost,
                advance,
                endpoint.proxy_digest,
            )
            with Stopwatch() as watch:
                await for_each(unfinished(), converse, workers=in_flight)
        evidence = served.evidence()
        stretch.complete(evidence, watch.seconds, watch.loop_lag_p99_ms)
        self.asked.gaps -= stretch.filled
        self.asked.portable_engine |= evidence.engine is not None and evidence.engine.origin == "portable"
        self._report(cell, client, work.requests - stretch.filled)

    def _in_flight(self, work: Work) -> int:
        cell, batch = work.cell, work.cell.variant.batch_size or 1
        in_flight = min(batch if cell.managed else self._file.concurrency, len(work.conversations))
        if in_flight < batch:
            remedy = (
                "Raise `concurrency`" if in_flight < len(work.conversations) else "Add scenarios or trials"
            )
            self._progress.note(
                f"{cell.label}: `batch_size` is {batch}, but only {count_of(in_flight, 'request')} can be in "
                f"flight, so no batch is full. {remedy}."
            )
        return in_flight

    def _report(self, cell: Cell, client: Client, gaps: int) -> None:
        note = self._progress.note
        if rejected := some(sorted(client.rejected)):
            note(f"{cell.label}: the server rejected {rejected}, so the replies were asked for without.")
        unsent = {"temperature", "seed"} & self._file.model_fields_set - cell.variant.extra_body.keys()
        if cell.executor == "anthropic" and unsent:
            note(f"{cell.label}: {some(sorted(unsent))} not sent: Anthropic's protocol has no such setting.")
        if client.down:
            self._down.add(client.endpoint.url)
            note(f"{cell.label}: stopped asking, since the endpoint keeps failing: {client.last_error}")
        elif gaps:
            note(
                f"{cell.label}: {count_of(gaps, 'reply', 'replies')} missing. Last error: {client.last_error}"
            )


async def _warm_up(client: Client, cell: Cell, slots: int) -> None:
    """The first request to each slot pays for paging in the model, which is no part of a reply's latency."""
    request = Request(_WARM_UP, _WARM_UP_TOKENS, temperature=0)
    for answer in await asyncio.gather(*(client.ask(request) for _ in range(slots))):
        if answer.outcome == "error":
            raise Refusal(
                f"experiment.yaml: {cell.label}: the engine started but cannot answer: {answer.error}. "
                "Check the model and the variant's settings."
            )


def context_tokens(experiment: Experiment) -> int:
    """Room for the longest conversation, at a token a byte. Every cell gets the same, so memory compares."""
    preamble = max(len((cell.variant.system_prompt or "").encode("utf-8")) for cell in experiment.cells)
    longest = max(
        sum(len(said.content.encode("utf-8")) + _TEMPLATE_TOKENS for said in scenario.messages)
        + sum(len(said.content.encode("utf-8")) + _TEMPLATE_TOKENS for said in scenario.follow_ups)
        + len(scenario.turns) * (experiment.file.max_tokens + _TEMPLATE_TOKENS)
        for scenario in experiment.scenarios.values()
    )
    return preamble + longest + _SPARE_TOKENS
