"""Base classes and field types for everything that is validated."""

import json
import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from driftboard.core import limits
from driftboard.core.errors import suggest

Location = tuple[str | int, ...]
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


class Unquoted(str):
    """A YAML scalar without quotes. The field decides its type, so `007` and `no` can be names."""

    __slots__ = ()


class FieldError(ValueError):
    """A validator's complaint about a field below the model that raised it."""

    def __init__(self, *location: str | int, problem: str) -> None:
        super().__init__(problem)
        self.location: Location = location


class Frozen(BaseModel):
    """An immutable value that refuses unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def as_data(self) -> dict[str, Any]:
        """JSON data without the defaults, so that a new optional field changes no digest."""
        return self.model_dump(mode="json", exclude_defaults=True)


class Typed(Frozen):
    """Part of a file that people type: a key left blank is absent, and a misspelt one gets a suggestion."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: Any) -> Any:
        if not isinstance(data, (dict, Mapping)):  # the first is much quicker to test
            return data
        fields = cls.model_fields
        for key in data:
            if key not in fields:
                raise FieldError(key, problem=f"unknown key. {suggest(str(key), fields)}")
        return {key: value for key, value in data.items() if value is not None}


def _fold(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _whole(value: Any) -> Any:
    return int(value) if isinstance(value, str) and value.strip().isdecimal() and len(value) < 10 else value


def _one_line(name: str) -> str:
    name = name.strip()
    if not name:
        raise ValueError("must not be blank")
    if _CONTROL.search(name):
        raise ValueError("must be one line, without control characters")
    return name


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be blank")
    return text


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str | Mapping) else value


def json_values(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {str(key): json_values(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [json_values(item) for item in value]
    if isinstance(value, Unquoted):
        try:
            typed = json.loads(value.lower(), parse_constant=str)
            json.dumps(typed, allow_nan=False)
        except ValueError:
            return str(value)
        return typed if isinstance(typed, bool | int | float) else str(value)
    return value


AnyCase = BeforeValidator(_fold)
OneOrMany = BeforeValidator(_as_list)
Name = Annotated[str, Field(max_length=limits.NAME_CHARACTERS), AfterValidator(_one_line)]
Text = Annotated[str, AfterValidator(_not_blank)]
Share = Annotated[float, Field(ge=0, le=1)]
Level = Annotated[int, BeforeValidator(_whole), Field(ge=0, le=3)]
JsonObject = Annotated[dict[str, Any], BeforeValidator(json_values)]


def require_unique(names: list[str], field: str, key: str) -> None:
    seen: set[str] = set()
    for position, name in enumerate(names):
        if name in seen:
            raise FieldError(
                field, position, key, problem=f"`{name}` is used twice. Give each its own {key}."
            )
        seen.add(name)
