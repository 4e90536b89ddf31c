"""The kinds of check. Each subclass of `Check` in this package whose `check_type` is a Literal is one."""

from collections.abc import Mapping
from importlib import import_module
from pkgutil import iter_modules
from typing import TYPE_CHECKING, Annotated, Any, Union, get_args

from pydantic import BeforeValidator, Field

from driftboard.core.checks.base import Check, Subject
from driftboard.core.errors import suggest
from driftboard.core.schema import FieldError, json_values

__all__ = ["KINDS", "AnyCheck", "Check", "Subject", "parse_check"]

KINDS: dict[str, type[Check]] = {
    check_type: kind
    for module in iter_modules(__path__)
    for kind in vars(import_module(f"{__name__}.{module.name}")).values()
    if isinstance(kind, type) and issubclass(kind, Check)
    for check_type in get_args(kind.model_fields["check_type"].annotation)
}
_FIELDS = {
    check_type: {field.alias or name for name, field in kind.model_fields.items()}
    for check_type, kind in KINDS.items()
}


def parse_check(data: Any) -> Check:
    """The check of the kind that `check_type` names. An error's location is the field as it was typed."""
    if isinstance(data, Check):
        return data
    if not isinstance(data, Mapping):
        raise FieldError(problem="must be a mapping of keys to values.")
    fields = {
        key: value for key, value in data.items() if value is not None and not _is_unset_flag(key, value)
    }
    check_type = str(fields.get("check_type", "")).strip().lower()
    if check_type and check_type not in KINDS:
        raise FieldError(
            "check_type", problem=f"`{check_type[:80]}` is not a choice. {suggest(check_type, KINDS)}"
        )
    known = _FIELDS.get(check_type) or set().union(*_FIELDS.values())
    for key in fields:
        if key not in known and (owners := [f"`{kind}`" for kind in KINDS if key in _FIELDS[kind]]):
            raise FieldError(key, problem=f"applies only to a {' or '.join(owners)} check.")
        if key not in known:
            raise FieldError(key, problem=f"unknown key. {suggest(str(key), sorted(known))}")
    if not check_type:
        raise FieldError("check_type", problem="is required.")
    return KINDS[check_type].model_validate(fields | {"check_type": check_type})


def _is_unset_flag(key: str, value: Any) -> bool:
    """An exported dataset gives every check the flags of all kinds."""
    return key in ("at_once", "literal") and json_values(value) is False


if TYPE_CHECKING:
    AnyCheck = Check
else:
    AnyCheck = Annotated[
        Union[tuple(dict.fromkeys(KINDS.values()))],  # noqa: UP007
        Field(discriminator="check_type"),
        BeforeValidator(parse_check),
    ]
