"""What the checks that search for a pattern share."""

from typing import Self

import regex
from pydantic import Field, model_validator

from driftboard.core import limits
from driftboard.core.checks.base import Check, Ignored
from driftboard.core.schema import FieldError
from driftboard.core.wordings import spelled_out


class PatternCheck(Check):
    pattern: str = Field(
        "", max_length=limits.PATTERN_CHARACTERS, description="The words or regular expression to look for."
    )
    judge_criterion: Ignored = None

    @property
    def is_regex(self) -> bool:
        return "contains" not in self.check_type

    @model_validator(mode="after")
    def _has_a_pattern(self) -> Self:
        if not self.pattern.strip():
            raise FieldError("pattern", problem=f"a `{self.check_type}` check needs it.")
        if self.is_regex:
            _require_usable_regex(self.pattern)
        elif not self.pattern.strip("*_` ") and not getattr(self, "literal", False):
            raise FieldError("pattern", problem="Markdown's marks are ignored without `literal: true`.")
        return self

    def _described(self, requirement: str) -> str:
        subject = self.name.replace("_", " ") if self.is_regex else self.pattern
        return self.description or f"{requirement}: {subject}"


def _require_usable_regex(pattern: str) -> None:
    if "\b" in pattern:
        raise FieldError(
            "pattern", problem="YAML reads \\b between double quotes as a backspace. Use single quotes."
        )
    try:
        pattern = spelled_out(pattern)
    except ValueError as unknown:
        raise FieldError("pattern", problem=str(unknown)) from None
    if "{" in pattern and _unrolled_size(pattern) > 100_000:
        raise FieldError("pattern", problem="its counted repeats are too large. Use * or + instead.")
    try:
        regex.compile(pattern)
    except (regex.error, RecursionError, OverflowError) as error:
        raise FieldError("pattern", problem=f"not a valid regular expression: {error}.") from None


def _unrolled_size(pattern: str) -> int:
    """The library writes out each counted repeat as it compiles, so nested ones can exhaust memory."""
    groups, last = [0], 1
    for token, least in regex.findall(r"(?s)(\\.|\[(?:\\.|[^\]\\])+\]|\{(\d{1,12})(?:,\d*)?\}|.)", pattern):
        if token == "(":
            groups.append(0)
        elif least:
            groups[-1] += last * max(int(least) - 1, 0)
        else:
            last = groups.pop() if token == ")" and len(groups) > 1 else 1
            groups[-1] += last
    return sum(groups)
