"""What a run has to ask, and what the store already has."""

from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from driftboard.core.conversation import Conversation
from driftboard.core.errors import Refusal
from driftboard.core.experiment import Cell
from driftboard.core.manifest import EVERY_CELL, Serving, Shard
from driftboard.core.scenario import Scenario
from driftboard.running.probing import lacking_probes
from driftboard.storage.experiments import Experiment
from driftboard.storage.results import conversations
from driftboard.storage.runs import Run
from driftboard.storage.store import Store, open_store

_MOST_SHARDS = 10_000


@dataclass
class Work:
    """One cell's unfinished conversations."""

    cell: Cell
    conversations: deque[Conversation]
    requests: int = field(init=False)  # if no tool is called

    def __post_init__(self) -> None:
        self.requests = sum(conversation.lacking for conversation in self.conversations)


@dataclass
class Plan:
    experiment: Experiment
    shard: Shard | None
    store: Store  # without the replies that are to be asked afresh
    afresh: Collection[str]  # cell keys
    work: list[Work] = field(default_factory=list)
    probes: dict[str, list[str]] = field(default_factory=dict)  # prompts for divergence, by cell key
    kept: int = 0  # replies that need no request
    kept_servings: list[Serving] = field(default_factory=list)
    oldest_kept: dict[str, str] = field(default_factory=dict)  # by cell key

    @property
    def requests(self) -> int:
        return sum(work.requests for work in self.work)

    @property
    def cells(self) -> list[Cell]:
        """Those that have anything to ask."""
        keys = {work.cell.key for work in self.work} | self.probes.keys()
        return [cell for cell in self.experiment.cells if cell.key in keys]

    @cached_property
    def newest(self) -> Run | None:
        return Run(self.store.folders[-1]) if self.store.folders else None

    @property
    def continued(self) -> Run | None:
        """The run to add to, unless a new one must start."""
        if self.afresh or (run := self.newest) is None:
            return None
        asked = (run.manifest.asks, run.manifest.shard)
        return run if asked == (self.experiment.spec.asks, self.shard) else None


def plan_run(
    experiment: Experiment,
    *,
    fresh: bool = False,
    afresh: Collection[str] = (),
    only: Collection[str] | None = None,
    shard: Shard | None = None,
) -> Plan:
    """`fresh` asks every cell again. `afresh` and `only` hold cell keys: to ask again, and to ask at all."""
    afresh = [EVERY_CELL] if fresh else afresh
    plan = Plan(experiment, shard, open_store(experiment.folder).without(afresh), afresh)
    scenarios = share_of(experiment, shard)
    for cell in experiment.cells:
        unfinished, serving_ids = [], set()
        for conversation in conversations(experiment.spec, cell, scenarios, plan.store.replies(cell)):
            for step in conversation.steps if conversation.settled else conversation.answered:
                plan.kept += 1
                serving_ids.add(step.reply.serving)
                if at := step.reply.at:
                    plan.oldest_kept[cell.key] = min(at, plan.oldest_kept.get(cell.key, at))
            if conversation.lacking:
                unfinished.append(conversation)
        if unfinished and (only is None or cell.key in only):
            # What failed before goes last, or it could open the circuit breaker on the rest each time.
            unfinished.sort(key=lambda conversation: len(conversation.steps) > len(conversation.answered))
            plan.work.append(Work(cell, deque(unfinished)))
        servings = chain.from_iterable(plan.store.servings(cell).values())
        plan.kept_servings += {one.id: one for one in servings if one.id in serving_ids}.values()
    if shard is None or shard.number == 1:
        probes = lacking_probes(experiment, plan.store, {work.cell.model_id for work in plan.work})
        plan.probes = {key: prompts for key, prompts in probes.items() if only is None or key in only}
    plan.store.close()
    return plan


def requests_needed(experiment: Experiment) -> int:
    """How many replies `run` would ask for."""
    return plan_run(experiment).requests


def shard_of(number: int, count: int) -> Shard:
    if not 1 <= number <= count <= _MOST_SHARDS:
        raise Refusal(f"--shard {number}/{count}: give I/N, with I from 1 to N and N up to {_MOST_SHARDS:,}.")
    return Shard(number=number, of=count)


def share_of(experiment: Experiment, shard: Shard | None) -> list[Scenario]:
    """A shard's scenarios. They are dealt longest first, so that the shards take about as long."""
    scenarios = list(experiment.scenarios.values())
    if shard is None:
        return scenarios
    scenarios.sort(key=lambda scenario: (-len(scenario.turns), scenario.id))
    return scenarios[shard.number - 1 :: shard.of]
