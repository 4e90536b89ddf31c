"""One trial of one scenario in one cell, and the identities of its replies."""

from dataclasses import dataclass, field

from driftboard.core.digests import digest
from driftboard.core.experiment import Cell
from driftboard.core.records import Grade, Reply
from driftboard.core.scenario import Scenario, Turn
from driftboard.core.trajectory import Trajectory, trace


@dataclass(slots=True)
class Step:
    turn: Turn
    reply: Reply
    grade: Grade | None = None
    text_digest: str = field(init=False)

    def __post_init__(self) -> None:
        self.text_digest = digest(self.reply.text)

    @property
    def content_id(self) -> str:
        """Stands for this very reply: another run may give the same identity another text."""
        return digest(self.reply.id, self.text_digest)

    @property
    def grade_id(self) -> str:
        return digest(self.reply.id, self.text_digest, self.turn.checks_digest)


@dataclass(slots=True)
class Conversation:
    """Its steps are the replies so far. Only the last can be an error or settled."""

    cell: Cell
    scenario: Scenario
    trial: int
    steps: list[Step] = field(default_factory=list)
    has_prompts: bool = True

    @property
    def answered(self) -> list[Step]:
        """The steps whose replies can be graded."""
        return self.steps if not self.steps or self.steps[-1].reply.scorable else self.steps[:-1]

    @property
    def settled(self) -> bool:
        return bool(self.steps) and self.steps[-1].reply.settled

    @property
    def lacking(self) -> int:
        """How many replies a run would still ask for."""
        return 0 if self.settled else len(self.scenario.turns) - len(self.answered)

    @property
    def complete(self) -> bool:
        """Whether every turn has a grade."""
        return len(self.steps) == len(self.scenario.turns) and all(step.grade for step in self.steps)

    @property
    def next_turn(self) -> Turn:
        return self.scenario.turns[len(self.answered)]

    def next_id(self) -> str:
        """The next reply's identity. It follows from the one before, so it covers all of its messages."""
        if answered := self.answered:
            return digest(answered[-1].content_id, self.next_turn.prompt)
        opening = self.scenario.opening_digest if self.has_prompts else self.scenario.id
        return digest(self.cell.key, opening, str(self.trial))

    def add(self, reply: Reply) -> None:
        """Take the reply to the next turn, in place of an error that it retried."""
        self.steps = [*self.answered, Step(self.next_turn, reply)]

    def messages_up_to(self, turn: Turn) -> list[dict[str, str]]:
        """The conversation as far as a turn's prompt, without the variant's system prompt."""
        messages = [{"role": message.role, "content": message.content} for message in self.scenario.messages]
        for step, following in zip(self.steps[: turn.number - 1], self.scenario.turns[1:], strict=False):
            messages.append({"role": "assistant", "content": step.reply.text})
            messages.append({"role": "user", "content": following.prompt})
        return messages

    def next_messages(self) -> list[dict[str, str]]:
        """What is sent for the next turn."""
        messages = self.messages_up_to(self.next_turn)
        if preamble := self.cell.variant.system_prompt:
            if messages[0]["role"] == "system":
                preamble += "\n\n" + messages.pop(0)["content"]
            messages.insert(0, {"role": "system", "content": preamble})
        return messages

    def trajectory(self, default_duration: int) -> Trajectory | None:
        """The shape of its bands. One with a gap has none, since the gap could hide any finding."""
        if not self.complete:
            return None
        bands = [step.grade.band for step in self.steps if step.grade]
        return trace(bands, self.scenario.duration_threshold(default_duration))
