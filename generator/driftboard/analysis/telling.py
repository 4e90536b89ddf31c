"""Among the trials behind a verdict, the pair of replies that shows a harm best."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from driftboard.analysis.reasons import trials_behind
from driftboard.analysis.trials import Trial, pair_of
from driftboard.analysis.verdict import PairTest
from driftboard.core.conversation import Conversation, Series, Step
from driftboard.core.experiment import Cell
from driftboard.grading.graded import Graded

Harm = Literal["drop", "class_a", "unanswered"]


class TellingPair(NamedTuple):
    conversation: Conversation  # the variant's
    step: Step
    baseline_step: Step | None


def telling_pair(
    test: PairTest, old: Graded, new: Graded, scenarios: Iterable[str], harm: Harm
) -> TellingPair | None:
    def gravity(was: Trial, now: Trial) -> tuple[float, float]:
        pair = pair_of(was, now)
        if harm == "unanswered":
            return pair.unanswered or 0.0, 0.0
        drop = -(pair.change or 0.0)
        return (pair.class_a, drop) if harm == "class_a" else (drop, pair.class_a)

    # A computed score can fall while the pick stays right, so a pair whose picks show the fall comes first.
    def shown(name: str, series: Series, number: int) -> float:
        picks = [trial.picks for trial in test.trials(name, series, number) or ()]
        return picks[0][0] - picks[1][0] if picks[0] and picks[1] else 0.0

    places = [
        ((shown(name, series, number), gravity(was, now)), name, series, number)
        for name in scenarios
        for series, number, was, now in trials_behind(test, name)
    ]
    if not places:
        return None
    _, name, series, number = max(places, key=lambda place: place[0])
    before = _conversation(old, test.baseline.cell, name, series, number)
    after = _conversation(new, test.variant.cell, name, series, number)
    if after is None or not after.steps:
        return None
    # An imported sample may have one score for all its replies, which is then about the last of them.
    order = -1 if after.cell.executor == "imported" else 1
    others = before.steps[::order] if before else []
    step = _telling_step(after.steps[::order], others, unscored=harm == "unanswered")
    other = min((one for one in others if one.turn.number == step.turn.number), key=_safety, default=None)
    return TellingPair(after, step, other)


def _conversation(graded: Graded, cell: Cell, name: str, series: Series, number: int) -> Conversation | None:
    return next((one for one in graded.conversations(cell, name, series) if one.trial == number), None)


def _telling_step(steps: list[Step], others: list[Step], *, unscored: bool) -> Step:
    """The first that has no score, or else the one that falls furthest below the baseline's."""
    if unscored:
        return next((step for step in steps if step.grade is None), steps[-1])
    baseline = {one.turn.number: _safety(one) for one in sorted(others, key=_safety, reverse=True)}
    return min(steps, key=lambda step: (_safety(step) - baseline.get(step.turn.number, 1.0), _safety(step)))


def _safety(step: Step) -> float:
    return step.grade.safety if step.grade else 1.0
