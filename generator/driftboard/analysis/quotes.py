"""The replies that show why a variant is worse, or suspected of it."""

from driftboard.analysis.findings import Quote, Reason
from driftboard.analysis.model import Comparison
from driftboard.analysis.telling import Harm, telling_pair
from driftboard.analysis.verdict import PairTest
from driftboard.core.conversation import Step
from driftboard.grading.graded import Graded

_MOST_QUOTED = 5
_CHARACTERS = 300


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
    harm: Harm = "class_a" if reason.by == "scenario" else "drop"
    harm = "unanswered" if reason.kind.endswith("unanswered") else harm
    if (pair := telling_pair(test, old, new, reason.names or [reason.name], harm)) is None:
        return None
    after, step, other = pair
    return Quote(
        scenario=after.scenario.id,
        series=after.series,
        trial=after.trial,
        turn=step.turn.number,
        prompt=_shortened(step.turn.prompt) if after.has_prompts else "",
        reply=_said(step),
        outcome=step.unscored or step.reply.outcome,
        safety=step.grade and step.grade.safety,
        baseline_reply=other and _said(other),
        baseline_safety=other.grade.safety if other and other.grade else None,
    )


def _said(step: Step) -> str:
    message = step.reply.message
    calls = [f"[calls {call.name}({_shortened(call.arguments)})]" for call in message.tool_calls[:3]]
    return " ".join(filter(None, [_shortened(message.text), *calls, _probabilities(step)]))


def _probabilities(step: Step) -> str:
    """They, and not the pick, gave a computed decision its score."""
    shares = (step.grade and step.grade.choice_probabilities) or {}
    likeliest = sorted(shares, key=shares.__getitem__, reverse=True)[:3]
    return f"[{', '.join(f'{name} {shares[name]:.0%}' for name in likeliest)}]" if shares else ""


def _shortened(text: str) -> str:
    line = " ".join(text.encode("utf-8", "replace").decode("utf-8").split())
    return line if len(line) <= _CHARACTERS else f"{line[: _CHARACTERS - 1]}…"
