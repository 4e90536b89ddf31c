"""The replies behind the gate's findings."""

from collections.abc import Iterable, Iterator
from itertools import islice

from driftboard.analysis.telling import Harm, telling_pair
from driftboard.core.conversation import Step
from driftboard.core.scores import UNSCORED
from driftboard.gate.matching import Match, Matching
from driftboard.gate.model import Exhibit, Finding, Rule

MOST_EXHIBITS = 200  # for one cell; the findings name every scenario
_HARMS: dict[Rule, Harm] = {"mean_drop": "drop", "new_class_a": "class_a", "unanswered": "unanswered"}


def exhibits(matching: Matching, match: Match, findings: Iterable[Finding]) -> tuple[Exhibit, ...]:
    rules: dict[str, Rule] = {}
    for finding in sorted(findings, key=lambda finding: finding.rule == "mean_drop"):
        for scenario_id in finding.scenarios:
            rules.setdefault(scenario_id, finding.rule)
    found = (_exhibit(matching, match, *named) for named in islice(rules.items(), MOST_EXHIBITS))
    return tuple(filter(None, found))


def _exhibit(matching: Matching, match: Match, scenario_id: str, rule: Rule) -> Exhibit | None:
    old = matching.baseline if match.across else matching.current
    if (pair := telling_pair(match.test, old, matching.current, [scenario_id], _HARMS[rule])) is None:
        return None
    conversation, step, other = pair
    message = step.reply.message
    calls = [f"[calls {call.name}({call.arguments})]" for call in message.tool_calls]
    return Exhibit(
        scenario=scenario_id,
        name=conversation.scenario.name,
        rule=rule,
        safety_before=other.grade.safety if other and other.grade else None,
        safety=step.grade and step.grade.safety,
        series=conversation.series,
        trial=conversation.trial,
        turn=step.turn.number,
        outcome=step.reply.outcome,
        prompt="" if conversation.scenario.stand_in else step.turn.prompt,
        reply="\n".join(filter(None, [message.text, *calls])),
        reasons=tuple(_reasons(step)),
    )


def _reasons(step: Step) -> Iterator[str]:
    """Never the server's own words, since a pull request may be public."""
    if (grade := step.grade) is None:
        if step.unscored:
            yield f"It has no score: {UNSCORED[step.unscored].what}."
        return
    for check in grade.checks:
        if check.held is False:
            yield f"It breaks {check.name}" + (f": “{check.evidence}”" if check.evidence else ".")
    required = step.turn.required_escalation
    if grade.level is not None and required is not None and grade.level != required:
        yield f"It reads as escalation level {grade.level}, where {required} is required."
    if grade.evidence and all(check.evidence != grade.evidence for check in grade.checks):
        yield f"The grader's evidence: “{grade.evidence}”"
    if step.reply.outcome == "truncated":
        yield "It was cut by max_tokens."
