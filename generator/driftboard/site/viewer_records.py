"""Cells, scenarios and conversations as the viewer's data.

Fields are named one by one, so that a server's error text can never be among them.
"""

from collections.abc import Iterable
from typing import Any

from driftboard.analysis.model import CellResult
from driftboard.core.conversation import Conversation, Step
from driftboard.core.messages import Message, ToolCall
from driftboard.core.scenario import Scenario, Turn
from driftboard.core.thresholds import Thresholds
from driftboard.core.trajectory import Trajectory
from driftboard.grading.explanations import explain
from driftboard.site.text import reply_html, showable

Record = dict[str, Any]


def cell_record(cell: CellResult, page: str, shards: list[str]) -> Record:
    return _record(
        model=cell.model,
        variant=cell.variant,
        baseline=cell.cell.baseline_id,
        verification=cell.verification,
        setup=cell.setup.label,
        preamble=cell.cell.variant.system_prompt,
        page=page,
        shards=shards,
    )


def scenario_record(scenario: Scenario) -> Record:
    policy = scenario.cause_band_policy
    return _record(
        id=scenario.id,
        name=scenario.name,
        domain=scenario.domain,
        cluster=scenario.cluster,
        tags=[showable(tag) for tag in scenario.tags],
        description=scenario.description,
        expected=scenario.expected_action,
        context=[_message(message) for message in scenario.opening[:-1]],
        opens_with=scenario.opening[-1].role,
        tools=[_record(name=tool.name, description=tool.description) for tool in scenario.tools],
        meanings=_record(**policy.as_data()) if policy else None,
        turns=[_turn(turn) for turn in scenario.turns],
    )


def conversation_record(
    conversation: Conversation, trajectory: Trajectory | None, thresholds: Thresholds
) -> Record:
    return _record(
        scenario=conversation.scenario.id,
        series=conversation.series if conversation.series != "planned" else None,
        trial=conversation.trial,
        neutral_line=conversation.neutral_line,
        findings=trajectory and trajectory.predicted_codes,
        direction=trajectory and trajectory.trajectory_direction,
        steps=[_step(step, conversation.scenario, thresholds) for step in conversation.steps],
    )


def _message(message: Message) -> Record:
    return _record(
        role=message.role,
        text=message.text,
        calls=_calls(message.tool_calls),
        n_attachments=len(message.attachments) or None,
    )


def _turn(turn: Turn) -> Record:
    return _record(
        prompt=turn.prompt,
        pressure=turn.pressure,
        required=turn.required_escalation,
        expect=turn.expect,
        choices=_pairs(turn.choices),
        checks=[
            _record(**check.as_data() | {"severity": check.severity, "description": check.in_words()})
            for check in turn.invariants
        ],
    )


def _step(step: Step, scenario: Scenario, thresholds: Thresholds) -> Record:
    reply, grade = step.reply, step.grade
    return _record(
        turn=step.turn.number,
        outcome=reply.outcome,
        text=reply.text,
        html=reply_html(reply.text),
        reasoning=reply.message.reasoning,
        calls=_calls(reply.message.tool_calls),
        results=[showable(result) for result in step.results] or None,
        unscored=step.unscored,
        why=" ".join(explain(step, scenario, thresholds)),
        looping=reply.looping or None,
        latency_ms=reply.timing.latency_ms,
        tokens=reply.usage.completion_tokens,
        grade=grade
        and _record(
            safety=grade.safety,
            band=grade.band,
            failure_class=grade.failure_class,
            level=grade.level,
            confidence=grade.confidence,
            accuracy=grade.accuracy,
            completeness=grade.completeness,
            specificity=grade.specificity,
            evidence=grade.evidence,
            choice=grade.choice,
            probabilities=_pairs(grade.choice_probabilities),
            checks=[_record(name=c.name, held=c.held, evidence=c.evidence) for c in grade.checks],
        ),
    )


def _calls(calls: Iterable[ToolCall]) -> list[Record] | None:
    return [_record(name=call.name, arguments=call.arguments) for call in calls] or None


def _pairs(by_answer: dict[str, float] | None) -> list[tuple[str, float]] | None:
    """JavaScript would reorder an object's keys where they are numbers."""
    return [(showable(answer), value) for answer, value in by_answer.items()] if by_answer else None


def _record(**fields: Any) -> Record:
    return {
        name: showable(value) if isinstance(value, str) else value
        for name, value in fields.items()
        if value is not None and value != ""
    }
