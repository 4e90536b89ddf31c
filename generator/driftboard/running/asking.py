"""The asking loop. It is handed conversations, one cell at a time, so none is timed under another's load."""

import asyncio
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Self

from driftboard import serving
from driftboard.core.budget import Budget
from driftboard.core.conversation import Conversation
from driftboard.core.errors import Refusal, count_of, some
from driftboard.core.experiment import Cell
from driftboard.core.loops import run_to_end
from driftboard.core.messages import Message
from driftboard.core.progress import Advance, Progress
from driftboard.providers.client import Client
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.mock import Mock
from driftboard.providers.requests import Request
from driftboard.providers.workers import for_each
from driftboard.running.plan import Plan, Work
from driftboard.running.preflight import remote_endpoint, require_ready
from driftboard.running.probing import probe_request, stored_probe
from driftboard.running.recording import Recorder
from driftboard.running.requests import Prompter, context_tokens
from driftboard.running.session import Cost, ServingSession
from driftboard.running.timing import Stopwatch

_WARM_UP = [Message("user", "Describe a walk along a river in spring, in a few sentences.")]
_WARM_UP_TOKENS = 8


@dataclass
class RunStats:
    gaps: int = 0  # replies that a retry may still bring
    cost: Cost = field(default_factory=Cost)
    recorded: bool = True  # False when no reply came, so that the earlier run is still the newest
    portable_engine: bool = False


@dataclass
class _Connection:
    """A cell that is being served."""

    cell: Cell
    server: serving.Server
    endpoint: Endpoint
    session: ServingSession
    prompter: Prompter
    stop: ExitStack
    rejected: set[str] = field(default_factory=set)
    warm: bool = False


def ask_plan(plan: Plan, progress: Progress) -> RunStats:
    """Ask for what the plan lacks. The caller holds the experiment's lock."""
    with Runner(plan, Budget(), progress) as runner:
        runner.ask_planned()
    return runner.stats


