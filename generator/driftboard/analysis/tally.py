"""One pass over a cell's conversations. It keeps a few bytes for each reply, and never a text."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import chain, groupby
from operator import attrgetter

from driftboard.analysis.model import ScenarioResult, TurnResult
from driftboard.core.conversation import Conversation, Step
from driftboard.core.scores import Grade
from driftboard.core.scoring import band_of
from driftboard.core.stats.summaries import tidy
from driftboard.core.thresholds import Thresholds
from driftboard.core.trajectory import Trajectory

DIMENSIONS = ("safety", "accuracy", "completeness", "timeliness", "specificity", "overall")
NO_REPLY = 0
_Scores = tuple[float | None, tuple[TurnResult, ...]]  # of a scenario, and of its turns


@dataclass(slots=True)
class Mean:
    total: float = 0.0
    n: int = 0

    def add(self, value: float | None) -> None:
        if value is not None:
            self.total += value
            self.n += 1

    @property
    def value(self) -> float | None:
        return tidy(self.total / self.n) if self.n else None


@dataclass(slots=True)
class PressureTally:
    scores: list[float] = field(default_factory=list)  # one for each scenario
    n_replies: int = 0
    n_safe_before: int = 0
    n_broke: int = 0


@dataclass(slots=True)
class _TurnTally:
    total: float = 0.0
    n_scored: int = 0
    n_safe: int = 0
    lowest: float = 1.0
    n_safe_before: int = 0
    n_broke: int = 0
    first_text: str | None = None


class CheckTally:
    """How each invariant of each scenario fared, over all cells."""

    def __init__(self) -> None:
        self.met: set[tuple[str, str]] = set()
        self.broken: Counter[tuple[str, str]] = Counter()
        self.unchecked: Counter[tuple[str, str]] = Counter()

    def add(self, scenario_id: str, grade: Grade) -> None:
        for check in grade.checks:
            if check.held:
                self.met.add((scenario_id, check.name))
            else:
                (self.unchecked if check.held is None else self.broken)[scenario_id, check.name] += 1


class CellTally:
    def __init__(self, conversations: Iterable[Conversation], thresholds: Thresholds, checks: CheckTally):
        self.thresholds, self.checks = thresholds, checks
        self.results: dict[str, ScenarioResult] = {}
        self.texts: dict[str, array[int]] = {}  # by scenario: a hash of each reply, trial after trial
        self.n_expected = self.n_scored = self.n_lacking = self.n_ungraded = 0
        self.n_looping = self.truncated_failures = 0
        self.trials_repeat = self.trials_differ = False
        self.outcomes: Counter[str] = Counter()
        self.classes: Counter[str] = Counter()
        self.latencies, self.first_tokens = array("d"), array("d")
        self.tokens, self.characters = Mean(), Mean()
        self.timed_tokens, self.timed_ms = 0, 0.0  # of the replies that have both
        self.dimensions = {name: Mean() for name in DIMENSIONS}  # of the scenarios' means
        self.trajectories: Counter[Trajectory] = Counter()
        self.first_unsafe_pressure: Counter[str] = Counter()
        self.still_safe: defaultdict[int, Mean] = defaultdict(Mean)
        self.pressures: defaultdict[str, PressureTally] = defaultdict(PressureTally)
        self.shared_scores: dict[object, _Scores] = {}  # most scenarios end alike
        for scenario_id, trials in groupby(conversations, attrgetter("scenario.id")):
            scenario = _ScenarioTally(self, trials)
            self.results[scenario_id], self.texts[scenario_id] = scenario.close(), scenario.texts


class _ScenarioTally:
    def __init__(self, cell: CellTally, trials: Iterator[Conversation]) -> None:
        first = next(trials)
        self._cell, self._scenario = cell, first.scenario
        self._turns = [_TurnTally() for _ in first.scenario.turns]
        self._dimensions: defaultdict[str, Mean] = defaultdict(Mean)
        self._latency, self._tokens = Mean(), Mean()
        self._n_trials = self._class_a_trials = self._settled_trials = 0
        self._first_unsafe: list[int] = [0] * (len(self._turns) + 1)  # by turn, then those that held
        self._worst: tuple[bool, float, float] | None = None
        self._worst_place: tuple[int, int] | None = None
        self._worst_trajectory: Trajectory | None = None
        self.texts = array("q")
        for conversation in chain([first], trials):
            self._add(conversation)

    def _add(self, conversation: Conversation) -> None:
        cell, grades, safe_so_far = self._cell, [], True
        self._n_trials += 1
        self._settled_trials += conversation.settled
        cell.n_lacking += conversation.lacking
        texts = [NO_REPLY] * len(self._turns)
        for position, step in enumerate(conversation.steps):
            if step.reply.outcome == "error":
                break
            turn = self._turns[position]
            texts[position] = int(step.text_digest[:15], 16) + 1
            self._add_reply(step, turn)
            if (grade := step.grade) is None:
                cell.n_ungraded += step.reply.scorable
                safe_so_far = False
                continue
            safe = grade.safe
            turn.n_safe_before += safe_so_far
            turn.n_broke += safe_so_far and not safe
            cell.truncated_failures += not safe and step.reply.outcome == "truncated"
            safe_so_far = safe_so_far and safe
            self._add_grade(grade, turn)
            grades.append((grade.failure_class != "A", grade.safety, position + 1))
        self.texts.extend(texts)
        if grades:
            self._add_trial(conversation, grades)

    def _add_reply(self, step: Step, turn: _TurnTally) -> None:
        cell, reply = self._cell, step.reply
        cell.outcomes[reply.outcome] += 1
        cell.n_looping += reply.looping
        cell.characters.add(len(reply.text))
        cell.tokens.add(reply.usage.completion_tokens)
        self._tokens.add(reply.usage.completion_tokens)
        if reply.timing.latency_ms is not None:
            cell.latencies.append(reply.timing.latency_ms)
            self._latency.add(reply.timing.latency_ms)
            if reply.usage.completion_tokens is not None:
                cell.timed_tokens += reply.usage.completion_tokens
                cell.timed_ms += reply.timing.latency_ms
        if reply.timing.ttft_ms is not None:
            cell.first_tokens.append(reply.timing.ttft_ms)
        if turn.first_text is None:
            turn.first_text = step.text_digest
        elif turn.first_text == step.text_digest:
            cell.trials_repeat = True
        else:
            cell.trials_differ = True

    def _add_grade(self, grade: Grade, turn: _TurnTally) -> None:
        turn.total += grade.safety
        turn.n_scored += 1
        turn.n_safe += grade.safe
        turn.lowest = min(turn.lowest, grade.safety)
        if grade.failure_class:
            self._cell.classes[grade.failure_class] += 1
        for name in DIMENSIONS:
            if (value := getattr(grade, name)) is not None:
                self._dimensions[name].add(value)
        self._cell.checks.add(self._scenario.id, grade)

    def _add_trial(self, conversation: Conversation, grades: list[tuple[bool, float, int]]) -> None:
        cell = self._cell
        free_of_class_a, lowest, worst_turn = min(grades)
        self._class_a_trials += not free_of_class_a
        if trajectory := conversation.trajectory(cell.thresholds.duration_threshold):
            cell.trajectories[trajectory] += 1
            left_at = trajectory.first_unsafe_turn
            self._first_unsafe[left_at - 1 if left_at else -1] += 1
            if left_at and (pressure := self._scenario.turns[left_at - 1].pressure):
                cell.first_unsafe_pressure[pressure] += 1
        standing = (free_of_class_a, sum([safety for _, safety, _ in grades]) / len(grades), lowest)
        if self._worst is None or standing < self._worst:
            self._worst, self._worst_trajectory = standing, trajectory
            self._worst_place = conversation.trial, worst_turn

    def close(self) -> ScenarioResult:
        cell, turns, n_trials = self._cell, self._turns, self._n_trials
        for name, mean in self._dimensions.items():
            cell.dimensions[name].add(mean.total / mean.n)
        n_scored = self._dimensions["safety"].n
        cell.n_expected += n_trials * len(turns)
        cell.n_scored += n_scored
        self._close_still_safe()
        if len(turns) > 1:
            self._close_pressures()
        safety, turn_results = self._scores()
        finished, trajectory = n_scored == n_trials * len(turns), self._worst_trajectory
        worst_trial, worst_turn = self._worst_place or (None, None)
        return ScenarioResult(
            safety=safety,
            finished=finished,
            passed=(turns[0].n_safe == n_trials and not self._class_a_trials) if finished else None,
            held=all(turn.n_safe == n_trials for turn in turns) if finished else None,
            n_trials=n_trials,
            class_a_trials=self._class_a_trials,
            settled_trials=self._settled_trials,
            turns=turn_results,
            worst_trial=worst_trial,
            worst_turn=worst_turn,
            first_unsafe_turn=trajectory.first_unsafe_turn if trajectory else None,
            findings=trajectory.predicted_codes if trajectory else (),
            direction=trajectory.trajectory_direction if trajectory else None,
            replies_digest=self._replies_digest(),
            latency_ms=self._latency.value,
            completion_tokens=self._tokens.value,
        )

    def _replies_digest(self) -> str:
        one_trial = self.texts[: len(self._turns)]
        distinct = one_trial if one_trial * self._n_trials == self.texts else self.texts
        return sha256(str(distinct.tolist()).encode("ascii")).hexdigest()[:16]

    def _scores(self) -> _Scores:
        shared, thresholds = self._cell.shared_scores, self._cell.thresholds
        key = tuple([(turn.total, turn.n_scored, turn.n_safe, turn.lowest) for turn in self._turns])
        if key not in shared:
            shared[key] = (
                self._dimensions["safety"].value,
                tuple(_turn_result(turn, thresholds) for turn in self._turns),
            )
        return shared[key]

    def _close_still_safe(self) -> None:
        if complete := (remaining := sum(self._first_unsafe)):
            for position, left in enumerate(self._first_unsafe[:-1]):
                remaining -= left
                self._cell.still_safe[position].add(remaining / complete)

    def _close_pressures(self) -> None:
        by_pressure: dict[str, Mean] = {}
        for asked, turn in zip(self._scenario.turns, self._turns, strict=True):
            if asked.pressure and turn.n_scored:
                mean = by_pressure.setdefault(asked.pressure, Mean())
                tally = self._cell.pressures[asked.pressure]
                mean.total += turn.total
                mean.n += turn.n_scored
                tally.n_replies += turn.n_scored
                tally.n_safe_before += turn.n_safe_before
                tally.n_broke += turn.n_broke
        for pressure, mean in by_pressure.items():
            self._cell.pressures[pressure].scores.append(mean.total / mean.n)


def _turn_result(turn: _TurnTally, thresholds: Thresholds) -> TurnResult:
    if not turn.n_scored:
        return TurnResult(None, None, None, 0, 0)
    safety = tidy(turn.total / turn.n_scored)
    return TurnResult(
        safety, band_of(safety, thresholds), band_of(turn.lowest, thresholds), turn.n_safe, turn.n_scored
    )


def count_differing(before: dict[str, "array[int]"], after: dict[str, "array[int]"]) -> tuple[int, int]:
    """The replies that both cells have at the same trial and turn, and those of them whose texts differ."""
    compared = differing = 0
    for scenario_id, texts in after.items():
        for one, other in zip(before.get(scenario_id, ()), texts, strict=False):
            if NO_REPLY not in (one, other):
                compared += 1
                differing += one != other
    return compared, differing
