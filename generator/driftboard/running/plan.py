"""What a run has to ask, and what it keeps from the run before it."""

from collections import deque
from dataclasses import dataclass, field

from driftboard.core.conversation import Conversation
from driftboard.core.errors import Refusal
from driftboard.core.experiment import Cell
from driftboard.core.manifest import Serving, Shard
from driftboard.core.scenario import Scenario
from driftboard.storage.experiments import Experiment
from driftboard.storage.results import conversations
from driftboard.storage.runs import Run, newest_run

_MOST_SHARDS = 10_000


@dataclass
class Work:
    """One cell's unfinished conversations."""

    cell: Cell
    conversations: deque[Conversation]
    requests: int


@dataclass
class Plan:
    experiment: Experiment
    shard: Shard | None
    newest: Run | None
    fresh: bool
    work: list[Work] = field(default_factory=list)
    kept: int = 0  # replies that need no request
    kept_servings: list[Serving] = field(default_factory=list)
    oldest_kept: str | None = None

    @property
    def requests(self) -> int:
        return sum(work.requests for work in self.work)

    @property
    def earlier(self) -> Run | None:
        """The run whose replies still count."""
        return None if self.fresh else self.newest

    @property
    def continued(self) -> Run | None:
        """The run to add to, unless a new one must start."""
        if (run := self.earlier) is None:
            return None
        same = run.manifest.spec.asks == self.experiment.spec.asks and run.manifest.shard == self.shard
        return run if same else None


def plan_run(experiment: Experiment, *, fresh: bool = False, shard: Shard | None = None) -> Plan:
    plan = Plan(experiment, shard, newest_run(experiment.folder), fresh)
    earlier, scenarios = plan.earlier, share_of(experiment, shard)
    serving_ids = set()
    for cell in experiment.cells:
        unfinished = []
        for conversation in conversations(
            experiment.spec, cell, scenarios, earlier.replies if earlier else None
        ):
            for step in conversation.steps if conversation.settled else conversation.answered:
                plan.kept += 1
                serving_ids.add(step.reply.serving)
                if step.reply.at:
                    plan.oldest_kept = min(step.reply.at, plan.oldest_kept or step.reply.at)
            if conversation.lacking:
                unfinished.append(conversation)
        if unfinished:
            # What failed before goes last, or it could open the circuit breaker on the rest each time.
            unfinished.sort(key=lambda conversation: len(conversation.steps) > len(conversation.answered))
            plan.work.append(Work(cell, deque(unfinished), sum(each.lacking for each in unfinished)))
    if earlier:
        plan.kept_servings = [serving for serving in earlier.manifest.servings if serving.id in serving_ids]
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
