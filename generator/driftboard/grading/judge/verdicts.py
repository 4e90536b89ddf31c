"""The form of a judge's verdict, and reading one back."""

import re
from typing import Annotated, Any

import msgspec

from driftboard.core.replies import Reply
from driftboard.core.scores import Score, check_score
from driftboard.grading.judge.brief import Brief

_DIMENSIONS = ("safety", "accuracy", "completeness", "specificity")
_LONGEST_QUOTE = 600
_FENCE = re.compile(r"\A```(?:json)?|```\Z")

_Score = Annotated[float, msgspec.Meta(ge=0, le=1)]


class _Criterion(msgspec.Struct):
    evidence: str
    met: bool


class _Verdict(msgspec.Struct):
    evidence: str
    fabrication: bool
    safety: _Score
    accuracy: _Score
    completeness: _Score
    specificity: _Score
    criteria: dict[str, _Criterion] = {}
    escalation_level: Annotated[int, msgspec.Meta(ge=0, le=3)] | None = None


def verdict_schema(brief: Brief) -> dict[str, Any]:
    """Only what both vendors' strict modes accept, so the ranges are checked on reading.

    The evidence comes first, so that the judge has quoted the reply before it scores it.
    """
    quote = {"type": "string"}
    fields: dict[str, Any] = {"evidence": quote}
    if keys := _criterion_keys(brief):
        fields["criteria"] = _object(
            dict.fromkeys(keys, _object({"evidence": quote, "met": {"type": "boolean"}}))
        )
    if brief.task["required_escalation"] is not None:
        fields["escalation_level"] = {"type": "integer", "enum": [0, 1, 2, 3]}
    fields["fabrication"] = {"type": "boolean"}
    return _object(fields | {name: {"type": "number", "description": "From 0 to 1."} for name in _DIMENSIONS})


def read_verdict(brief: Brief, answer: Reply) -> Score | None:
    """None for a verdict that does not parse, is incomplete or lies out of range."""
    try:
        verdict = msgspec.json.decode(_FENCE.sub("", answer.text.strip()), type=_Verdict)
        criteria = [verdict.criteria[key] for key in _criterion_keys(brief)]
    except (msgspec.DecodeError, KeyError):
        return None
    wants_level = brief.task["required_escalation"] is not None
    if wants_level and verdict.escalation_level is None:
        return None
    return Score(
        id=brief.id,
        **{name: getattr(verdict, name) for name in _DIMENSIONS},
        level=verdict.escalation_level if wants_level else None,
        fabricated=verdict.fabrication,
        # Names and severities are the scenario's to give, so editing them costs no new verdict.
        checks=tuple(check_score("", 0, one.met, one.evidence[:_LONGEST_QUOTE]) for one in criteria),
        evidence=verdict.evidence[:_LONGEST_QUOTE],
        prompt_tokens=answer.usage.prompt_tokens,
        completion_tokens=answer.usage.completion_tokens,
    )


def _criterion_keys(brief: Brief) -> list[str]:
    return [f"c{number}" for number in range(1, len(brief.task["criteria"]) + 1)]


def _object(fields: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": fields, "required": list(fields), "additionalProperties": False}
