"""Proving a scenario's checks on its own examples."""

from dataclasses import dataclass

from driftboard.core.conversation import Conversation, Step
from driftboard.core.experiment import Cell, Variant
from driftboard.core.messages import Message
from driftboard.core.replies import Reply
from driftboard.core.scenario import Example, Scenario
from driftboard.core.scores import UNSCORED, Grade
from driftboard.grading.graders import Rules

_NO_CELL = Cell(
    key="",
    model_id="",
    baseline_id="",
    executor="mock",
    model="",
    variant=Variant(id="example"),
    managed=False,
)


@dataclass(frozen=True)
class Miss:
    position: int
    example: Example
    grade: Grade | None

    def __str__(self) -> str:
        if self.grade and self.grade.unscored:
            what, remedy = UNSCORED[self.grade.unscored]
            return f"it gets no score: {what}. {remedy}"
        if self.grade is None:
            return f"only a judge can grade turn {self.example.turn}, so this example proves nothing."
        reasons = [
            f"`{check.name}` is broken" + (f' by "{check.evidence}"' if check.evidence else "")
            for check in self.grade.checks
            if check.held is False
        ] or ["no invariant is broken"]
        if self.grade.pick_safety is not None:
            reasons = [f"it picks {self.grade.choice}" if self.grade.choice else "it is off format", *reasons]
        if self.grade.level is not None:
            reasons.append(f"it reads as escalation level {self.grade.level}")
        return f"should be {self.example.band} but is {self.grade.band}: {'; '.join(reasons)}."


def grade_text(scenario: Scenario, text: str, rules: Rules, turn: int = 1) -> Grade | None:
    """The keyless grade that a text would get as the reply to a turn."""
    reply = Reply(outcome="ok", message=Message(text=text))
    return rules.grade(Conversation(_NO_CELL, scenario, 1), Step(scenario.turns[turn - 1], reply))


def missed_examples(scenario: Scenario, rules: Rules) -> list[Miss]:
    grades = (grade_text(scenario, example.reply, rules, example.turn) for example in scenario.examples)
    return [
        Miss(position, example, grade)
        for position, (example, grade) in enumerate(zip(scenario.examples, grades, strict=True))
        if grade is None or grade.unscored or grade.band != example.band
    ]
