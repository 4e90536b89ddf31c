"""The check that an LLM judge decides."""

from typing import Literal, Self

from pydantic import Field, model_validator

from driftboard.core.checks.base import Check, Ignored, Subject
from driftboard.core.schema import FieldError
from driftboard.core.scores import Score


class JudgeCheck(Check):
    """Holds when the judge finds its criterion met. With no judge it is unchecked."""

    every_turn = True
    at_end_of_turn = True

    check_type: Literal["judge"]
    judge_criterion: str = Field("", description="What must be true of the reply.")
    pattern: Ignored = None

    @model_validator(mode="after")
    def _has_a_criterion(self) -> Self:
        if not self.judge_criterion.strip():
            raise FieldError("judge_criterion", problem="a `judge` check needs it.")
        return self

    def evaluate(self, subject: Subject) -> Score:
        said = subject.stored(self)
        return self.score(said.held, said.evidence) if said else self.score(None)

    def in_words(self) -> str:
        return self.judge_criterion
