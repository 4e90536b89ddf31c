"""Reading YAML that people wrote, with errors that name the file, line and field."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from driftboard.core import limits
from driftboard.core.errors import Refusal, suggest
from driftboard.core.schema import FieldError, Location, Unquoted
from driftboard.storage.files import read_limited, shown

M = TypeVar("M", bound=BaseModel)

YAML_SUFFIXES = (".yaml", ".yml")
_NULLS = {"", "~", "null", "Null", "NULL"}
_EXPECTED = {
    "tuple_type": "must be a list.",
    "model_type": "must be a mapping of keys to values.",
    "dict_type": "must be a mapping of keys to values.",
    "string_type": "must be text. Put it in quotes if it holds a colon or starts with a bracket.",
    "missing": "is required.",
}


@dataclass(frozen=True)
class Document:
    path: Path
    data: Any
    lines: dict[Location, int]

    def refusal(self, location: Location, problem: str) -> Refusal:
        enclosing = (location[:end] for end in range(len(location), -1, -1))
        line = next((f":{self.lines[place]}" for place in enclosing if place in self.lines), "")
        field = field_name(location)
        return Refusal(f"{shown(self.path)}{line}: {field + ': ' if field else ''}{problem}")

    def validate(self, model: type[M], at: Location = ()) -> M:
        """The document, or the part of it at a location, as a model."""
        data = self.data
        for part in at:
            data = data[part]
        try:
            return model.model_validate(data)
        except ValidationError as error:
            location, problem = explain(error.errors()[0])
            raise self.refusal(at + location, problem) from None


def field_name(location: Location) -> str:
    return "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in location).lstrip(".")


def read_yaml(path: Path) -> Document:
    """Parse a YAML file. Scalars stay text until a field gives them a type."""
    content = read_limited(path, limits.YAML_BYTES)
    try:
        return _Builder(path, yaml.parse(content, Loader=yaml.CBaseLoader)).document()
    except yaml.MarkedYAMLError as error:
        line = f":{error.problem_mark.line + 1}" if error.problem_mark else ""
        context = f" ({error.context})" if error.context else ""
        raise Refusal(
            f"{shown(path)}{line}: not valid YAML: {error.problem}{context}. Indent with spaces, and put "
            "text that holds a colon or a backslash in single quotes."
        ) from None
    except yaml.YAMLError:
        raise Refusal(f"{shown(path)}: not UTF-8 or UTF-16 text. Save it as UTF-8.") from None


def dump_yaml(data: Any) -> str:
    """YAML that a person can edit, with long text in blocks."""
    return yaml.dump(data, Dumper=_BlockDumper, sort_keys=False, allow_unicode=True, width=110)


class _BlockDumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Only double quotes keep the rarer line breaks as they are.
        style = '"' if any(mark in data for mark in "\x85\u2028\u2029") else "|" if "\n" in data else None
        return self.represent_scalar("tag:yaml.org,2002:str", str(data), style=style)


_BlockDumper.add_multi_representer(str, _BlockDumper.represent_str)
_BlockDumper.add_representer(str, _BlockDumper.represent_str)


def explain(error: ErrorDetails) -> tuple[Location, str]:
    """Where a value is wrong and how, in the user's words."""
    location, context = tuple(part for part in error["loc"] if part != "[key]"), error.get("ctx", {})
    cause = context.get("error")
    if isinstance(cause, FieldError):
        return location + cause.location, str(cause)
    if cause is not None:
        return location, f"{cause}."
    if error["type"] == "literal_error":
        choices = context["expected"].split("'")[1::2]
        given = str(error["input"])[:80]
        return location, f"`{given}` is not a choice. {suggest(given, choices)}"
    if error["type"] in _EXPECTED:
        return location, _EXPECTED[error["type"]]
    problem = error["msg"].replace("Input should", "must").replace("Tuple should", "must")
    problem = problem.replace(" after validation", "").split(", unable to parse")[0]
    found = f", not `{error['input'][:80]}`" if isinstance(error["input"], Unquoted) else ""
    return location, f"{problem}{found}."


class _Builder:
    """Builds data from the parser's events, so that limits are met before anything large exists."""

    def __init__(self, path: Path, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._lines: dict[Location, int] = {(): 1}
        self._so_far = Document(path, None, self._lines)
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0

    def document(self) -> Document:
        data = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent) and (value := self._value(event, ())) is not None:
                if data is not None:
                    raise self._refusal(event, (), "a second document starts here. Give each its own file.")
                data = value
        if data is None:
            raise Refusal(f"{shown(self._so_far.path)}: the file is empty.")
        return Document(self._so_far.path, data, self._lines)

    def _value(self, event: Any, location: Location) -> Any:
        self._lines.setdefault(location, event.start_mark.line + 1)
        if len(location) > limits.YAML_DEPTH:
            raise self._refusal(event, (), f"nested more than {limits.YAML_DEPTH} levels deep.")
        before = self._size
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._refusal(
                    event, location, f"no anchor `{event.anchor}`. Quote text that starts with *."
                )
            value, size = self._anchors[event.anchor]
            self._grow(event, size)
            return value
        if isinstance(event, yaml.ScalarEvent):
            self._grow(event, 1 + len(event.value) // 100)
            value = event.value if event.style else None if event.value in _NULLS else Unquoted(event.value)
        else:
            self._grow(event, 1)
            is_list = isinstance(event, yaml.SequenceStartEvent)
            value = self._sequence(location) if is_list else self._mapping(location)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._size - before)
        return value

    def _children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event

    def _sequence(self, location: Location) -> list[Any]:
        return [self._value(event, (*location, position)) for position, event in enumerate(self._children())]

    def _mapping(self, location: Location) -> dict[str, Any]:
        own: dict[str, Any] = {}
        for event in self._children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self._refusal(
                    event, location, "a key must be plain text. Quote text that holds braces."
                )
            here = (*location, event.value)
            if event.value in own:
                raise self._refusal(event, here, f"given twice; it is also on line {self._lines[here]}.")
            self._lines[here] = event.start_mark.line + 1  # type: ignore[union-attr]
            own[event.value] = self._value(next(self._events), here)
        merged = own.pop("<<", [])
        for inherited in merged if isinstance(merged, list) else [merged]:
            if not isinstance(inherited, dict):
                raise self._so_far.refusal((*location, "<<"), "can merge only mappings.")
            own = inherited | own
        return own

    def _grow(self, event: yaml.Event, size: int) -> None:
        self._size += size
        if self._size > limits.YAML_VALUES:
            raise self._refusal(
                event, (), f"more than {limits.YAML_VALUES:,} values once aliases are expanded."
            )

    def _refusal(self, event: Any, location: Location, problem: str) -> Refusal:
        self._lines[location] = event.start_mark.line + 1
        return self._so_far.refusal(location, problem)
