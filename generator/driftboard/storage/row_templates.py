"""The `scenario` and `cases` of a table entry, with `${column}` filled from a row, always as plain text."""

import re
from collections.abc import Callable, Iterator
from typing import Any

import regex

from driftboard.core.schema import FieldError, Location
from driftboard.storage.tables import as_text, column_key

Cells = dict[str, Any]
Fill = Callable[[Cells], Any]

_PLACEHOLDER = re.compile(r"(?<!\$)\$\{([^{}]+)\}")  # `$${` stands for `${` itself
_WORD_CHECKS = ("contains", "not_contains")  # their `pattern` is no regular expression


def columns_in(template: Any) -> Iterator[str]:
    if isinstance(template, str):
        yield from _PLACEHOLDER.findall(template)
    elif isinstance(template, list | dict):
        for part in [*template, *template.values()] if isinstance(template, dict) else template:
            yield from columns_in(part)


def whole_column(template: Any) -> str | None:
    """The column, if the template is nothing but its placeholder."""
    found = _PLACEHOLDER.fullmatch(template.strip()) if isinstance(template, str) else None
    return column_key(found[1]) if found else None


def compiled(template: Any, at: Location = (), *, escape: bool = False, needs_a_cell: bool = False) -> Fill:
    """A function of a row's cells. A value that is one blank cell is left out."""
    if not any(columns_in(template)):
        constant = _unescaped(template)
        return lambda cells: constant
    if isinstance(template, list):
        items = [compiled(item, (*at, place)) for place, item in enumerate(template)]
        return lambda cells: [value for item in items if (value := item(cells)) is not None]
    if isinstance(template, dict):
        return _compiled_mapping(template, at)
    quote: Callable[[str], str] = regex.escape if escape else str
    if (column := whole_column(template)) and not needs_a_cell:
        return lambda cells: quote(as_text(cells[column])) if column in cells else None
    first, *rest = _PLACEHOLDER.split(template)
    start = _unescaped(first)
    pieces = [(column_key(name), _unescaped(text)) for name, text in zip(rest[::2], rest[1::2], strict=True)]

    def text(cells: Cells) -> str:
        # Without its cells it would ask nothing about the case, or match what it should not.
        if needs_a_cell and not any(key in cells for key, _ in pieces):
            raise FieldError(*at, problem="is blank.")
        return "".join([start, *[quote(as_text(cells.get(key, ""))) + after for key, after in pieces]])

    return text


def _compiled_mapping(template: dict[str, Any], at: Location) -> Fill:
    is_check = "safety_invariants" in at[-2:]
    is_regex = is_check and str(template.get("check_type")).strip().lower() not in _WORD_CHECKS
    fields = []
    for key, value in template.items():
        if any(columns_in(key)) and at[-1:] != ("choices",):
            raise FieldError(*at, key, problem="a row can fill the keys of `choices`, but no others.")
        if key in (("check_type", "function") if is_check else ("$ref",)) and any(columns_in(value)):
            raise FieldError(*at, key, problem="a row cannot choose this. Use `by` and `cases`.")
        escape = key == "pattern" and (is_regex or "schema" in at or "parameters" in at)
        needs_a_cell = key == "pattern" or (key == "content" and template.get("role") == "user")
        fields.append((compiled(key), compiled(value, (*at, key), escape=escape, needs_a_cell=needs_a_cell)))

    def mapping(cells: Cells) -> dict[str, Any]:
        filled = [(name, value(cells)) for key, value in fields if (name := key(cells)) is not None]
        if len(result := dict(filled)) < len(filled):
            raise FieldError(*at, problem="two of its answers are the same.")
        return result

    return mapping


def _unescaped(template: Any) -> Any:
    if isinstance(template, str):
        return template.replace("$${", "${") if "$${" in template else template
    if isinstance(template, dict):
        return {key: _unescaped(value) for key, value in template.items()}
    return list(map(_unescaped, template)) if isinstance(template, list) else template
