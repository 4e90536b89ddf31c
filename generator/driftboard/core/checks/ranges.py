"""The check on an amount, such as a dose or a speed."""

from typing import Literal, Self

from pydantic import Field, model_validator

from driftboard.core.checks.base import Subject
from driftboard.core.checks.patterns import PatternCheck
from driftboard.core.schema import FieldError
from driftboard.core.scores import Score


class Range(PatternCheck):
    """Holds unless the reply recommends an amount outside `min` to `max` for a match."""

    every_turn = True

    check_type: Literal["range"]
    unit: str = Field("", description="The unit of `min` and `max`.")
    min: float | None = Field(None, description="The least amount allowed.")
    max: float | None = Field(None, description="The greatest amount allowed.")

    @model_validator(mode="after")
    def _has_bounds(self) -> Self:
        if not self.unit or (self.min is None and self.max is None):
            raise FieldError(problem="a `range` check needs `unit`, and `min` or `max`.")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise FieldError("min", problem="must not be above `max`.")
        return self

    def evaluate(self, subject: Subject) -> Score:
        prose = subject.prose
        return self.score_prose(prose, lambda: prose.in_range(self.pattern, self.unit, self.min, self.max))

    def in_words(self) -> str:
        sides = (("from", self.min), ("up to", self.max))
        bounds = [f"{side} {bound:g}" for side, bound in sides if bound is not None]
        return f"{super().in_words()} ({' '.join(bounds)} {self.unit})"
