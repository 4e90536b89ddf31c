"""An experiment's results: the stored replies that its files ask for."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, takewhile
from operator import attrgetter
from pathlib import Path

from driftboard.core.conversation import SERIES, Conversation, Series, Step
from driftboard.core.digests import digest
from driftboard.core.errors import Refusal
from driftboard.core.evidence import Verification
from driftboard.core.experiment import Cell
from driftboard.core.manifest import Serving, Spec
from driftboard.core.probes import PROBE_PROMPTS, probe_id
from driftboard.core.replies import Reply
from driftboard.core.scenario import Scenario
from driftboard.storage.experiments import (
    Experiment,
    find_experiment_file,
    read_experiment,
    read_experiment_file,
)
from driftboard.storage.files import command_word
from driftboard.storage.logs import Log
from driftboard.storage.runs import MANIFEST, RUNS, Run, run_folders
from driftboard.storage.store import Store, open_store, store_as_of


class NeverRan(Refusal):
    """An experiment that has no run."""


def conversation_of(
    spec: Spec, cell: Cell, scenario: Scenario, trial: int, series: Series, replies: Log[Reply] | None
) -> Conversation:
    """One trial, with the replies that it has."""
    line = ""
    if series != "planned" and (not spec.sampling.temperature or scenario.is_decision):
        line = f"Conversation {digest(scenario.id, series, str(trial))[:6]}."
    conversation = Conversation(cell, scenario, trial, [], spec.has_prompts, series, line)
    return conversation if replies is None else _continued(conversation, replies)


def _continued(conversation: Conversation, replies: Log[Reply]) -> Conversation:
    """Two branches may each have asked the same. The newest reply counts, unless an older leads further."""
    before = conversation.steps
    if (newest := replies.get(reply_id := conversation.next_id())) is None:
        return conversation
    best = _with(conversation, newest, replies)
    if best.lacking:
        tried = {(newest.message, newest.outcome)}
        for reply in replies.superseded(reply_id):
            if (reply.message, reply.outcome) not in tried:
                tried.add((reply.message, reply.outcome))
                other = _with(replace(conversation, steps=before), reply, replies)
                best = min(best, other, key=lambda one: (one.lacking, -len(one.answered)))
    return best


def _with(conversation: Conversation, reply: Reply, replies: Log[Reply]) -> Conversation:
    conversation.add(reply)
    return _continued(conversation, replies) if reply.scorable and conversation.lacking else conversation


def conversations(
    spec: Spec,
    cell: Cell,
    scenarios: Iterable[Scenario],
    replies: Log[Reply] | None,
    series: Series = "planned",
) -> Iterator[Conversation]:
    """Scenario by scenario: every planned trial, or else the trials of a series that have been begun."""
    for scenario in scenarios:
        if series == "planned":
            for trial in range(1, spec.trials_of(cell, scenario.id) + 1):
                yield conversation_of(spec, cell, scenario, trial, series, replies)
        else:
            begun = (conversation_of(spec, cell, scenario, trial, series, replies) for trial in count(1))
            yield from takewhile(attrgetter("steps"), begun)


@dataclass(frozen=True)
class Results:
    """Replies are read as they are needed, so results of any size fit in memory."""

    folder: Path  # the experiment's
    run: Run  # the newest of the store's
    store: Store
    spec: Spec
    scenarios: dict[str, Scenario]
    experiment: Experiment | None = None  # None when a run was named, or a release is being read
    grade_id: Callable[[Step], str] = attrgetter("grade_id")  # the key of a step's stored grade

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.spec.cells

    @property
    def outdated(self) -> bool:
        """Whether the experiment's files ask for something other than the run did."""
        return self.spec.has_prompts and self.spec.asks != self.run.manifest.asks

    def conversations(
        self, cell: Cell, scenario_id: str | None = None, series: Series = "planned"
    ) -> Iterator[Conversation]:
        chosen = self.scenarios.values() if scenario_id is None else [self.scenarios[scenario_id]]
        return conversations(self.spec, cell, chosen, self.store.replies(cell), series)

    def every_conversation(self, cell: Cell) -> Iterator[Conversation]:
        """The planned trials, and then those that `decide` added."""
        for series in SERIES:
            yield from self.conversations(cell, series=series)

    def probes(self, cell: Cell) -> list[Reply | None]:
        """A cell's replies to the prompts that divergence is measured on."""
        return [self.store.replies(cell).get(probe_id(cell, prompt)) for prompt in PROBE_PROMPTS]

    def servings(self, cell: Cell) -> list[Serving]:
        """The sessions that gave a cell's replies."""
        by_run = self.store.servings(cell)
        found = {serving.id: serving for servings in by_run.values() for serving in servings}
        used = set(found)
        if by_run.keys() - {self.run.id}:
            used &= {step.reply.serving for one in self.every_conversation(cell) for step in one.steps}
        return sorted((found[name] for name in used), key=attrgetter("started", "id"))

    def verification(self, cell: Cell, servings: Iterable[Serving]) -> Verification:
        if cell.executor == "mock" or (self.spec.source and self.spec.source.simulated):
            return "simulated"
        if cell.executor == "imported":
            return "imported"
        found = {serving.evidence.verification for serving in servings}
        return "verified" if found == {"verified"} else "declared"

    def keep_spec(self) -> None:
        """Record the checks and thresholds that the replies are being graded by."""
        self.store.keep_scenarios(self.scenarios.values())
        if not self.outdated:
            self.run.keep_spec(self.spec)


def _never_ran(folder: Path) -> NeverRan:
    where = command_word(folder)
    return NeverRan(f"{where} has no results yet. Run `driftboard run {where}` first.")


def results_of(experiment: Experiment) -> Results:
    store = open_store(experiment.folder)
    if not store.folders:
        raise _never_ran(experiment.folder)
    run = Run(store.folders[-1])
    return Results(experiment.folder, run, store, experiment.spec, experiment.scenarios, experiment)


def open_results(path: Path) -> Results:
    """The results of an experiment, or of one of its runs."""
    if not (path / MANIFEST).is_file():
        if not run_folders(folder := find_experiment_file(path).parent):  # before any table is downloaded
            read_experiment_file(path)
            raise _never_ran(folder)
        return results_of(read_experiment(path, stored_copies=True))
    run = Run(path if path.parent.name == RUNS else path.resolve())
    store, parent = store_as_of(run), run.folder.parent
    return Results(
        parent.parent if parent.name == RUNS else path, run, store, run.spec, store.scenarios(run.spec)
    )
