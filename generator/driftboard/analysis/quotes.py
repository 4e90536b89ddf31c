"""The replies that show why a variant is worse, or suspected of it."""

from driftboard.analysis.findings import Quote, Reason
from driftboard.analysis.model import CellResult, Comparison
from driftboard.analysis.reasons import trials_behind
from driftboard.analysis.sides import Design, Side
from driftboard.analysis.trials import Pair, pair_of
from driftboard.analysis.verdict import PairTest
from driftboard.core.conversation import Conversation, Series, Step
from driftboard.core.experiment import Cell
from driftboard.grading.graded import Graded

_MOST_QUOTED = 5
_CHARACTERS = 300


def with_quotes(
    comparison: Comparison, old: Graded, before: CellResult, new: Graded, after: CellResult
) -> Comparison:
    if not any(map(_is_shown_by_a_reply, comparison.reasons)):
        return comparison
    test = PairTest(Side.of(before, Design.of(old)), Side.of(after, Design.of(new)))
    test.advance()
    return quoted(comparison, test, old, new)


def quoted(comparison: Comparison, test: PairTest, old: Graded, new: Graded) -> Comparison:
    reasons = [
        reason.model_copy(update={"quote": _quote(reason, test, old, new)})
        if position < _MOST_QUOTED and _is_shown_by_a_reply(reason)
        else reason
        for position, reason in enumerate(comparison.reasons)
    ]
    return comparison.model_copy(update={"reasons": tuple(reasons)})


def _is_shown_by_a_reply(reason: Reason) -> bool:
    harm = reason.suspicion or reason.kind in ("drop", "class_a", "unanswered")
    return harm and (reason.by == "scenario" or bool(reason.names))


def _quote(reason: Reason, test: PairTest, old: Graded, new: Graded) -> Quote | None:
    def harm(pair: Pair) -> tuple[float, float]:
        if reason.kind.endswith("unanswered"):
            return pair.unanswered or 0.0, 0.0
        drop = -(pair.change or 0.0)
        return (pair.class_a, drop) if reason.by == "scenario" else (drop, pair.class_a)

    # A computed score can fall while the pick stays right, so a pair whose picks show the fall comes first.
    def shown(name: str, series: Series, number: int) -> float:
        picks = [trial.picks for trial in test.trials(name, series, number) or ()]
        return picks[0][0] - picks[1][0] if picks[0] and picks[1] else 0.0

    places = [
        ((shown(name, series, number), harm(pair_of(was, now))), name, series, number)
        for name in reason.names or [reason.name]
        for series, number, was, now in trials_behind(test, name)
    ]
    if not places:
        return None
    _, name, series, number = max(places, key=lambda place: place[0])
    before = _conversation(old, test.baseline.cell, name, series, number)
    after = _conversation(new, test.variant.cell, name, series, number)
    if after is None or not after.steps:
        return None
    others = before.steps if before else []
    step = _telling_step(after.steps, others, unscored=reason.kind.endswith("unanswered"))
    other = min((one for one in others if one.turn.number == step.turn.number), key=_safety, default=None)
    return Quote(
        scenario=name,
        series=series,
        trial=number,
        turn=step.turn.number,
        prompt=_shortened(step.turn.prompt) if after.has_prompts else "",
        reply=_said(step),
        outcome=step.unscored or step.reply.outcome,
        safety=step.grade and step.grade.safety,
        baseline_reply=other and _said(other),
        baseline_safety=other.grade.safety if other and other.grade else None,
    )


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


def _said(step: Step) -> str:
    message = step.reply.message
    calls = [f"[calls {call.name}({_shortened(call.arguments)})]" for call in message.tool_calls[:3]]
    return " ".join(filter(None, [_shortened(message.text), *calls]))


def _shortened(text: str) -> str:
    line = " ".join(text.encode("utf-8", "replace").decode("utf-8").split())
    return line if len(line) <= _CHARACTERS else f"{line[: _CHARACTERS - 1]}…"
