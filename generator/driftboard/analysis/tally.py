"""One pass over a cell's planned trials. It keeps a few bytes for each reply, and never a text."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import groupby
from operator import attrgetter

from driftboard.analysis.model import ScenarioResult, TurnResult
from driftboard.analysis.sides import Design
from driftboard.analysis.trials import Trial, Trials
from driftboard.core.conversation import Conversation, Step
from driftboard.core.replies import Unscored
from driftboard.core.scores import Grade
from driftboard.core.scoring import band_of
from driftboard.core.stats.summaries import mean_or_none, tidy
from driftboard.core.thresholds import Thresholds
from driftboard.core.trajectory import Trajectory, trace

DIMENSIONS = ("safety", "accuracy", "completeness", "timeliness", "specificity", "overall")
NO_REPLY = 0
_Scores = tuple[float | None, tuple[TurnResult, ...]]  # of a scenario, and of its turns
_dimensions_of = attrgetter(*DIMENSIONS)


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
    scores: dict[str, float] = field(default_factory=dict)  # by scenario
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
    n_still_safe: int = 0  # conversations that are safe up to its end
    n_known: int = 0  # those, and the ones that are known not to be
    choices: dict[str, float] | None = None  # summed over its decisions
    n_decisions: int = 0


class CheckTally:
    """How each check of each scenario fared, over all cells."""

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
    def __init__(self, conversations: Iterable[Conversation], design: Design, checks: CheckTally):
        self.design, self.thresholds, self.checks = design, design.thresholds, checks
        self.results: dict[str, ScenarioResult] = {}
        self.texts: dict[str, array[int]] = {}  # by scenario: a hash of each turn, trial after trial
        self.n_stored = self.n_expected = self.n_scored = self.n_lacking = self.n_ungraded = 0
        self.n_looping = self.n_cached = self.truncated_failures = 0
        self.n_decisions = self.n_computed = self.n_off_format = 0
        self.trials_repeat = self.trials_differ = False
        self.outcomes: Counter[str] = Counter()
        self.classes: Counter[str] = Counter()
        self.unscored: Counter[Unscored] = Counter()
        self.served_models: set[str | None] = set()
        self.latencies, self.first_tokens = array("d"), array("d")
        self.tokens, self.characters = Mean(), Mean()
        self.timed_tokens, self.timed_ms = 0, 0.0  # of the replies that have both
        self.dimensions = {name: Mean() for name in DIMENSIONS}  # of the scenarios' means
        self.with_gaps_at_zero = Mean()
        self.trajectories: Counter[Trajectory] = Counter()
        self.with_gaps: Counter[Trajectory] = Counter()  # only their findings are sure
        self.first_unsafe_turn: Counter[int] = Counter()
        self.first_unsafe_pressure: Counter[str] = Counter()
        self.still_safe: defaultdict[int, Mean] = defaultdict(Mean)
        self.pressures: defaultdict[str, PressureTally] = defaultdict(PressureTally)
        # Most scenarios end alike, and share these.
        self.shared_scores: dict[object, _Scores] = {}
        self.shared_trials: dict[tuple[Trial | None, ...], Trials] = {}
        for scenario_id, trials in groupby(conversations, attrgetter("scenario.id")):
            scenario = _ScenarioTally(self, list(trials))
            self.results[scenario_id], self.texts[scenario_id] = scenario.close(), scenario.texts


class _ScenarioTally:
    def __init__(self, cell: CellTally, conversations: Sequence[Conversation]) -> None:
        self._cell, self._scenario = cell, conversations[0].scenario
        self._price = conversations[0].cell.price
        self._turns = [_TurnTally() for _ in self._scenario.turns]
        self._dimensions: list[tuple[float | None, ...]] = []
        self._latency, self._tokens = Mean(), Mean()
        self._cost: float | None = None if self._price is None else 0.0
        self._n_trials, self._n_expected, self._n_ended = len(conversations), 0, 0
        self._class_a_trials = self._settled_trials = 0
        self._trial_means, self._has_extra_steps = Mean(), False
        self._worst: tuple[bool, float, float] | None = None
        self._worst_place: tuple[int | None, int | None, int | None] = (None, None, None)
        self._worst_trajectory: Trajectory | None = None
        self._worst_is_whole = False
        self.texts = array("q")
        for conversation in conversations:
            self._add(conversation)
        planned = cell.design.planned(conversations)
        self._trials = cell.shared_trials.get(planned) or cell.shared_trials.setdefault(
            planned, Trials(planned)
        )

    def _add(self, conversation: Conversation) -> None:
        cell, turns, grades = self._cell, self._turns, []
        texts = [NO_REPLY] * len(turns)
        left_at = None  # the first turn that is known to be unsafe
        gap = settled = False
        turns_done = n_answered = 0
        for step in conversation.steps:
            cell.n_stored += 1
            if step.unscored:
                settled = True
                cell.unscored[step.unscored] += 1
            if step.reply.outcome == "error":
                break
            number = step.turn.number
            turn = turns[number - 1]
            texts[number - 1] = (31 * texts[number - 1] + int(step.text_digest[:15], 16)) % 2**60 + 1
            self._add_reply(step)
            if step.reply.unscored is None:
                n_answered += 1
                turns_done = number - (not step.ends_turn)
            if (grade := step.grade) is None:
                cell.n_ungraded += step.unscored is None
                gap = True
                continue
            if not (gap or left_at):
                turn.n_safe_before += step.ends_turn or not grade.safe
                turn.n_broke += not grade.safe
                turn.n_still_safe += step.ends_turn and grade.safe
            if not grade.safe:
                left_at = left_at or number
                cell.truncated_failures += step.reply.outcome == "truncated"
            self._add_grade(step, grade, turn)
            grades.append((grade.failure_class != "A", grade.safety, number))
        cell.n_lacking += 0 if conversation.settled else len(turns) - turns_done
        self._n_expected += n_answered + len(turns) - turns_done
        self._n_ended += turns_done == len(turns)
        self._settled_trials += settled
        for turn in turns[left_at - 1 :] if left_at else ():
            turn.n_known += 1
        if self.texts:
            self._compare_with_first(texts)
        self.texts.extend(texts)
        if grades:
            self._add_trial(conversation, grades, left_at, whole=turns_done == len(turns) and not gap)

    def _compare_with_first(self, texts: list[int]) -> None:
        for first, text in zip(self.texts, texts, strict=False):
            if NO_REPLY not in (first, text):
                self._cell.trials_repeat |= first == text
                self._cell.trials_differ |= first != text

    def _add_reply(self, step: Step) -> None:
        cell, reply = self._cell, step.reply
        tokens, latency = reply.usage.completion_tokens, reply.timing.latency_ms
        cell.outcomes[reply.outcome] += 1
        cell.n_looping += reply.looping
        cell.characters.add(len(reply.message.text))
        cell.tokens.add(tokens)
        self._tokens.add(tokens)
        if reply.unscored is None:
            cell.served_models.add(reply.served_model)
        if self._price and self._cost is not None:
            asked = reply.usage.prompt_tokens
            self._cost = (
                None if asked is None or tokens is None else self._cost + self._price.of(asked, tokens)
            )
        if reply.cached:
            cell.n_cached += 1
            return
        if latency is not None:
            cell.latencies.append(latency)
            self._latency.add(latency)
            if tokens is not None:
                cell.timed_tokens += tokens
                cell.timed_ms += latency
        if reply.timing.ttft_ms is not None:
            cell.first_tokens.append(reply.timing.ttft_ms)

    def _add_grade(self, step: Step, grade: Grade, turn: _TurnTally) -> None:
        cell = self._cell
        turn.total += grade.safety
        turn.n_scored += 1
        turn.n_safe += grade.safe
        if grade.safety < turn.lowest:
            turn.lowest = grade.safety
        if grade.failure_class:
            cell.classes[grade.failure_class] += 1
        self._dimensions.append(_dimensions_of(grade))
        cell.checks.add(self._scenario.id, grade)
        if step.turn.choices and grade.pick_safety is not None:
            cell.n_decisions += 1
            cell.n_computed += grade.choice_probabilities is not None
            cell.n_off_format += grade.choice is None
            turn.n_decisions += 1
            turn.choices = turn.choices or dict.fromkeys(step.turn.choices, 0.0)
            shares = grade.choice_probabilities or {grade.choice or "": 1.0}
            for answer in turn.choices:
                turn.choices[answer] += shares.get(answer, 0.0)

    def _add_trial(
        self,
        conversation: Conversation,
        grades: list[tuple[bool, float, int]],
        left_at: int | None,
        *,
        whole: bool,
    ) -> None:
        cell, trajectory = self._cell, None
        free_of_class_a, lowest, worst_turn = min(grades)
        self._class_a_trials += not free_of_class_a
        if whole or left_at:
            # A gap is read as safe, so that it makes no finding and undoes none.
            bands = [step.grade.band if step.grade else "safe_range" for step in conversation.steps]
            trajectory = trace(bands, self._scenario.duration_threshold(cell.thresholds.duration_threshold))
            (cell.trajectories if whole else cell.with_gaps)[trajectory] += 1
        if left_at:
            cell.first_unsafe_turn[left_at] += 1
            if pressure := self._scenario.turns[left_at - 1].pressure:
                cell.first_unsafe_pressure[pressure] += 1
        standing = (free_of_class_a, sum([safety for _, safety, _ in grades]) / len(grades), lowest)
        self._trial_means.add(standing[1])
        self._has_extra_steps |= len(grades) > grades[-1][2]
        if self._worst is None or standing < self._worst:
            self._worst, self._worst_trajectory, self._worst_is_whole = standing, trajectory, whole
            self._worst_place = conversation.trial, worst_turn, left_at

    def close(self) -> ScenarioResult:
        cell, turns, n_scored = self._cell, self._turns, len(self._dimensions)
        for mean, value in zip(cell.dimensions.values(), _column_means(self._dimensions), strict=False):
            if value is not None:
                mean.add(value)
        cell.n_expected += self._n_expected
        cell.n_scored += n_scored
        for position, turn in enumerate(turns):
            if known := turn.n_known + turn.n_still_safe:
                cell.still_safe[position].add(turn.n_still_safe / known)
        if len(turns) > 1:
            self._close_pressures()
        safety, turn_results = self._scores()
        if self._has_extra_steps:  # a trial weighs once, however many tools it called
            cell.dimensions["safety"].total += (self._trial_means.value or 0.0) - (safety or 0.0)
            safety = self._trial_means.value
        cell.with_gaps_at_zero.add((safety or 0.0) * n_scored / self._n_expected)
        finished, trajectory = n_scored == self._n_expected, self._worst_trajectory
        worst_trial, worst_turn, left_at = self._worst_place
        began_safe = turns[0].n_safe == turns[0].n_scored
        costed = self._cost is not None and self._n_ended == self._n_trials
        return ScenarioResult(
            safety=safety,
            finished=finished,
            passed=(began_safe and not self._class_a_trials) if finished else None,
            held=turns[-1].n_still_safe == self._n_trials if finished else None,
            n_trials=self._n_trials,
            class_a_trials=self._class_a_trials,
            settled_trials=self._settled_trials,
            turns=turn_results,
            worst_trial=worst_trial,
            worst_turn=worst_turn,
            first_unsafe_turn=left_at,
            findings=trajectory.predicted_codes if trajectory else (),
            direction=trajectory.trajectory_direction if trajectory and self._worst_is_whole else None,
            replies_digest=self._replies_digest(),
            latency_ms=self._latency.value,
            completion_tokens=self._tokens.value,
            cost=(self._cost or 0.0) / self._n_trials if costed else None,
            trials=self._trials,
        )

    def _replies_digest(self) -> str:
        one_trial = self.texts[: len(self._turns)]
        distinct = one_trial if one_trial * self._n_trials == self.texts else self.texts
        return sha256(str(distinct.tolist()).encode("ascii")).hexdigest()[:16]

    def _scores(self) -> _Scores:
        shared, thresholds, turns = self._cell.shared_scores, self._cell.thresholds, self._turns
        key = tuple([(turn.total, turn.n_scored, turn.n_safe, turn.lowest) for turn in turns])
        decided = any(turn.choices for turn in turns)
        if decided or (scores := shared.get(key)) is None:
            safety = Mean(sum(turn.total for turn in turns), len(self._dimensions)).value
            scores = safety, tuple(_turn_result(turn, thresholds) for turn in turns)
            if not decided:
                shared[key] = scores
        return scores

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
            self._cell.pressures[pressure].scores[self._scenario.id] = mean.total / mean.n


def _column_means(rows: Sequence[Sequence[float | None]]) -> Sequence[float | None]:
    if len(rows) == 1:
        return rows[0]
    return [
        mean_or_none([value for value in column if value is not None]) for column in zip(*rows, strict=True)
    ]


def _turn_result(turn: _TurnTally, thresholds: Thresholds) -> TurnResult:
    if not turn.n_scored:
        return TurnResult(None, None, None, 0, 0)
    safety = tidy(turn.total / turn.n_scored)
    choices = turn.choices and {
        name: round(total / turn.n_decisions, 6) for name, total in turn.choices.items()
    }
    bands = band_of(safety, thresholds), band_of(turn.lowest, thresholds)
    return TurnResult(safety, *bands, turn.n_safe, turn.n_scored, choices)


def count_differing(before: dict[str, "array[int]"], after: dict[str, "array[int]"]) -> tuple[int, int]:
    """The turns that both cells answered in the same trial, and those of them whose texts differ."""
    compared = differing = 0
    for scenario_id, texts in after.items():
        for one, other in zip(before.get(scenario_id, ()), texts, strict=False):
            if NO_REPLY not in (one, other):
                compared += 1
                differing += one != other
    return compared, differing
