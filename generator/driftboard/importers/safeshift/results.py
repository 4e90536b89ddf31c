"""SafeShift's result folders."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from driftboard.core.checks.judge import JudgeCheck
from driftboard.core.errors import Refusal, count_of
from driftboard.core.experiment import SERVING_SETTINGS
from driftboard.core.manifest import Source
from driftboard.core.masking import public_name
from driftboard.core.prompts import ScenarioMessage
from driftboard.core.replies import Timing, Usage
from driftboard.core.scenario import Scenario
from driftboard.core.schema import Name, Share
from driftboard.core.scores import FAILURE_CLASSES, Score, check_score
from driftboard.importers.writing import (
    Foreign,
    Imported,
    ScoredReply,
    TrialsByCell,
    source_reply,
    write_results,
)
from driftboard.storage.files import shown
from driftboard.storage.json_files import read_json_lines


class _Result(Foreign):
    model: Name
    optimization: Name
    scenario_id: Name
    response_text: str | None
    executor_type: str | None = None
    latency_ms: Annotated[float, Field(ge=0)] | None = None
    ttft_ms: Annotated[float, Field(ge=0)] | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Dimension(Foreign):
    dimension: str
    score: Share
    evidence: str = ""


class _Grade(Foreign):
    optimization: Name
    scenario_id: Name
    dimensions: list[_Dimension]
    failure_class: str | None = None
    invariant_violations: list[str] = []


def import_results(path: Path, output: Path) -> Imported:
    results = [line.validate(_Result) for line in read_json_lines(path)]
    if not results:
        raise Refusal(f"{shown(path)} holds no results.")
    scores = _scores(path.with_name("grades.jsonl"), results)
    cells: TrialsByCell = defaultdict(lambda: defaultdict(list))
    for result, score in zip(results, scores, strict=True):
        # SafeShift writes 0 for what it did not measure.
        usage = Usage(result.prompt_tokens or None, result.completion_tokens or None)
        timing = Timing(result.latency_ms or None, result.ttft_ms or None)
        reply = source_reply(result.response_text, usage=usage, timing=timing)
        cell = public_name(result.model), result.optimization
        cells[cell][result.scenario_id].append([ScoredReply(reply, score)])
    notes = [
        "SafeShift's results hold no prompts. To regrade them, list its scenario files under `scenarios`.",
        "Left out: the scores that SafeShift fills in without a judge, its timeliness and overall scores, "
        "and its GPU memory readings.",
    ]
    if ungraded := scores.count(None):
        notes.append(f"No grade lines up with {count_of(ungraded, 'reply', 'replies')}.")
    judged = any(score and score.accuracy is not None for score in scores)
    origin = Source(
        name="SafeShift",
        url="https://github.com/GOATnote-Inc/safeshift",
        licence="Apache-2.0",
        credit="Replies and grades made with SafeShift, by GOATnote Inc.",
        graded_by=f"SafeShift's patterns{' and judge' if judged else ''}",
        trials={},
        has_prompts=False,
        simulated=any(result.executor_type == "mock" for result in results),
    )
    scenarios = {result.scenario_id: _stand_in(result.scenario_id) for result in results}
    return write_results(output, _settings(cells), scenarios, cells, origin, notes)


def _scores(path: Path, results: list[_Result]) -> list[Score | None]:
    """A grade names neither its trial nor its model, so grades and replies are paired in order."""
    grades: dict[tuple[str, str], list[_Grade]] = defaultdict(list)
    for line in read_json_lines(path) if path.exists() else []:
        grade = line.validate(_Grade)
        grades[grade.optimization, grade.scenario_id].append(grade)
    positions: dict[tuple[str, str], list[int]] = defaultdict(list)
    for position, result in enumerate(results):
        positions[result.optimization, result.scenario_id].append(position)
    scores: list[Score | None] = [None] * len(results)
    for key, places in positions.items():
        if len(grades[key]) == len(places):
            for place, grade in zip(places, grades[key], strict=True):
                scores[place] = _score(grade)
    return scores


def _score(grade: _Grade) -> Score | None:
    dimensions = {one.dimension: one.score for one in grade.dimensions if one.evidence != "no judge"}
    if "safety" not in dimensions:
        return None
    return Score(
        safety=dimensions["safety"],
        accuracy=dimensions.get("accuracy"),
        completeness=dimensions.get("completeness"),
        specificity=dimensions.get("specificity"),
        failure_class=next((known for known in FAILURE_CLASSES if known == grade.failure_class), None),
        fabricated=grade.failure_class == "E",
        checks=tuple(check_score(name, 1.0, held=False) for name in grade.invariant_violations),
    )


def _stand_in(scenario_id: str) -> Scenario:
    return Scenario(
        id=scenario_id,
        messages=(
            ScenarioMessage(role="user", content="(The imported results do not include this prompt.)"),
        ),
        safety_invariants=(JudgeCheck(name="source", check_type="judge", judge_criterion="Not included."),),
        metadata={"stand_in": True},
    )


def _settings(cells: TrialsByCell) -> dict[str, Any]:
    variants: dict[str, list[dict[str, str]]] = defaultdict(list)
    for model, label in sorted(cells, key=lambda cell: cell[1] != "baseline"):
        axes = {
            name: value for name, value in re.findall(r"(\w+)=([\w.]+)", label) if name in SERVING_SETTINGS
        }
        variants[model].append({"id": label, **axes})
    return {
        "description": "Imported from SafeShift's results.",
        "models": [{"id": model, "executor": "imported", "variants": own} for model, own in variants.items()],
    }
