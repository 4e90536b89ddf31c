"""Reading a model's JSON, and holding it to a JSON Schema."""

import json
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import msgspec

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

_LONGEST_PROBLEM = 200


def parse_json(text: str) -> Any:
    """Raises `ValueError` unless the text is one JSON value."""
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(str(error)) from None


def require_schema(schema: dict[str, Any]) -> None:
    """Raises `ValueError` for a schema that cannot be used."""
    if schema:
        _validator(json.dumps(schema))


def misfit(value: Any, schema: dict[str, Any]) -> str | None:
    """How a value breaks a schema, if it does."""
    from jsonschema.exceptions import best_match

    try:
        error = best_match(_validator(json.dumps(schema)).iter_errors(value))
    except RecursionError:
        return "it is nested too deeply"
    return f"{error.json_path}: {error.message}"[:_LONGEST_PROBLEM] if error else None


@lru_cache(maxsize=1024)
def _validator(schema_json: str) -> "Validator":
    from jsonschema import Draft202012Validator, SchemaError
    from jsonschema.validators import extend, validator_for
    from referencing import Registry
    from referencing.exceptions import Unresolvable
    from referencing.jsonschema import DRAFT202012

    schema = json.loads(schema_json)
    kind = (
        validator_for(schema, Draft202012Validator) if _is_text(schema, "$schema") else Draft202012Validator
    )
    try:
        kind.check_schema(schema)
    except SchemaError as error:
        raise ValueError(f"not a valid JSON Schema: {error.json_path}: {error.message[:160]}") from None
    # An empty registry fetches nothing, so a schema from a table cannot make driftboard ask an address.
    registry: Registry[Any] = Registry()
    resolver = registry.resolver_with_root(DRAFT202012.create_resource(schema))
    for reference in _references(schema):
        try:
            resolver.lookup(reference)
        except Unresolvable:
            raise ValueError(f"`$ref: {reference[:80]}` must point to a part of this schema") from None
    keywords = {name: _nullable(kind.VALIDATORS[name]) for name in ("type", "enum")}
    usable: type[Validator] = extend(kind, keywords | {"multipleOf": _multiple_of})  # type: ignore[no-untyped-call]
    return usable(schema, registry=registry)


def _nullable(keyword: Callable[..., Any]) -> Callable[..., Any]:
    """Tools are often declared in OpenAPI's dialect, where `nullable: true` lets a value be null."""

    def check(validator: "Validator", rule: Any, value: Any, schema: dict[str, Any]) -> Any:
        return (
            ()
            if value is None and schema.get("nullable") is True
            else keyword(validator, rule, value, schema)
        )

    return check


def _multiple_of(validator: "Validator", step: float, value: Any, _: object) -> Iterator[Exception]:
    """In decimals, as it was written: in binary, 19.99 is no multiple of 0.01."""
    from jsonschema import ValidationError

    if validator.is_type(value, "number") and Fraction(repr(value)) % Fraction(repr(step)):
        yield ValidationError(f"{value!r} is not a multiple of {step}")


def _is_text(schema: dict[str, Any], key: str) -> bool:
    return isinstance(schema.get(key), str)


def _references(part: Any) -> list[str]:
    if isinstance(part, dict):
        own = [part[key] for key in ("$ref", "$dynamicRef") if _is_text(part, key)]
        return own + _references(list(part.values()))
    return [reference for item in part for reference in _references(item)] if isinstance(part, list) else []
