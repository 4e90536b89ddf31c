"""Tables as spreadsheets save them and people type them, and CSV that is safe to open in one."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from driftboard.core.errors import Refusal, some, suggest
from driftboard.core.table_entry import TABLE_FORMATS, TableFormat
from driftboard.storage.files import shown
from driftboard.storage.table_formats import GRIDS, RECORDS, Grid, GridRow, cell_text

T = TypeVar("T")

TABLE_SUFFIXES = tuple(TABLE_FORMATS)
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")


class Row(NamedTuple):
    line: int  # where it starts in a text file
    number: int  # as a spreadsheet counts it
    cells: dict[str, Any]  # text without surrounding spaces; in JSON and Parquet also a list or a mapping


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: list[Row]


@dataclass(frozen=True)
class TableFile:
    path: Path
    name: str  # what messages call it
    format: TableFormat
    sheet: str | None = None


def format_of(name: str) -> TableFormat:
    return TABLE_FORMATS.get(Path(name).suffix.lower(), "csv")


def folded(text: str) -> str:
    """What is left of a name or label once case and stray spaces are set aside."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).casefold().split())


@lru_cache(maxsize=4096)
def column_key(name: str) -> str:
    """`Final Label` is the column `final_label`."""
    return folded(name.replace("_", " ").replace("-", " ")).replace(" ", "_")


def as_text(cell: Any) -> str:
    return cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False, default=cell_text)


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> Table:
    """Only these columns, as text, under the names that were asked for."""
    file = TableFile(path, shown(path), format_of(path.name))
    table = read_rows(file, [[name] for name in required], optional)
    keys = {name: column_key(name) for name in (*required, *optional) if column_key(name) in table.columns}
    rows = [
        Row(line, number, {name: as_text(cells.get(key, "")) for name, key in keys.items()})
        for line, number, cells in table.rows
    ]
    return Table(tuple(keys), rows)


def read_rows(
    file: TableFile,
    required: Sequence[Sequence[str]],
    optional: Sequence[str] = (),
    *,
    most_rows: int | None = None,
    flatten: Callable[[Any], Any] = lambda record: record,
) -> Table:
    """Each row that is not empty, with the cells that are not blank, by `column_key`.

    Each item of `required` lists columns of which one will do. `flatten` turns a record into its cells.
    """
    if file.format in RECORDS:
        records = _at_most(most_rows, RECORDS[file.format](file.path, file.name), file)
        names: dict[str, str] = {}
        rows = [Row(at, at, _record_cells(flatten(record), names, file, at)) for at, record in records]
        _require_columns(file, required, names.values())
        return Table(tuple(names), [row for row in rows if row.cells])
    known = {column_key(name): name for choices in (*required, optional) for name in choices}
    grid, header = _find_header(file, required, known)
    keys = [column_key(cell) for cell in header.cells]
    if twice := [name for key, name in known.items() if keys.count(key) > 1]:
        raise Refusal(f"{file.name}:{header.line}: there are two columns `{twice[0]}`. Rename one.")
    rows, needed = [], [key for choices in required for key in map(column_key, choices) if key in keys]
    for line, number, values, _ in _at_most(most_rows, grid.rows_below(header), file):
        cells = {
            key: text for key, value in zip(keys, values, strict=False) if key and (text := _tidy(value))
        }
        if cells and not _repeats_header(cells, needed):
            rows.append(Row(line, number, cells))
    return Table(tuple(filter(None, keys)), rows)


def _tidy(text: str) -> str:
    """Windows ends the lines within a cell in its own way too."""
    return (text.replace("\r\n", "\n") if "\r" in text else text).strip()


def _repeats_header(cells: dict[str, str], needed: list[str]) -> bool:
    """As where two files were joined."""
    for key in needed:
        if len(text := cells.get(key, "")) > len(key) + 8 or column_key(text) != key:
            return False
    return bool(needed)


def _at_most(most: int | None, rows: Iterable[T], file: TableFile) -> Iterable[T]:
    if most is not None and len(rows := list(islice(rows, most + 1))) > most:
        raise Refusal(f"{file.name}: more rows than the limit of {most:,}. Take a sample of them.")
    return rows


def _record_cells(record: Any, names: dict[str, str], file: TableFile, line: int) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise Refusal(f'{file.name}:{line}: each row must be a JSON object, such as {{"prompt": "Hello"}}.')
    cells: dict[str, Any] = {}
    for name, value in record.items():
        names.setdefault(key := column_key(name), name)
        if cell := value if isinstance(value, list | dict) else _tidy(cell_text(value)):
            if key in cells:
                raise Refusal(f"{file.name}:{line}: there are two columns `{key}`. Rename one.")
            cells[key] = cell
    return cells


def _find_header(
    file: TableFile, required: Sequence[Sequence[str]], known: Collection[str]
) -> tuple[Grid, GridRow]:
    """The first row with the most known names among those that have the required ones."""
    grids = GRIDS[file.format](file.path, file.name)
    if file.sheet:
        sheets = [grid.sheet for grid in grids if grid.sheet]
        if not (grids := [grid for grid in grids if folded(grid.sheet or "") == folded(file.sheet)]):
            raise Refusal(f"{file.name}: there is no sheet `{file.sheet}`. {suggest(file.sheet, sheets)}")
    candidates = [(grid, row) for grid in grids for row in grid.first_rows()]
    if not candidates:
        raise Refusal(f"{file.name}: the file is empty. It needs a header, and rows below it.")

    def fit(row: GridRow) -> tuple[int, int, int, int]:
        names = {column_key(cell) for cell in row.cells if len(cell) < 1000} - {""}
        n_found = len(required) - len(_missing(required, names))
        # With the header nowhere, its likeliest row is the widest, and near the top.
        width = 0 if n_found == len(required) > 0 else len(names) * all(len(name) < 40 for name in names)
        return n_found, len(names.intersection(known)), width, -row.line

    grid, header = max(candidates, key=lambda candidate: fit(candidate[1]))
    _require_columns(file, required, header.cells)
    fitting = {one.sheet: None for one, row in candidates if one.sheet and fit(row)[0] == len(required)}
    if len(fitting) > 1:
        raise Refusal(
            f"{file.name}: the sheets {some(fitting)} each have these columns. Keep one, or for scenarios "
            "name one with `sheet`."
        )
    return grid, header


def _missing(required: Sequence[Sequence[str]], keys: set[str]) -> list[Sequence[str]]:
    return [choices for choices in required if keys.isdisjoint(map(column_key, choices))]


class MissingColumn(Refusal):
    """A table without a column that is needed."""


def _require_columns(file: TableFile, required: Sequence[Sequence[str]], names: Collection[str]) -> None:
    if not names:
        raise Refusal(f"{file.name}: the file is empty.")
    if missing := _missing(required, set(map(column_key, names))):
        known = [name.strip()[:40] for name in names if name.strip()]
        wanted = " or ".join(f"`{name}`" for name in missing[0])
        raise MissingColumn(f"{file.name}: there is no column {wanted}. {suggest(missing[0][0], known)}")


def inert(text: str) -> str:
    """Text that a spreadsheet shows whole, and does not run as a formula."""
    text = _CONTROLS.sub("\ufffd", text)
    return f"'{text}" if _FORMULA.match(text) else text


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """With the byte-order mark that tells Excel it is UTF-8."""
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(inert, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")
