"""An experiment's results: a run, read through what the experiment asks for."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from driftboard.core.conversation import Conversation
from driftboard.core.errors import Refusal
from driftboard.core.evidence import Verification
from driftboard.core.experiment import Cell
from driftboard.core.manifest import Serving, Spec
from driftboard.core.records import Reply
from driftboard.core.scenario import Scenario
from driftboard.storage.experiments import Experiment, read_experiment
from driftboard.storage.files import command_word
from driftboard.storage.logs import Log
from driftboard.storage.runs import MANIFEST, RUNS, Run, newest_run


class NeverRan(Refusal):
    """An experiment that has no run."""


def conversations(
    spec: Spec, cell: Cell, scenarios: Iterable[Scenario], replies: Log[Reply] | None
) -> Iterator[Conversation]:
    """Every conversation that the spec asks of a cell, scenario by scenario, with the replies that it has."""
    for scenario in scenarios:
        for trial in range(1, spec.trials_of(cell, scenario.id) + 1):
            conversation = Conversation(cell, scenario, trial, [], spec.has_prompts)
            for _ in scenario.turns if replies is not None else ():
                if replies is None or (reply := replies.get(conversation.next_id())) is None:
                    break
                conversation.add(reply)
                if not reply.scorable:
                    break
            yield conversation


@dataclass(frozen=True)
class Results:
    """Replies are read as they are needed, so results of any size fit in memory."""

    folder: Path  # the experiment's
    run: Run
    spec: Spec
    scenarios: dict[str, Scenario]
    experiment: Experiment | None = None  # None when a run was named, or a release is being read

    @property
    def cells(self) -> tuple[Cell, ...]:
        return self.spec.cells

    @property
    def outdated(self) -> bool:
        """Whether the experiment's files ask for something other than the run did."""
        return self.spec.has_prompts and self.spec.asks != self.run.manifest.spec.asks

    def conversations(self, cell: Cell, scenario_id: str | None = None) -> Iterator[Conversation]:
        chosen = self.scenarios.values() if scenario_id is None else [self.scenarios[scenario_id]]
        return conversations(self.spec, cell, chosen, self.run.replies)

    def servings(self, cell: Cell) -> list[Serving]:
        return [serving for serving in self.run.manifest.servings if serving.cell == cell.key]

    def verification(self, cell: Cell) -> Verification:
        if cell.executor == "mock" or (self.spec.source and self.spec.source.simulated):
            return "simulated"
        if cell.executor == "imported":
            return "imported"
        found = {serving.evidence.verification for serving in self.servings(cell)}
        return "verified" if found == {"verified"} else "declared"


def results_of(experiment: Experiment) -> Results:
    if (run := newest_run(experiment.folder)) is None:
        where = command_word(experiment.folder)
        raise NeverRan(f"{where} has no results yet. Run `driftboard run {where}` first.")
    return Results(experiment.folder, run, experiment.spec, experiment.scenarios, experiment)


def open_results(path: Path) -> Results:
    """The results of an experiment, or of one of its runs."""
    if not (path / MANIFEST).is_file():
        return results_of(read_experiment(path, stored_copies=True))
    run, parent = Run(path), path.resolve().parent
    return Results(parent.parent if parent.name == RUNS else path, run, run.manifest.spec, run.scenarios())
