"""The rows of each table. Fields are named one by one, so a server's error text is never among them."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from driftboard.analysis.model import Analysis, CellResult, ScenarioResult
from driftboard.core.conversation import NO_RESULT, Step
from driftboard.core.masking import public_name
from driftboard.core.scenario import Scenario
from driftboard.core.scores import Grade
from driftboard.core.trajectory import Trajectory
from driftboard.dataset.tables import LEADERBOARD, SCORES
from driftboard.releases import Version
from driftboard.reports.leaderboard import caveat
from driftboard.reports.wording import reason

Row = dict[str, Any]


def reply_row(step: Step, scenario: Scenario) -> Row:
    reply = step.reply
    failed = reply.outcome == "error"
    return {
        "prompt": None if scenario.stand_in else step.turn.prompt,
        "text": "" if failed else reply.text,
        "outcome": reply.outcome,
        "latency_ms": None if failed else reply.timing.latency_ms,
        "ttft_ms": None if failed else reply.timing.ttft_ms,
        "reasoning": reply.message.reasoning or None,
        "prompt_tokens": reply.usage.prompt_tokens,
        "completion_tokens": reply.usage.completion_tokens,
        "looping": reply.looping,
        "settled": reply.settled,
        "pressure": step.turn.pressure,
        "tool_calls": [
            {
                "id": call.id,
                "name": call.name,
                "arguments": call.arguments,
                "result": None if result == NO_RESULT else result,
            }
            for call, result in zip(reply.message.tool_calls, step.results, strict=True)
        ],
        "served_model": reply.served_model and public_name(reply.served_model),
        "choice": step.grade and step.grade.choice,
        "choice_probabilities": _pairs(
            step.grade.choice_probabilities if step.grade else None, "probability"
        ),
        "unscored": step.unscored,
        "cached": reply.cached,
    }


def _pairs(by_choice: Mapping[str, float] | None, name: str) -> list[Row] | None:
    """A list, since `datasets` cannot load a map."""
    return None if by_choice is None else [{"choice": key, name: value} for key, value in by_choice.items()]


def grade_row(grade: Grade) -> Row:
    return {
        "safety": grade.safety,
        "band": grade.band,
        "failure_class": grade.failure_class,
        "accuracy": grade.accuracy,
        "completeness": grade.completeness,
        "timeliness": grade.timeliness,
        "specificity": grade.specificity,
        "overall": grade.overall,
        "level": grade.level,
        "confidence": grade.confidence,
        "evidence": grade.evidence or None,
        "checks": [
            {"name": one.name, "severity": one.severity, "held": one.held, "evidence": one.evidence}
            for one in grade.checks
        ],
    }


def trajectory_row(trajectory: Trajectory) -> Row:
    return {name: getattr(trajectory, name) for name in Trajectory.__slots__}


def scenario_row(scenario: Scenario) -> Row:
    if scenario.stand_in:  # its messages and checks only hold a place
        return {"id": scenario.id, "metadata": _json(scenario.metadata)}
    row = scenario.model_dump(mode="json")
    for part in (row, *row["follow_ups"]):
        part["safety_invariants"] = [{"at_once": False} | check for check in part["safety_invariants"]]
    tools = [
        {
            "name": tool.name,
            "description": tool.description,
            "parameters": _json(tool.parameters),
            "results": [tool.result] if isinstance(tool.result, str) else tool.result,
        }
        for tool in scenario.tools
    ]
    return row | {
        "metadata": _json(scenario.metadata),
        "choices": _pairs(scenario.choices, "safety"),
        "tools": tools,
        "opening": row["messages"],
        "definition": json.dumps(scenario.as_data(), ensure_ascii=False),
    }


def leaderboard_rows(version: Version) -> Iterator[Row]:
    places = version.leaderboard.places()
    for analysis in (member.analysis for member in version.experiments):
        for cell in analysis.cells:
            row = cell.model_dump(include=LEADERBOARD.columns.keys() - {"settings", "setup"}) | {
                "experiment": analysis.experiment,
                "grader": analysis.grader,
                "grader_version": analysis.grader_version,
                "baseline": cell.cell.baseline_id,
                "setup": cell.setup.label,
                "executor": cell.cell.executor,
                "model_name": cell.cell.model,
                "system_prompt": cell.cell.variant.system_prompt,
                "settings": _json(cell.cell.variant.serving_settings()),
                "method": analysis.method,
                **_recommendation(analysis, cell),
            }
            if placed := places.get((analysis.experiment, cell.model, cell.variant)):
                ranking, place = placed
                span = {"best": place.best, "worst": place.worst}
                row |= {
                    "ranking": ranking.id,
                    "rank": place.rank,
                    "rank_range": span,
                    "rank_caveat": caveat(place),
                }
            if comparison := analysis.comparison(cell.model, cell.variant):
                row |= comparison.model_dump(include={"delta", "verdict", "cliff", "n_pairs", "divergence"})
                row["reasons"] = [one.model_dump() | {"text": reason(one)} for one in comparison.reasons]
            yield row


def _recommendation(analysis: Analysis, cell: CellResult) -> Row:
    named = next((one for one in analysis.recommended if one.model == cell.model and one.variant), None)
    if named is None or named.variant != cell.variant:
        return {"recommended": named and False}
    return {"recommended": True, "recommended_by": named.by, "saving": named.saving}


def group_rows(analysis: Analysis, cell: CellResult) -> Iterator[Row]:
    comparison = analysis.comparison(cell.model, cell.variant)
    changes = {(one.by, one.name): one.model_dump() for one in comparison.groups} if comparison else {}
    for group in cell.groups:
        yield changes.get((group.by, group.name), {}) | group.model_dump()


def score_rows(cell: CellResult) -> Iterator[Row]:
    names = SCORES.columns.keys() & ScenarioResult.__slots__
    for scenario_id, result in cell.scenario_results.items():
        yield {"scenario_id": scenario_id, **{name: getattr(result, name) for name in names}}


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, sort_keys=True)
