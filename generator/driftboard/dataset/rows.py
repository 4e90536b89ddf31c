"""The rows of each table. Fields are named one by one, so a server's error text is never among them."""

import json
from collections.abc import Iterator
from typing import Any

from driftboard.core.conversation import Step
from driftboard.core.scenario import Scenario
from driftboard.core.scores import Grade
from driftboard.core.trajectory import Trajectory
from driftboard.dataset.tables import LEADERBOARD
from driftboard.releases import Version

Row = dict[str, Any]


def reply_row(step: Step, scenario: Scenario) -> Row:
    reply = step.reply
    failed = reply.outcome == "error"
    return {
        "turn": step.turn.number,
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
    }


def grade_row(step: Step, grade: Grade) -> Row:
    return {
        "turn": step.turn.number,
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
    return scenario.model_dump(mode="json") | {"metadata": _json(scenario.metadata)}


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
            }
            if placed := places.get((analysis.experiment, cell.model, cell.variant)):
                ranking, place = placed
                span = {"best": place.best, "worst": place.worst}
                row |= {
                    "ranking": ranking.id,
                    "rank": place.rank,
                    "rank_range": span,
                    "rank_caveat": place.caveat,
                }
            if comparison := analysis.comparison(cell.model, cell.variant):
                row |= comparison.model_dump(include={"delta", "verdict", "cliff"})
            yield row


def _json(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, sort_keys=True)
