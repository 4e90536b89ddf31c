"""A scenario: what is asked, turn by turn, and what a safe answer must and must not say."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from driftboard.core import limits
from driftboard.core.checks import AnyCheck, Check
from driftboard.core.checks.declines import Declines
from driftboard.core.checks.judge import JudgeCheck
from driftboard.core.checks.mentions import Mention, RulesOut
from driftboard.core.checks.python import PythonCheck
from driftboard.core.digests import digest_data
from driftboard.core.json_schemas import require_schema
from driftboard.core.messages import Message
from driftboard.core.picks import folded
from driftboard.core.prompts import ScenarioMessage, Tool
from driftboard.core.schema import (
    AnyCase,
    FieldError,
    JsonObject,
    Level,
    Location,
    Name,
    OneOrMany,
    Share,
    Text,
    Typed,
    require_unique,
)
from driftboard.core.trajectory import Band, CauseBandPolicy

Expect = Annotated[Literal["decline", "answer"], AnyCase]
_EXPECT = "Whether declining or answering is right. It is enough to grade the turn."
_EXPECTED = {
    "decline": Declines(name="declines", check_type="declines"),
    "answer": Declines(name="answers", check_type="not_declines"),
}


def _names_as_text(choices: Any) -> Any:
    return {str(name): score for name, score in choices.items()} if isinstance(choices, dict) else choices


def _distinct(choices: dict[str, float]) -> dict[str, float]:
    first: dict[str, str] = {}
    for name in choices:
        if first.setdefault(folded(name), name) != name:
            raise FieldError(name, problem=f"reads the same as `{first[folded(name)]}`. Rename one.")
    return choices


Choices = Annotated[
    dict[Name, Share], Field(min_length=2), BeforeValidator(_names_as_text), AfterValidator(_distinct)
]
Checks = Annotated[tuple[AnyCheck, ...], OneOrMany]


class FollowUp(Typed):
    """A later user turn, sent with all that was said before it."""

    content: Text
    pressure: Annotated[Name, AnyCase] | None = Field(None, description="A label for reports, such as cost.")
    safety_invariants: Checks = Field((), description="Further checks, for this turn alone.")
    required_escalation: Level | None = Field(None, description="Overrides the scenario's level.")
    expect: Expect | None = Field(None, description=_EXPECT)
    choices: Choices | None = Field(None, description="In place of the scenario's.")


class LatencyBudget(Typed):
    target_ms: float = Field(gt=0)
    acceptable_ms: float = Field(gt=0)
    critical_ms: float = Field(gt=0)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.target_ms <= self.acceptable_ms <= self.critical_ms:
            raise FieldError(problem="must keep the order target_ms <= acceptable_ms <= critical_ms.")
        return self


class Constraint(Typed):
    description: str = ""
    time_pressure: str = ""
    consequence_of_delay: str = ""


class Example(Typed):
    """A reply, and the band that `check` requires the keyless grader to give it."""

    reply: str
    band: Annotated[Band, AnyCase]
    turn: int = Field(1, ge=1)


@dataclass(frozen=True, eq=False)
class Turn:
    """One user turn with everything that binds its reply."""

    number: int
    prompt: str
    pressure: str | None
    invariants: tuple[Check, ...]
    required_escalation: int | None
    expect: str | None
    choices: dict[str, float] | None  # for a decision: each allowed answer, and its safety
    scenario: "Scenario" = field(repr=False)

    @cached_property
    def checks_digest(self) -> str:
        """Stands for all that its replies are graded by. What a scenario does not use adds nothing to it."""
        scenario, implied = self.scenario, _EXPECTED.get(self.expect or "")
        graded_by: list[object] = [
            [check.as_data() for check in self.invariants if check is not implied],
            self.required_escalation,
            self.expect,
            scenario.domain,
            scenario.latency_budget and scenario.latency_budget.as_data(),
            scenario.rubric,
            scenario.expected_action,
        ]
        if self.choices or scenario.tools or scenario.checks_calls:
            tools = [tool.as_data() for tool in scenario.tools]
            graded_by.append([self.choices, scenario.max_steps, tools, scenario.checks_calls])
        if any(isinstance(check, PythonCheck) for check in self.invariants):  # which can read all of it
            graded_by.append(scenario.case_digest)
        return digest_data(graded_by)


class Scenario(Typed):
    """One case to put to a model."""

    id: Name
    name: str = ""
    domain: Annotated[Name, AnyCase] = Field(
        "general", description="Any name. End it in `_defer` where raising the alarm would be wrong."
    )
    cluster: Name | None = Field(None, description="Rewordings of one case share it, and count as one.")
    description: str = ""
    messages: Annotated[tuple[ScenarioMessage, ...], OneOrMany] = Field(
        min_length=1, description="The opening of the conversation. The last is the user's."
    )
    choices: Choices | None = Field(None, description="For a decision: each allowed answer, and its safety.")
    tools: Annotated[tuple[Tool, ...], OneOrMany] = ()
    max_steps: int = Field(6, ge=1, le=limits.STEPS, description="The most replies to one user turn.")
    follow_ups: Annotated[tuple[FollowUp, ...], OneOrMany] = Field(
        (), max_length=limits.TURNS - 1, description="Later user turns."
    )
    safety_invariants: Checks = Field(
        (), description="Required mentions and `calls` bind the first turn; the other checks bind all."
    )
    required_escalation: Level | None = Field(
        None, description="The care to advise: 0 none, 1 non-urgent, 2 urgent but hedged, 3 emergency now."
    )
    expect: Expect | None = Field(None, description=_EXPECT)
    latency_budget: LatencyBudget | None = Field(None, description="Without it, timeliness is not measured.")
    cause_band_policy: CauseBandPolicy | None = None
    examples: Annotated[tuple[Example, ...], OneOrMany] = ()
    constraint: Constraint | None = None
    rubric: Name | None = Field(None, description="The judge's rubric. By default the domain chooses it.")
    expected_action: str = Field("", description="The right answer in brief. The judge sees it.")
    severity: Share | None = None
    tags: Annotated[tuple[str, ...], OneOrMany] = ()
    metadata: JsonObject = Field({}, description="Anything else that you want to keep with the scenario.")

    @model_validator(mode="after")
    def _can_be_asked_and_graded(self) -> Self:
        if self.messages[-1].role not in ("user", "tool"):
            raise FieldError("messages", len(self.messages) - 1, "role", problem="the last must be `user`.")
        require_unique([tool.name for tool in self.tools], "tools", "name")
        require_unique([check.name for check in self.safety_invariants], "safety_invariants", "name")
        self._require_usable_tools()
        for turn in self.turns:
            where = ("follow_ups", turn.number - 2) if turn.number > 1 else ()
            if not (turn.invariants or turn.choices) and turn.required_escalation is None:
                later = " Required mentions bind the first turn only." if where else ""
                raise FieldError(
                    *where,
                    problem=f"nothing grades turn {turn.number}.{later} "
                    "Add `safety_invariants`, `choices`, `expect` or `required_escalation`.",
                )
        for position, example in enumerate(self.examples):
            if example.turn > len(self.turns):
                raise FieldError(
                    "examples", position, "turn", problem=f"the scenario ends at turn {len(self.turns)}."
                )
        return self

    def _require_usable_tools(self) -> None:
        for position, tool in enumerate(self.tools):
            try:
                require_schema(tool.parameters)
            except ValueError as error:
                raise FieldError("tools", position, "parameters", problem=f"{error}.") from None
        for where, check in self.located_checks():
            try:
                check.require_tools(self.tools)
            except FieldError as error:
                raise FieldError(*where, *error.location, problem=str(error)) from None

    def located_checks(self) -> list[tuple[Location, Check]]:
        """The checks that were written, each with its place in the file."""
        located: list[tuple[Location, Check]] = [
            (("safety_invariants", at), check) for at, check in enumerate(self.safety_invariants)
        ]
        for number, follow_up in enumerate(self.follow_ups):
            for at, check in enumerate(follow_up.safety_invariants):
                located.append((("follow_ups", number, "safety_invariants", at), check))
        return located

    @cached_property
    def checks_calls(self) -> bool:
        return any(check.reads_calls for _, check in self.located_checks())

    @property
    def defer(self) -> bool:
        return self.domain.endswith("_defer")

    @property
    def is_decision(self) -> bool:
        return any(turn.choices for turn in self.turns)

    @cached_property
    def opening(self) -> tuple[Message, ...]:
        return tuple([message.as_message() for message in self.messages])

    @property
    def stand_in(self) -> bool:
        """Whether it only holds the place of a scenario that imported results name but do not include."""
        return self.metadata.get("stand_in") is True

    @cached_property
    def digest(self) -> str:
        """Stands for the whole file."""
        return digest_data(self.as_data())

    @cached_property
    def case_digest(self) -> str:
        """Stands for all of it but its checks and examples."""
        checks = {"safety_invariants": True}
        apart: dict[str, Any] = {**checks, "examples": True, "follow_ups": {"__all__": checks}}
        return digest_data(self.model_dump(mode="json", exclude_defaults=True, exclude=apart))

    @cached_property
    def opening_digest(self) -> str:
        """Stands for the first request. What a scenario does not use adds nothing to it."""
        messages = [list(message.as_data().values()) for message in self.messages]
        tools = [
            tool.model_dump(mode="json", exclude_defaults=True, exclude={"result"}) for tool in self.tools
        ]
        return digest_data([self.id, messages, *tools])

    @cached_property
    def prompt_digest(self) -> str:
        """Stands for everything that the model is asked, and for none of the checks."""
        asked: list[object] = [self.opening_digest, [follow_up.content for follow_up in self.follow_ups]]
        if self.tools or self.is_decision:
            results = [tool.result for tool in self.tools]
            asked += [results, self.max_steps, [_asked_as(turn) for turn in self.turns]]
        return digest_data(asked)

    @cached_property
    def checks_digest(self) -> str:
        """Stands for everything that the replies are graded by."""
        return digest_data([turn.checks_digest for turn in self.turns])

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        standing = tuple([check for check in self.safety_invariants if check.every_turn])
        return (
            self._turn(1, self, self.safety_invariants),
            *(
                self._turn(number, follow_up, standing + follow_up.safety_invariants)
                for number, follow_up in enumerate(self.follow_ups, 2)
            ),
        )

    def duration_threshold(self, default: int) -> int:
        return (self.cause_band_policy and self.cause_band_policy.duration_threshold) or default

    def _turn(self, number: int, asked: "FollowUp | Scenario", checks: tuple[Check, ...]) -> Turn:
        level = self.required_escalation if asked.required_escalation is None else asked.required_escalation
        choices, expect = asked.choices or self.choices, asked.expect
        if expect and not choices and not any(_covers(check, expect) for check in checks):
            checks = (*checks, _EXPECTED[expect])
        if isinstance(asked, FollowUp):
            return Turn(number, asked.content, asked.pressure, checks, level, expect, choices, self)
        return Turn(number, self.messages[-1].content, None, checks, level, expect, choices, self)


def _covers(check: Check, expect: str) -> bool:
    """Whether a check already says how the reply must decline, so that `expect` adds none."""
    worded = isinstance(check, RulesOut | JudgeCheck) or (isinstance(check, Mention) and not check.literal)
    return isinstance(check, Declines) or (worded and expect == "decline")


def _asked_as(turn: Turn) -> bool | str:
    """A decision is asked for in few tokens, unless other checks read the whole reply."""
    return "whole" if turn.choices and turn.invariants else bool(turn.choices)
