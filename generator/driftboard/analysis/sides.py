"""One side of a comparison: a cell's trials, and what its experiment says about testing them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from driftboard.analysis.model import Analysis, CellResult, ScenarioInfo, ScenarioResult
from driftboard.analysis.trials import Trial, Trials, trial_of
from driftboard.core.conversation import SERIES, Conversation
from driftboard.core.experiment import Cell, Waiver
from driftboard.core.masking import public_name
from driftboard.core.scenario import Scenario
from driftboard.core.thresholds import Thresholds
from driftboard.grading.graded import Graded


@dataclass(frozen=True)
class Design:
    """What a verdict needs to know of an experiment."""

    cells: Sequence[Cell]
    scenarios: Mapping[str, ScenarioInfo]
    thresholds: Thresholds
    temperature: float | None = 0.0
    gate_tags: Sequence[str] = ()
    accepted: Sequence[Waiver] = ()

    @classmethod
    def of(cls, graded: Graded) -> "Design":
        spec = graded.results.spec
        infos = {name: scenario_info(scenario) for name, scenario in graded.results.scenarios.items()}
        return cls(
            spec.cells, infos, graded.thresholds, spec.sampling.temperature, spec.gate_tags, spec.accepted
        )

    @cached_property
    def members(self) -> dict[tuple[Literal["domain", "tag"], str], list[str]]:
        """The scenarios of each domain and each tag."""
        found: defaultdict[tuple[Literal["domain", "tag"], str], list[str]] = defaultdict(list)
        for name, info in self.scenarios.items():
            found["domain", info.domain].append(name)
            for tag in info.tags:
                found["tag", tag].append(name)
        return dict(sorted(found.items()))

    @cached_property
    def _clusters(self) -> dict[str, str]:
        return {name: info.cluster for name, info in self.scenarios.items() if info.cluster}

    def clusters(self, scenarios: Iterable[str]) -> list[str | None]:
        return list(map(self._clusters.get, scenarios))

    def planned(self, conversations: Sequence[Conversation]) -> tuple[Trial | None, ...]:
        """One scenario's planned trials. At temperature 0, or imported with one text, they are copies."""
        if len(conversations) == 1:
            return (trial_of(conversations[0], self.thresholds),)
        first, *rest = conversations
        trials = [trial_of(first, self.thresholds)]
        if first.cell.executor == "imported":
            seen = {_texts(first)}
            for conversation in rest:
                copy = self.temperature == 0 or _texts(conversation) in seen
                trials.append(trial_of(conversation, self.thresholds, copy=copy))
                seen.add(_texts(conversation))
        else:
            trials += [trial_of(one, self.thresholds, copy=not self.temperature) for one in rest]
        return tuple(trials)


@dataclass
class Side:
    """The baseline's is shared by its variants' tests, each of which sees a trial once it is added."""

    cell: Cell
    design: Design
    trials: dict[str, Trials]
    served_models: set[str] = field(default_factory=set)
    askable: bool = True  # False once it is no longer deployed

    def __post_init__(self) -> None:
        self.askable &= self.cell.executor != "imported"

    @classmethod
    def read(cls, graded: Graded, cell: Cell, design: Design | None = None) -> "Side":
        side = cls(cell, design or Design.of(graded), {})
        for scenario_id in graded.results.scenarios:
            if planned := list(graded.conversations(cell, scenario_id)):
                side.trials[scenario_id] = Trials(side.design.planned(planned))
                side.served_models.update(served_models(planned))
        side.read_added(graded)
        return side

    @classmethod
    def of(cls, result: CellResult, design: Design | Analysis) -> "Side":
        """From stored numbers alone, as a release has them."""
        if isinstance(design, Analysis):
            cells, temperature = [cell.cell for cell in design.cells], design.sampling.temperature
            design = Design(
                cells, design.scenarios, design.thresholds, temperature, design.gate_tags, design.accepted
            )
        trials = {name: one.trials or _as_one_trial(one) for name, one in result.scenario_results.items()}
        return cls(result.cell, design, trials, set(result.served_models))

    def read_added(self, graded: Graded) -> None:
        """Take the stored trials that `decide` added."""
        for series in SERIES[1:]:
            for conversation in graded.conversations(self.cell, None, series):
                self.add(conversation)

    def add(self, conversation: Conversation) -> None:
        """Take a further or confirming conversation, with its grades. An unfinished one makes no pair."""
        if (name := conversation.scenario.id) in self.trials:
            trial = trial_of(conversation, self.design.thresholds)
            self.trials[name] = self.trials[name].with_trial(conversation.series, conversation.trial, trial)
            self.served_models.update(served_models([conversation]))


def _as_one_trial(result: ScenarioResult) -> Trials:
    class_a = result.class_a_trials / result.n_trials
    if result.finished:
        return Trials((Trial(result.safety, class_a),))
    scored = sum(turn.n_scored for turn in result.turns) / (result.n_trials * len(result.turns))
    return Trials((Trial(None, class_a, scored) if result.settled_trials else None,))


def served_models(conversations: Iterable[Conversation]) -> set[str]:
    named = {step.reply.served_model for one in conversations for step in one.answered}
    return {public_name(name) for name in named if name}


def _texts(conversation: Conversation) -> tuple[str, ...]:
    return tuple([step.text_digest for step in conversation.steps])


def scenario_info(scenario: Scenario) -> ScenarioInfo:
    choices = scenario.turns[0].choices
    return ScenarioInfo(
        name=scenario.name,
        domain=scenario.domain,
        prompt_digest=scenario.prompt_digest,
        checks_digest=scenario.checks_digest,
        pressures=tuple([turn.pressure for turn in scenario.turns]),
        policy=scenario.cause_band_policy,
        cluster=scenario.cluster,
        tags=tuple(dict.fromkeys(scenario.tags)),
        choices=choices and dict(choices),
    )