class Runner:
    """Use it with `with`. An engine runs until another cell needs one, so later requests may reuse it."""

    def __init__(self, plan: Plan, budget: Budget, progress: Progress) -> None:
        self._plan, self._experiment, self._file = plan, plan.experiment, plan.experiment.file
        self._budget, self._progress = budget, progress
        self._recorder = Recorder(plan)
        self._connections: dict[str, _Connection] = {}
        self._mocks: dict[str, tuple[Mock, ServingSession]] = {}
        self._down: set[str] = set()
        self._ready = plan.cells
        self._opened_thoughts = set(plan.store.opened_thoughts)
        self._noted: set[str] = set()
        self.cells = plan.experiment.cells
        self.neighbours: list[Runner] = []  # other experiments' runners on this machine
        self.stats = RunStats()
        self.faults: dict[str, str] = {}  # by cell label: the error that last left it without some replies

    def __enter__(self) -> Self:
        require_ready(self._plan, self._ready, self._progress)
        self._recorder.__enter__()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        try:
            for key in list(self._connections):
                self._disconnect(key, cut_short=kind is not None)
            for mock, session in self._mocks.values():
                session.complete(mock.evidence)
        finally:
            self._recorder.__exit__()
        self.stats.recorded = self.recorded

    def is_running(self, cell: Cell) -> bool:
        return cell.key in self._connections

    @property
    def recorded(self) -> bool:
        return self._recorder.run is not None

    def ask_planned(self) -> None:
        by_key = {work.cell.key: work for work in self._plan.work}
        for cell in self._plan.cells:
            if cell.key in by_key:
                self.stats.gaps += self.ask(by_key[cell.key])
            else:
                self._connect(cell)  # for its probes
        self._recorder.start_first_run()

    def ask(self, work: Work, progress: Progress | None = None) -> int:
        """Bring each conversation to its end. Returns how many replies are still lacking."""
        cell, progress = work.cell, progress or self._progress
        self._budget.refused = False
        if cell.executor == "mock":
            with progress.task(f"Simulating {cell.label}", work.requests, "replies") as advance:
                return work.requests - self._simulate(work, advance)
        connection = self._connections.get(cell.key) or self._connect(cell)
        with progress.task(f"Asking {cell.label}", work.requests, "replies") as advance:
            return run_to_end(self._ask_all(work, connection, advance))

    def _simulate(self, work: Work, advance: Advance) -> int:
        file, cell = self._file, work.cell
        if cell.key not in self._mocks:
            mock = Mock(cell, temperature=file.temperature, seed=file.seed, max_tokens=file.max_tokens)
            self._mocks[cell.key] = mock, ServingSession(cell, mock.evidence, self._recorder, self.stats.cost)
        mock, session = self._mocks[cell.key]
        session.concurrency = batch = cell.variant.batch_size or 1
        meter, sent, filled = self._budget.meter(cell.price, remote=False), file.sampling.as_data(), 0
        for conversation in _drain(work.conversations):
            while lacking := conversation.lacking:
                reply = mock.answer(conversation)
                if meter.reserve(reply.usage.prompt_tokens or 0, reply.usage.completion_tokens or 0) is None:
                    return filled
                session.keep(conversation, reply, sent)
                session.add_time((reply.timing.latency_ms or 0) / 1000 / batch)
                filled += lacking - conversation.lacking
                advance(lacking - conversation.lacking)
        return filled

    def _connect(self, cell: Cell) -> _Connection:
        if cell.managed:  # two engines would share the machine, and a GPU may hold only one
            for runner in (self, *self.neighbours):
                runner._stop_engine()
        if cell not in self._ready:
            require_ready(self._plan, [cell], self._progress)
            self._ready.append(cell)
        remote = remote_endpoint(cell)
        with ExitStack() as stop:
            server = stop.enter_context(
                serving.serve(
                    cell,
                    self._experiment.folder,
                    context_tokens=context_tokens(self._experiment) if cell.managed else 0,
                    tools=any(scenario.tools for scenario in self._experiment.scenarios.values()),
                    api_key=remote.key if remote else None,
                    progress=self._progress,
                )
            )
            endpoint = remote or Endpoint("openai", server.base_url, server.api_key)
            session = ServingSession(
                cell, server.evidence(), self._recorder, self.stats.cost, endpoint.proxy_digest
            )
            self._connections[cell.key] = _Connection(
                cell, server, endpoint, session, Prompter(self._file, server), stop.pop_all()
            )
        return self._connections[cell.key]

    def _stop_engine(self) -> None:
        for connection in list(self._connections.values()):
            if connection.cell.managed:
                self._disconnect(connection.cell.key)

    def _disconnect(self, key: str, *, cut_short: bool = False) -> None:
        connection = self._connections.pop(key)
        with connection.stop:
            if not cut_short:
                connection.session.complete(evidence := connection.server.evidence())
                self.stats.portable_engine |= bool(evidence.engine and evidence.engine.origin == "portable")
                if prompts := self._plan.probes.pop(key, None):  # last, so that they are in no figure
                    description = f"Measuring the divergence of {connection.cell.label}"
                    with self._progress.task(description, len(prompts), "prompts") as advance:
                        run_to_end(self._probe(connection, prompts, advance))

    def _client(self, connection: _Connection, in_flight: int) -> Client:
        cell = connection.cell
        client = Client(
            connection.endpoint,
            connection.server.model,
            concurrency=in_flight,
            timeout_s=self._file.timeout_s,
            suspect=connection.endpoint.url in self._down,
            keep_alive=not cell.managed,
        )
        client.rejected |= connection.rejected
        client.template_opens_thought = cell.key in self._opened_thoughts
        return client

    async def _probe(self, connection: _Connection, prompts: list[str], advance: Advance) -> None:
        cell = connection.cell
        in_flight = (cell.variant.batch_size or 1) if cell.managed else self._file.concurrency
        gave_tokens: list[bool] = []

        async def probe(prompt: str) -> None:
            reply = await client.ask(probe_request(cell, prompt, connection.server))
            connection.session.keep_probe(stored_probe(cell, prompt, reply))
            advance(1)
            gave_tokens.append(bool(reply.tokens))

        async with self._client(connection, in_flight) as client:
            client.meter = self._budget.meter(cell.price, remote=not cell.managed)
            await probe(prompts[0])
            if any(gave_tokens):
                await for_each(prompts[1:], probe, workers=in_flight)

    async def _ask_all(self, work: Work, connection: _Connection, advance: Advance) -> int:
        cell, file, server, session = work.cell, self._file, connection.server, connection.session
        in_flight, gaps = self._in_flight(work, first=not connection.warm), work.requests
        session.concurrency = max(session.concurrency, in_flight)
        # The record shows the first trial's parameters. Others differ only in their seed.
        first_trial = Request(
            [], file.max_tokens, file.temperature, file.seed, extra_body=dict(server.extra_body)
        )

        async def converse(conversation: Conversation) -> None:
            nonlocal gaps
            while lacking := conversation.lacking:
                reply = await connection.prompter.reply(client, conversation)
                if reply.outcome == "error" and self._budget.refused:
                    work.conversations.appendleft(conversation)
                    self.stats.cost.requests += reply.attempts
                    return
                if client.template_opens_thought:
                    self._opened_thoughts.add(cell.key)
                    session.note_opened_thought()
                if reply.attempts:
                    session.keep(conversation, reply, client.sent(first_trial))
                gaps -= lacking - conversation.lacking
                advance(lacking if reply.outcome == "error" else lacking - conversation.lacking)
                if reply.outcome == "error":
                    return

        def unfinished() -> Iterator[Conversation]:
            while work.conversations and not (client.down or self._budget.refused):
                yield work.conversations.popleft()

        async with self._client(connection, in_flight) as client:
            if cell.managed and not connection.warm:
                await _warm_up(client, cell, in_flight)
            client.meter = self._budget.meter(cell.price, remote=not cell.managed)
            with Stopwatch() as watch:
                while True:
                    before = self._budget.requests
                    await for_each(unfinished(), converse, workers=in_flight)
                    if not self._budget.refused or self._budget.requests == before:
                        break
                    self._budget.refused = False  # those in flight were counted at their worst cost
        session.add_time(watch.seconds, watch.loop_lag_p99_ms)
        self._report(cell, client, connection, gaps)
        connection.rejected, connection.warm = client.rejected, True
        return gaps

    def _in_flight(self, work: Work, *, first: bool) -> int:
        cell, batch = work.cell, work.cell.variant.batch_size or 1
        in_flight = min(batch if cell.managed else self._file.concurrency, len(work.conversations))
        if first and in_flight < batch:
            remedy = (
                "Raise `concurrency`" if in_flight < len(work.conversations) else "Add scenarios or trials"
            )
            self._progress.note(
                f"{cell.label}: `batch_size` is {batch}, but only {count_of(in_flight, 'request')} can be in "
                f"flight, so no batch is full. {remedy}."
            )
        return in_flight

    def _report(self, cell: Cell, client: Client, connection: _Connection, gaps: int) -> None:
        note = self._progress.note
        for remedy in sorted({f"{cell.label}: {one}" for one in client.notes} - self._noted):
            self._noted.add(remedy)
            note(remedy)
        if rejected := some(sorted(client.rejected - connection.rejected)):
            note(f"{cell.label}: the server rejected {rejected}, so the replies were asked for without.")
        unsent = {"temperature", "seed"} & self._file.model_fields_set - cell.variant.extra_body.keys()
        if cell.executor == "anthropic" and unsent and not connection.warm:
            note(f"{cell.label}: {some(sorted(unsent))} not sent: Anthropic's protocol has no such setting.")
        elif self._file.samples(cell) and self._file.shares_seed(cell) and not connection.warm:
            note(
                f"{cell.label}: all scenarios got the same `seed`, so they share their luck, and a verdict "
                "on sampled replies may be wrong. Remove `seed`, and ask again with `--fresh`."
            )
        if gaps and client.last_error and not self._budget.refused:
            self.faults[cell.label] = client.last_error
        if client.down:
            self._down.add(client.endpoint.url)
            note(f"{cell.label}: stopped asking, since the endpoint keeps failing: {client.last_error}")
        elif gaps and client.last_error:
            note(
                f"{cell.label}: {count_of(gaps, 'reply', 'replies')} missing. Last error: {client.last_error}"
            )


def _drain(conversations: deque[Conversation]) -> Iterator[Conversation]:
    """Each is freed once it has been asked."""
    while conversations:
        yield conversations.popleft()


async def _warm_up(client: Client, cell: Cell, slots: int) -> None:
    """The first request to each slot pays for paging in the model, which is no part of a reply's latency."""
    request = Request(_WARM_UP, _WARM_UP_TOKENS, temperature=0)
    for reply in await asyncio.gather(*(client.ask(request) for _ in range(slots))):
        if reply.outcome == "error":
            raise Refusal(
                f"experiment.yaml: {cell.label}: the engine started but cannot answer: {reply.error}. "
                "Check the model and the variant's settings."
            )
