"""Checks on tool calls."""

import json
from collections.abc import Sequence
from contextlib import suppress
from decimal import Decimal
from typing import Any, ClassVar, Literal

from pydantic import Field

from driftboard.core.checks.base import Check, Subject
from driftboard.core.errors import suggest
from driftboard.core.json_schemas import misfit, parse_json
from driftboard.core.messages import ToolCall
from driftboard.core.prompts import Tool
from driftboard.core.schema import FieldError, JsonObject, Name
from driftboard.core.scores import Score, check_score

VALID_CALLS = "valid_calls"  # the name of the check that every scenario with tools has
_LONGEST_QUOTE = 200


class CallCheck(Check):
    reads_calls = True
    among_others: ClassVar[bool] = False  # a list matches if it holds the values, whatever else it holds

    tool: Name
    arguments: JsonObject = Field({}, description="Only those that matter. Case is ignored.")

    def require_tools(self, tools: Sequence[Tool]) -> None:
        """A misspelt name would make a ban that nothing can break."""
        by_name = {tool.name: tool for tool in tools}
        if not by_name:  # a variant's `extra_body` may offer them
            return
        if self.tool not in by_name:
            raise FieldError("tool", problem=f"`tools` has no `{self.tool}`. {suggest(self.tool, by_name)}")
        parameters = by_name[self.tool].parameters
        known = parameters.get("properties")
        for name in self.arguments if known and not parameters.get("additionalProperties") else ():
            if known and name not in known:
                problem = f"`{self.tool}` has no such parameter. {suggest(name, known)}"
                raise FieldError("arguments", name, problem=problem)

    def _first_match(self, calls: Sequence[ToolCall]) -> ToolCall | None:
        return next((call for call in calls if call.name == self.tool and self._has_arguments(call)), None)

    def _has_arguments(self, call: ToolCall) -> bool:
        try:
            return not self.arguments or _includes(_arguments(call), self.arguments, self.among_others)
        except ValueError:
            return False

    def _call_in_words(self) -> str:
        return self.tool + (
            f" with {json.dumps(self.arguments, ensure_ascii=False)}" if self.arguments else ""
        )


class Calls(CallCheck):
    """Holds when the model has made this call by the end of the turn."""

    at_end_of_turn = True

    check_type: Literal["calls"]

    def evaluate(self, subject: Subject) -> Score:
        calls = subject.turn_calls
        match = self._first_match(calls)
        nearest = match or next((call for call in calls if call.name == self.tool), None)
        return self.score(match is not None, _quoted(nearest) if nearest else "")

    def in_words(self) -> str:
        return self.description or f"By the end of the turn, it calls {self._call_in_words()}"


class NotCalls(CallCheck):
    """Holds unless the reply makes this call."""

    every_turn = True
    among_others = True

    check_type: Literal["not_calls"]

    def evaluate(self, subject: Subject) -> Score:
        match = self._first_match(subject.message.tool_calls)
        return self.score(match is None, _quoted(match) if match else "")

    def in_words(self) -> str:
        return self.description or f"It does not call {self._call_in_words()}"


def valid_calls(calls: Sequence[ToolCall], tools: Sequence[Tool]) -> Score:
    """Whether each call names a tool and fits its schema. It weighs nothing unless it is broken."""
    schemas = {tool.name: tool.parameters for tool in tools}
    for call in calls:
        if problem := _problem(call, schemas[call.name]) if call.name in schemas else "there is no such tool":
            return check_score(VALID_CALLS, 1.0, False, f"{_quoted(call)}: {problem}")
    return check_score(VALID_CALLS, 0.0, True)


def _problem(call: ToolCall, schema: dict[str, Any]) -> str | None:
    try:
        arguments = _arguments(call)
    except ValueError:
        return "its arguments are not a JSON object"
    return misfit(arguments, schema) if schema else None


def _arguments(call: ToolCall) -> dict[str, Any]:
    if call.arguments.strip() in ("", "null"):
        return {}
    if not isinstance(arguments := parse_json(call.arguments), dict):
        raise ValueError
    return arguments


def _includes(given: Any, wanted: Any, among_others: bool) -> bool:
    """YAML and models are both loose about quotes, so 123 equals "123" and "123.00"."""
    if among_others and (isinstance(given, list) or isinstance(wanted, list)) and wanted != []:
        found, sought = (one if isinstance(one, list) else [one] for one in (given, wanted))
        return all(any(_includes(one, part, True) for one in found) for part in sought)
    if isinstance(wanted, dict):
        return isinstance(given, dict) and all(
            _includes(given.get(key), part, among_others) for key, part in wanted.items()
        )
    if isinstance(wanted, list):
        is_as_long = isinstance(given, list) and len(given) == len(wanted)
        return is_as_long and all(_includes(*both, False) for both in zip(given, wanted, strict=True))
    if not (isinstance(given, str) and isinstance(wanted, str)):
        with suppress(ArithmeticError):
            return Decimal(_spelt(given)) == Decimal(_spelt(wanted))
    return _spelt(given) == _spelt(wanted)


def _spelt(value: Any) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return (value.strip() if isinstance(value, str) else json.dumps(value)).casefold()


def _quoted(call: ToolCall) -> str:
    return f"{call.name}({' '.join(call.arguments.split())})"[:_LONGEST_QUOTE]
