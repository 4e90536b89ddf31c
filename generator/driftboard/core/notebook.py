"""How a result shows in a notebook or at a prompt: a short summary, with its tables as Arrow."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from html import escape
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

if TYPE_CHECKING:
    import pyarrow as pa  # type: ignore[import-untyped]

Row = dict[str, Any]
_SCALARS = (str, int, float, PurePath)
_MOST_LINES = 24
_MOST_CHARACTERS = 400


class Summarized:
    """List it first among the bases of a pydantic model, or of a dataclass with `repr=False`.

    By default the summary has the plain fields, and each field that lists records is a table.
    """

    def _summary(self) -> Sequence[str]:
        """A few lines of plain text."""
        plain = [f"{name}: {value}" for name, value in _fields(self).items() if isinstance(value, _SCALARS)]
        sizes = [f"{name} ({len(value):,})" for name, value in _fields(self).items() if _lists_records(value)]
        return plain + ([f"tables(): {', '.join(sizes)}"] if sizes else [])

    def _rows(self) -> Mapping[str, Iterable[object]]:
        """The records of each table: models, dataclasses or dictionaries."""
        listed = {name: value for name, value in _fields(self).items() if _lists_records(value)}
        return listed or {"summary": [self]}

    def tables(self) -> dict[str, "pa.Table"]:
        """Its tables as Arrow. A nested field becomes a column such as `safety_mean`."""
        import pyarrow as pa

        tables = {}
        for name, records in self._rows().items():
            rows = [flat(record) for record in records]
            columns = dict.fromkeys(column for row in rows for column in row)
            tables[name] = pa.table({column: [row.get(column) for row in rows] for column in columns})
        return tables

    def _short_summary(self) -> list[str]:
        lines = self._summary()
        kept = [line if len(line) <= _MOST_CHARACTERS else f"{line[:_MOST_CHARACTERS]}…" for line in lines]
        return kept if len(kept) <= _MOST_LINES else [*kept[:_MOST_LINES], "…"]

    def __repr__(self) -> str:
        return "\n  ".join([f"<{type(self).__name__}>", *self._short_summary()])

    def __str__(self) -> str:
        return repr(self)

    def _repr_html_(self) -> str:
        items = "".join(f"<li>{escape(line)}</li>" for line in self._short_summary())
        return html_box(f"<strong>{type(self).__name__}</strong><ul>{items}</ul>")


def html_box(html: str) -> str:
    """The classes keep a notebook from reading dollar signs as formulas."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{html}</div>'


def flat(record: object, but: Iterable[str] = ()) -> Row:
    """One row. Lists of records are left out, since they are tables of their own."""
    left_out = set(but)
    return dict(
        _columns({name: value for name, value in _fields(record).items() if name not in left_out}, "")
    )


def _columns(values: Mapping[str, Any], prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in values.items():
        if _is_record(value) or isinstance(value, Mapping):
            yield from _columns(_fields(value), f"{prefix}{name}_")
        elif isinstance(value, list | tuple):
            if not _lists_records(value):
                mixed = len(set(map(type, value)) - {type(None)}) > 1
                yield (
                    f"{prefix}{name}",
                    [json.dumps(one, default=str) for one in value] if mixed else list(value),
                )
        elif value is not None or not prefix:
            yield f"{prefix}{name}", value if value is None or isinstance(value, int | float) else str(value)


def _is_record(value: object) -> bool:
    return isinstance(value, BaseModel) or is_dataclass(value)


def _lists_records(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and _is_record(value[0])


def _fields(record: Any) -> Mapping[str, Any]:
    if is_dataclass(record):
        return {field.name: getattr(record, field.name) for field in fields(record)}
    return dict(record)
