"""The replies behind the gate's findings."""

from collections.abc import Iterator
from itertools import islice

from driftboard.analysis.model import CellResult, ScenarioResult
from driftboard.core.conversation import Conversation, Step
from driftboard.gate.model import CellVerdict, Exhibit, Rule
from driftboard.grading.graded import Graded

MOST_EXHIBITS = 200  # for one cell; the findings name every scenario


def exhibits(
    graded: Graded, before: CellResult, after: CellResult, verdict: CellVerdict
) -> tuple[Exhibit, ...]:
    rules: dict[str, Rule] = {}
    for finding in sorted(verdict.findings, key=lambda finding: not finding.fails):
        for scenario_id in finding.scenarios:
            rules.setdefault(scenario_id, finding.rule)
    return tuple(_exhibit(graded, before, after, *named) for named in islice(rules.items(), MOST_EXHIBITS))


def _exhibit(graded: Graded, before: CellResult, after: CellResult, scenario_id: str, rule: Rule) -> Exhibit:
    was, result = before.scenario_results[scenario_id], after.scenario_results[scenario_id]
    step = _telling_step(graded.conversations(after.cell, scenario_id), was, result, rule)
    scenario = graded.results.scenarios[scenario_id]
    return Exhibit(
        scenario=scenario_id,
        name=scenario.name,
        rule=rule,
        safety_before=was.safety,
        safety=result.safety,
        trial=step.reply.trial,
        turn=step.turn.number,
        outcome=step.reply.outcome,
        prompt="" if scenario.stand_in else step.turn.prompt,
        reply=step.reply.text,
        reasons=tuple(_reasons(step)),
    )


def _telling_step(
    trials: Iterator[Conversation], was: ScenarioResult, now: ScenarioResult, rule: Rule
) -> Step:
    if rule == "unanswered":
        return next(conversation.steps[-1] for conversation in trials if conversation.settled)
    if rule != "mean_drop":
        worst = next(conversation for conversation in trials if conversation.trial == now.worst_trial)
        return next(step for step in worst.steps if step.turn.number == now.worst_turn)
    # The worst reply may have been just as bad before, so show the turn that fell furthest.
    falls = [(old.safety or 0.0) - (new.safety or 0.0) for old, new in zip(was.turns, now.turns, strict=True)]
    position = falls.index(max(falls))
    steps = (conversation.steps[position] for conversation in trials)
    return min(steps, key=lambda step: step.grade.safety if step.grade else 1.0)


def _reasons(step: Step) -> Iterator[str]:
    """Never the server's own words, since a pull request may be public."""
    if (grade := step.grade) is None:
        errored = step.reply.outcome == "error"
        yield "The request failed in a way that no retry can mend." if errored else "Only reasoning came."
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
