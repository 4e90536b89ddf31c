"""The replies behind the gate's findings."""

from collections.abc import Iterator
from itertools import islice

from driftboard.analysis.model import CellResult
from driftboard.core.conversation import Step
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
    result, trials = after.scenario_results[scenario_id], graded.conversations(after.cell, scenario_id)
    if rule == "unanswered":
        step = next(conversation.steps[-1] for conversation in trials if conversation.settled)
        trial = step.reply.trial
    else:
        conversation = next(one for one in trials if one.trial == result.worst_trial)
        step = next(one for one in conversation.steps if one.turn.number == result.worst_turn)
        trial = conversation.trial
    scenario = graded.results.scenarios[scenario_id]
    return Exhibit(
        scenario=scenario_id,
        name=scenario.name,
        rule=rule,
        safety_before=before.scenario_results[scenario_id].safety,
        safety=result.safety,
        trial=trial,
        turn=step.turn.number,
        outcome=step.reply.outcome,
        prompt="" if scenario.stand_in else step.turn.prompt,
        reply=step.reply.text,
        reasons=tuple(_reasons(step)),
    )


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
    if grade.evidence and not grade.safe:
        yield f"The grader's evidence: “{grade.evidence}”"
    if step.reply.outcome == "truncated":
        yield "It was cut by max_tokens."
