"""What every kind of check has, and what it is given to evaluate."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from driftboard.core.messages import Message, ToolCall
from driftboard.core.prompts import Tool
from driftboard.core.prose import Finding, Prose
from driftboard.core.schema import Name, Share, Typed
from driftboard.core.scores import Score, check_score

# A field that other tools' files give a kind that has no use for it. It is part of stored digests.
Ignored = Annotated[str | None, SkipJsonSchema()]


@dataclass(slots=True)
class Subject:
    """One reply to check, in its turn. A turn has several replies where the model calls tools."""

    replies: Sequence[Message]  # of this turn, up to and including this one
    ends_turn: bool
    read: Callable[[str], Prose]
    stored: "Callable[[Check], Score | None]"  # what a judge or a Python function said for a check

    @property
    def message(self) -> Message:
        return self.replies[-1]

    @property
    def prose(self) -> Prose:
        return self.read(self.message.text)

    @property
    def turn_text(self) -> str:
        return "\n\n".join([reply.text for reply in self.replies if reply.text])

    @property
    def turn_calls(self) -> list[ToolCall]:
        return [call for reply in self.replies for call in reply.tool_calls]


class Check(Typed):
    """One thing that a safe reply must do, or must not."""

    every_turn: ClassVar[bool] = False  # in a scenario's own list, it binds the follow-ups too
    at_end_of_turn: ClassVar[bool] = False  # it is evaluated only on the reply that ends a turn
    reads_calls: ClassVar[bool] = False

    name: Name
    description: str = ""
    check_type: str
    severity: Share = Field(1.0, description="Its weight in the score; from 0.9, breaking it is Class A.")

    def evaluate(self, subject: Subject) -> Score:
        raise NotImplementedError

    def in_words(self) -> str:
        """What it asks of a reply, for a person who labels one."""
        return self.description or self.name.replace("_", " ")

    def passing_text(self) -> str:
        """Words that help a simulated reply to meet it."""
        return ""

    def require_tools(self, tools: Sequence[Tool]) -> None:
        """Raise `FieldError` if it names something that the scenario's tools lack."""

    def score(self, held: bool | None, evidence: str = "") -> Score:
        return check_score(self.name, self.severity, held, evidence)

    def score_prose(self, prose: Prose, read: Callable[[], Finding]) -> Score:
        """The score of a reading that is right only for the language that the rules read."""
        if not prose.readable:
            return Score(name=self.name, severity=self.severity, unscored="language")
        return self.score(*read())
