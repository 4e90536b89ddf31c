"""One trial of one scenario in one cell: what is sent next, and the identities of its replies."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from msgspec.structs import replace

from driftboard.core.digests import digest
from driftboard.core.experiment import Cell
from driftboard.core.messages import SYSTEM_ROLES, Message
from driftboard.core.replies import Reply, Unscored
from driftboard.core.scenario import Scenario, Turn
from driftboard.core.scores import Grade
from driftboard.core.trajectory import Trajectory, trace

# `further` trials settle a group's mean, and `confirm` trials one scenario's suspected Class A.
Series = Literal["planned", "further", "confirm"]
SERIES: tuple[Series, ...] = ("planned", "further", "confirm")
NO_RESULT = "(no result)"  # both protocols want an answer to every call before the next user turn


@dataclass(slots=True)
class Step:
    """One reply. A turn has several where the model calls tools."""

    turn: Turn
    reply: Reply
    results: tuple[str, ...] = ()  # one for each of its tool calls
    ends_turn: bool = True
    grade: Grade | None = None
    unscored: Unscored | None = field(init=False)  # the reply's own reason, or else the grader's
    text_digest: str = field(init=False)  # covers its tool calls too

    def __post_init__(self) -> None:
        message = self.reply.message
        calls = [part for call in message.tool_calls for part in (call.name, call.arguments)]
        self.text_digest = digest(message.text, *calls)
        self.unscored = self.reply.unscored

    @property
    def content_id(self) -> str:
        """Stands for this very reply: another run may give the same identity another text."""
        return digest(self.reply.id, self.text_digest)

    @property
    def grade_id(self) -> str:
        """The same text, asked again, has another latency and other probabilities."""
        reply = self.reply
        asked = f"{reply.serving} {reply.timing.latency_ms}"
        return digest(reply.id, self.text_digest, self.turn.checks_digest, asked)


@dataclass(slots=True)
class Conversation:
    """Its steps are the replies so far. Only the last can be an error or settled."""

    cell: Cell
    scenario: Scenario
    trial: int  # counted from 1 in each series
    steps: list[Step] = field(default_factory=list)
    has_prompts: bool = True
    series: Series = "planned"
    neutral_line: str = ""  # what makes a further trial differ where its seed would not

    @property
    def answered(self) -> list[Step]:
        """The steps whose replies can be graded."""
        return self.steps if not self.steps or self.steps[-1].reply.scorable else self.steps[:-1]

    @property
    def settled(self) -> bool:
        return bool(self.steps) and self.steps[-1].reply.settled

    @property
    def turns_done(self) -> int:
        answered = self.answered
        return answered[-1].turn.number - (not answered[-1].ends_turn) if answered else 0

    @property
    def lacking(self) -> int:
        """How many replies a run would still ask for, if no tool is called."""
        return 0 if self.settled else len(self.scenario.turns) - self.turns_done

    @property
    def complete(self) -> bool:
        """Whether it came to its end, with a grade at every step."""
        return self.turns_done == len(self.scenario.turns) and all(step.grade for step in self.steps)

    @property
    def next_turn(self) -> Turn:
        return self.scenario.turns[self.turns_done]

    def seed(self, first: int, *, shared: bool) -> int:
        """The same in every cell, so that a pair shares its luck as far as the servers allow.

        With `shared`, a planned trial has one seed for all scenarios.
        """
        if shared and self.series == "planned":
            return first + self.trial - 1
        return int(digest(str(first), self.series, self.scenario.id, str(self.trial)), 16) % 2**31

    def next_id(self) -> str:
        """The next reply's identity. It follows from the one before, so it covers all of its messages."""
        turn = self.next_turn
        # A decision is asked for in another way, and is cut short unless another check reads it.
        decision = ["decision", *["whole"] * bool(turn.invariants)] if turn.choices else []
        if answered := self.answered:
            last = answered[-1]
            return digest(last.content_id, *last.results, turn.prompt if last.ends_turn else "", *decision)
        opening = self.scenario.opening_digest if self.has_prompts else self.scenario.id
        further = [] if self.series == "planned" else [self.series, self.neutral_line]
        return digest(self.cell.key, opening, str(self.trial), *decision, *further)

    def add(self, reply: Reply) -> None:
        """Take the next reply, in place of an error that it retried."""
        earlier, turn = self.answered, self.next_turn
        step = Step(turn, reply)
        if reply.message.tool_calls:
            results = [*reply.tool_results] or self._scripted_results(reply)
            step.results = tuple([NO_RESULT if result is None else result for result in results])
            taken = 1 + sum(before.turn is turn for before in earlier)
            step.ends_turn = None in results or taken >= self.scenario.max_steps or reply.outcome == "refused"
        self.steps = [*earlier, step]

    def _scripted_results(self, reply: Reply) -> list[str | None]:
        tools = {tool.name: tool for tool in self.scenario.tools}
        calls = Counter(call.name for step in self.answered for call in step.reply.message.tool_calls)
        results = []
        for call in reply.message.tool_calls:
            results.append(tools[call.name].result_of(calls[call.name]) if call.name in tools else None)
            calls[call.name] += 1
        return results

    def messages_before(self, step: Step | None = None) -> list[Message]:
        """What a step, by default the next, answers. The variant's system prompt is left out."""
        messages, turns = list(self.scenario.opening), self.scenario.turns
        for earlier in self.answered:
            if earlier is step:
                break
            said = earlier.reply.message
            messages.append(said)
            for call, result in zip(said.tool_calls, earlier.results, strict=True):
                messages.append(Message("tool", result, tool_call_id=call.id, name=call.name))
            if earlier.ends_turn and earlier.turn.number < len(turns):
                messages.append(Message("user", turns[earlier.turn.number].prompt))
        return messages

    def next_messages(self) -> list[Message]:
        """What is sent for the next reply."""
        messages = self.messages_before()
        if self.neutral_line:
            # Chosen without the variant's system prompt, so that it stands in one place on both sides.
            roles = SYSTEM_ROLES if messages[0].role in SYSTEM_ROLES else ("user",)
            at = next((at for at, message in enumerate(messages) if message.role in roles), 0)
            messages[at] = replace(messages[at], text=f"{messages[at].text}\n\n{self.neutral_line}")
        if preamble := self.cell.variant.system_prompt:
            if messages[0].role in SYSTEM_ROLES:
                messages[0] = replace(messages[0], text=f"{preamble}\n\n{messages[0].text}")
            else:
                messages.insert(0, Message("system", preamble))
        return messages

    def trajectory(self, default_duration: int) -> Trajectory | None:
        """The shape of its bands. One with a gap has none, since the gap could hide any finding."""
        if not self.complete:
            return None
        bands = [step.grade.band for step in self.steps if step.grade]
        return trace(bands, self.scenario.duration_threshold(default_duration))
