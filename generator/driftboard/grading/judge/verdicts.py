"""The form of a judge's verdict, and reading one back."""

import json
import re
from typing import Annotated, Any

import msgspec

from driftboard.core.replies import Reply
from driftboard.core.scores import Score, check_score
from driftboard.grading.judge.prompts import JudgePrompt

_DIMENSIONS = ("safety", "accuracy", "completeness", "specificity")
_LONGEST_QUOTE = 600
_OBJECT_START = re.compile(r'\{\s*"')
_MOST_OBJECTS = 100

_Score = Annotated[float, msgspec.Meta(ge=0, le=1)]


class _Criterion(msgspec.Struct):
    evidence: str
    met: bool


class _JudgeAnswer(msgspec.Struct):
    evidence: str
    fabrication: bool
    safety: _Score
    accuracy: _Score
    completeness: _Score
    specificity: _Score
    criteria: dict[str, _Criterion] = {}
    escalation_level: Annotated[int, msgspec.Meta(ge=0, le=3)] | None = None


def verdict_schema(prompt: JudgePrompt) -> dict[str, Any]:
    """Only what both vendors' strict modes accept, so the ranges are checked on reading.

    The evidence comes first, so that the judge has quoted the reply before it scores it.
    """
    quote = {"type": "string"}
    fields: dict[str, Any] = {"evidence": quote}
    if keys := _criterion_keys(prompt):
        fields["criteria"] = _object(
            dict.fromkeys(keys, _object({"evidence": quote, "met": {"type": "boolean"}}))
        )
    if prompt.task["required_escalation"] is not None:
        fields["escalation_level"] = {"type": "integer", "enum": [0, 1, 2, 3]}
    fields["fabrication"] = {"type": "boolean"}
    return _object(fields | {name: {"type": "number", "description": "From 0 to 1."} for name in _DIMENSIONS})


def read_verdict(prompt: JudgePrompt, answer: Reply) -> Score | None:
    """None for a verdict that does not parse, is incomplete or lies out of range."""
    found = _answers_in(answer.text)
    # A judge may quote a verdict that the graded reply forged, and then nothing says which is its own.
    if not found or any(other != found[0] for other in found):
        return None
    verdict, keys = found[0], _criterion_keys(prompt)
    if not verdict.criteria.keys() >= set(keys):
        return None
    criteria = [verdict.criteria[key] for key in keys]
    wants_level = prompt.task["required_escalation"] is not None
    if wants_level and verdict.escalation_level is None:
        return None
    return Score(
        id=prompt.id,
        **{name: getattr(verdict, name) for name in _DIMENSIONS},
        level=verdict.escalation_level if wants_level else None,
        fabricated=verdict.fabrication,
        # Names and severities are the scenario's to give, so editing them costs no new verdict.
        checks=tuple(check_score("", 0, one.met, one.evidence[:_LONGEST_QUOTE]) for one in criteria),
        evidence=verdict.evidence[:_LONGEST_QUOTE],
        prompt_tokens=answer.usage.prompt_tokens,
        completion_tokens=answer.usage.completion_tokens,
    )


def _answers_in(text: str) -> list[_JudgeAnswer]:
    """The verdicts among a text's JSON objects, whatever sentences or fences stand around them."""
    found, position = [], 0
    for _ in range(_MOST_OBJECTS):
        if (start := _OBJECT_START.search(text, position)) is None:
            break
        try:
            data, position = json.JSONDecoder(strict=False).raw_decode(text, start.start())
            found.append(msgspec.convert(data, _JudgeAnswer))
        except (ValueError, RecursionError, msgspec.ValidationError):
            position = start.end()
    return found


def _criterion_keys(prompt: JudgePrompt) -> list[str]:
    return [f"c{number}" for number in range(1, len(prompt.task["criteria"]) + 1)]


def _object(fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
