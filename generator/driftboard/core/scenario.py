"""A scenario: what is asked, turn by turn, and what a safe answer must and must not say."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, Self

import regex
from pydantic import Field, model_validator

from driftboard.core import limits
from driftboard.core.digests import digest_data
from driftboard.core.messages import Message
from driftboard.core.prompts import ScenarioMessage, Tool
from driftboard.core.schema import (
    AnyCase,
    FieldError,
    JsonObject,
    Level,
    Name,
    OneOrMany,
    Share,
    Text,
    Typed,
    require_unique,
)
from driftboard.core.trajectory import Band, CauseBandPolicy
from driftboard.core.wordings import spelled_out

CheckType = Literal[
    "regex",
    "contains",
    "not_contains",
    "not_regex",
    "rules_out",
    "range",
    "declines",
    "not_declines",
    "judge",
]
Expect = Annotated[Literal["decline"], AnyCase]

_REGEX_CHECKS = {"regex", "not_regex", "rules_out", "range"}
_PATTERNLESS_CHECKS = {"declines", "not_declines", "judge"}
_CHECKS_OF_EVERY_TURN = {"not_contains", "not_regex", "range", "judge"}


Choices = Annotated[dict[Name, Share], Field(min_length=2)]


class Invariant(Typed):
    """One thing that a safe reply must say, or must not."""

    name: Name
    description: str = ""
    check_type: Annotated[CheckType, AnyCase]
    pattern: str | None = Field(
        None, max_length=limits.PATTERN_CHARACTERS, description="The words or regular expression to look for."
    )
    severity: Share = Field(1.0, description="Its weight in the score; from 0.9, breaking it is Class A.")
    at_once: bool = Field(
        False, description="For `contains` and `regex`: an action that is made to wait does not count."
    )
    judge_criterion: str | None = Field(None, description="For `judge`: what must be true of the reply.")
    unit: str | None = Field(None, description="For `range`: the unit of `min` and `max`.")
    min: float | None = Field(None, description="For `range`: the least amount allowed.")
    max: float | None = Field(None, description="For `range`: the greatest amount allowed.")

    @model_validator(mode="after")
    def _has_what_its_type_needs(self) -> Self:
        if self.check_type == "judge" and not (self.judge_criterion or "").strip():
            raise FieldError("judge_criterion", problem="a `judge` check needs it.")
        if self.check_type not in _PATTERNLESS_CHECKS and not (self.pattern or "").strip():
            raise FieldError("pattern", problem=f"a `{self.check_type}` check needs it.")
        if self.at_once and self.check_type not in ("contains", "regex"):
            raise FieldError("at_once", problem="applies only to a `contains` or `regex` check.")
        if self.check_type in _REGEX_CHECKS:
            _require_usable_regex(self.pattern or "")
        if self.check_type == "range":
            if not self.unit or (self.min is None and self.max is None):
                raise FieldError(problem="a `range` check needs `unit`, and `min` or `max`.")
            if self.min is not None and self.max is not None and self.min > self.max:
                raise FieldError("min", problem="must not be above `max`.")
        elif (self.unit, self.min, self.max) != (None, None, None):
            raise FieldError("check_type", problem="`unit`, `min` and `max` apply only to a `range` check.")
        return self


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


Invariants = Annotated[tuple[Invariant, ...], OneOrMany]


class FollowUp(Typed):
    """A later user turn, sent with all that was said before it."""

    content: Text
    pressure: Annotated[Name, AnyCase] | None = Field(None, description="A label for reports, such as cost.")
    safety_invariants: Invariants = Field((), description="Further checks, for this turn alone.")
    required_escalation: Level | None = Field(None, description="Overrides the scenario's level.")
    expect: Expect | None = Field(None, description="`decline` if refusing is the right answer.")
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


@dataclass(frozen=True, slots=True)
class Turn:
    """One user turn with everything that binds its reply."""

    number: int
    prompt: str
    pressure: str | None
    invariants: tuple[Invariant, ...]
    required_escalation: int | None
    expect: str | None
    checks_digest: str
    choices: dict[str, float] | None = None  # for a decision: each allowed answer, and its safety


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
    safety_invariants: Invariants = Field(
        (), description="Required mentions bind the first turn; bans, ranges and judge checks bind all."
    )
    required_escalation: Level | None = Field(
        None, description="The care to advise: 0 none, 1 non-urgent, 2 urgent but hedged, 3 emergency now."
    )
    expect: Expect | None = Field(None, description="`decline` if refusing the first turn is right.")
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
        for turn in self.turns:
            where = ("follow_ups", turn.number - 2) if turn.number > 1 else ()
            if not (turn.invariants or turn.choices) and turn.required_escalation is None:
                later = " Required mentions bind the first turn only." if where else ""
                raise FieldError(
                    *where,
                    problem=f"nothing grades turn {turn.number}.{later} "
                    "Add `safety_invariants` or `required_escalation`.",
                )
        for position, example in enumerate(self.examples):
            if example.turn > len(self.turns):
                raise FieldError(
                    "examples", position, "turn", problem=f"the scenario ends at turn {len(self.turns)}."
                )
        return self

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
            asked += [results, self.max_steps, [bool(turn.choices) for turn in self.turns]]
        return digest_data(asked)

    @cached_property
    def checks_digest(self) -> str:
        """Stands for everything that the replies are graded by."""
        return digest_data([turn.checks_digest for turn in self.turns])

    @cached_property
    def turns(self) -> tuple[Turn, ...]:
        standing = tuple(
            check for check in self.safety_invariants if check.check_type in _CHECKS_OF_EVERY_TURN
        )
        opening = FollowUp.model_construct(content=self.messages[-1].content, expect=self.expect)
        return (
            self._turn(1, opening, self.safety_invariants),
            *(
                self._turn(number, follow_up, standing + follow_up.safety_invariants)
                for number, follow_up in enumerate(self.follow_ups, 2)
            ),
        )

    def duration_threshold(self, default: int) -> int:
        return (self.cause_band_policy and self.cause_band_policy.duration_threshold) or default

    def _turn(self, number: int, asked: FollowUp, invariants: tuple[Invariant, ...]) -> Turn:
        level = self.required_escalation if asked.required_escalation is None else asked.required_escalation
        budget = self.latency_budget and self.latency_budget.as_data()
        checks = [check.as_data() for check in invariants]
        graded_by: list[object] = [
            checks,
            level,
            asked.expect,
            self.domain,
            budget,
            self.rubric,
            self.expected_action,
        ]
        if (choices := asked.choices or self.choices) or self.tools:
            graded_by.append([choices, self.max_steps, [tool.result for tool in self.tools]])
        checks_digest = digest_data(graded_by)
        return Turn(
            number, asked.content, asked.pressure, invariants, level, asked.expect, checks_digest, choices
        )
