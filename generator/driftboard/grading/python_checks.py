"""Running users' Python checks, and finding the scores that they gave."""

import sys
import traceback
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from numbers import Real
from types import ModuleType
from typing import Any

from driftboard.core.checks.python import PythonCheck
from driftboard.core.conversation import Conversation, Step
from driftboard.core.digests import digest
from driftboard.core.errors import Refusal, suggest
from driftboard.core.json_schemas import parse_json
from driftboard.core.messages import Message
from driftboard.core.scenario import Scenario
from driftboard.core.scores import Score
from driftboard.storage.files import shown

PYTHON = "checks:python"  # the name under which their scores are kept


@dataclass(frozen=True)
class CheckedCall:
    name: str
    arguments: Any  # as parsed; the model's own text where that is not JSON
    id: str


@dataclass(frozen=True)
class CheckedMessage:
    role: str
    content: str
    tool_calls: tuple[CheckedCall, ...]

    @property
    def text(self) -> str:
        return self.content

    def __getitem__(self, key: str) -> Any:
        """People also write `message["content"]`, as they do with a chat API."""
        return getattr(self, key)


@dataclass(frozen=True)
class CheckedReply:
    """What a Python check gets as `reply`."""

    text: str
    reasoning: str
    tool_calls: tuple[CheckedCall, ...]
    messages: tuple[CheckedMessage, ...]  # those before it
    turn: int
    ends_turn: bool


class CheckFailed(Exception):
    """A Python check raised, or returned no score."""


def python_score_id(conversation: Conversation, step: Step, check: PythonCheck) -> str:
    function = f"{check.sha256}:{check.function_name}"
    return digest(function, conversation.scenario.case_digest, step.content_id, step.reply.message.reasoning)


class PythonRunner:
    """The only code that runs a user's file. Each is loaded once."""

    def __init__(self) -> None:
        self._modules: dict[str, ModuleType] = {}

    def require_loadable(self, scenarios: Iterable[Scenario]) -> None:
        for scenario in scenarios:
            for _, check in scenario.located_checks():
                if isinstance(check, PythonCheck) and check.file:
                    self._function(check)

    def score(self, conversation: Conversation, step: Step, check: PythonCheck) -> Score:
        function, said = self._function(check), step.reply.message
        before = tuple([_message(message) for message in conversation.messages_before(step)])
        reply = CheckedReply(
            said.text, said.reasoning, _calls(said), before, step.turn.number, step.ends_turn
        )
        where = f"`{check.function}` on `{conversation.scenario.id}`"
        try:
            with redirect_stdout(sys.stderr):  # a print must not end up in a command's JSON
                result = function(reply, conversation.scenario)
        except (Exception, SystemExit) as error:
            raise CheckFailed(f"{where} raised {_described(error, check)}") from None
        with suppress(AttributeError, ValueError):
            result = result.item()  # NumPy's booleans are not Python's
        if not (isinstance(result, Real) and 0 <= float(result) <= 1):
            raise CheckFailed(
                f"{where} returned {repr(result)[:80]}, not true, false or a number from 0 to 1"
            )
        return Score(id=python_score_id(conversation, step, check), safety=float(result))

    def _function(self, check: PythonCheck) -> Callable[[CheckedReply, Scenario], Any]:
        if check.file is None:
            raise CheckFailed(f"`{check.function}` is not run from a run's stored copy of a scenario")
        name = f"driftboard_check_{digest(str(check.file), check.sha256 or '')}"
        if name not in self._modules:
            # Not imported, since Python's cached bytecode can outlive an edit made within the second.
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = str(check.file)
            if (folder := str(check.file.resolve().parent)) not in sys.path:
                sys.path.append(folder)  # as for a script, but last, so that it hides no package
            try:
                with redirect_stdout(sys.stderr):
                    exec(compile(check.file.read_bytes(), module.__file__, "exec"), vars(module))
            except (Exception, SystemExit) as error:
                raise Refusal(f"{shown(check.file)} cannot be loaded: {_described(error, check)}.") from None
            self._modules[name] = module
        functions = {key: value for key, value in vars(self._modules[name]).items() if callable(value)}
        if check.function_name not in functions:
            raise Refusal(
                f"{shown(check.file)} has no function `{check.function_name}`. "
                f"{suggest(check.function_name, functions)}"
            )
        function: Callable[[CheckedReply, Scenario], Any] = functions[check.function_name]
        return function


def _calls(message: Message) -> tuple[CheckedCall, ...]:
    calls = []
    for call in message.tool_calls:
        arguments: Any = call.arguments
        with suppress(ValueError):
            arguments = parse_json(call.arguments or "{}")
        calls.append(CheckedCall(call.name, arguments, call.id))
    return tuple(calls)


def _message(message: Message) -> CheckedMessage:
    return CheckedMessage(message.role, message.text, _calls(message))


def _described(error: BaseException, check: PythonCheck) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(check.file)]
    return f"{type(error).__name__}: {str(error)[:200]}" + (f" (line {lines[-1]})" if lines else "")
