"""The scenarios of a table, one for each row."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from driftboard.core import limits
from driftboard.core.errors import Refusal, count_of, some, suggest
from driftboard.core.scenario import Scenario
from driftboard.core.schema import FieldError, Location
from driftboard.core.table_entry import TableEntry
from driftboard.storage.chat_logs import request_cells
from driftboard.storage.downloads import download, require_hash, shown_address
from driftboard.storage.files import read_limited, shown
from driftboard.storage.python_checks import bind_python_checks
from driftboard.storage.row_shapes import (
    ASKING_COLUMNS,
    GRADING_COLUMNS,
    NAMED_COLUMNS,
    RowShape,
    names_python_check,
    row_shapes,
)
from driftboard.storage.row_templates import Cells, columns_in
from driftboard.storage.scenarios import MissingEntry, user_path
from driftboard.storage.tables import (
    MissingColumn,
    Row,
    Table,
    TableFile,
    as_text,
    column_key,
    folded,
    format_of,
    read_rows,
)
from driftboard.storage.yaml_files import explain, field_name

MOST_ROWS = 250_000
_MOST_PROBLEMS = 10
_NOTHING_GRADES = (
    "nothing grades this row. Give it `expect` (decline or answer), `contains` or `not_contains`, "
    "or give all rows a check, as in {table: FILE, scenario: {expect: answer}}."
)
_FAILED_FORMULAS = {"#N/A", "#NAME?", "#DIV/0!", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}


class Ungraded(Refusal):
    """A table of prompts that nowhere says what a right reply is."""


@dataclass(frozen=True)
class TableScenarios:
    name: str
    scenarios: list[Scenario]
    notes: list[str]


def read_table_scenarios(entry: TableEntry, folder: Path) -> TableScenarios:
    """A `FieldError` is a fault of the entry, and a `Refusal` one of the table."""
    shapes = row_shapes(entry)
    file = table_file(entry, folder)
    with _no_collections():
        table = _read(file, entry, list(shapes.values()))
        scenarios, repeats = _scenarios(file, table, entry, shapes)
    if names_python_check(entry):

        def refusal(location: Location, problem: str) -> Refusal:
            return Refusal(f"The Python check for {file.name}: {problem}")

        scenarios = [bind_python_checks(scenario, folder, refusal) for scenario in scenarios]
    notes = [f"{file.name}: {count_of(repeats, 'row')} only repeated an earlier one."] if repeats else []
    if any(shape.by_name for shape in shapes.values()):
        notes += _misspelt_columns(file, table, entry)
    return TableScenarios(file.name, scenarios, notes)


def table_file(entry: TableEntry, folder: Path) -> TableFile:
    path = download(entry) if entry.scheme else user_path(entry.table.strip(), folder)
    name = shown_address(entry) if entry.scheme else shown(path)
    if not path.is_file():
        raise MissingEntry.at(entry.table, folder)
    if entry.sha256:
        require_hash(entry, sha256(read_limited(path, limits.TABLE_BYTES)).hexdigest(), name)
    return TableFile(path, name, entry.format or format_of(name), entry.sheet)


@contextmanager
def _no_collections() -> Iterator[None]:
    """Millions of new objects that all stay would make the collector take most of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # these two make the objects old at once, without a pass over them
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()


def _read(file: TableFile, entry: TableEntry, shapes: list[RowShape]) -> Table:
    named = dict.fromkeys([*filter(None, [entry.by]), *(name for shape in shapes for name in shape.columns)])
    required: list[list[str]] = [[name] for name in named]
    if not any(shape.by_name for shape in shapes):
        if not any(columns_in([shape.template for shape in shapes])):
            raise FieldError(
                "scenario", "messages", problem="every row would ask this. Put `${column}` in it."
            )
        return read_rows(file, required, ["id"], most_rows=MOST_ROWS)
    wanted = set(map(column_key, named))

    def flatten(record: Any) -> Any:
        cells = request_cells(record)
        if wanted and isinstance(record, dict):
            cells |= {name: value for name, value in record.items() if column_key(name) in wanted}
        return cells

    try:
        return read_rows(
            file, [ASKING_COLUMNS, *required], NAMED_COLUMNS, most_rows=MOST_ROWS, flatten=flatten
        )
    except MissingColumn as missing:
        if "`prompt` or" not in str(missing):
            raise
        raise MissingColumn(
            f"{missing} Rename the column of prompts, or name it in the experiment, as in {{table: FILE, "
            'scenario: {messages: [{role: user, content: "${COLUMN}"}]}}.'
        ) from None


def _scenarios(
    file: TableFile, table: Table, entry: TableEntry, shapes: dict[str, RowShape]
) -> tuple[list[Scenario], int]:
    """Several problems are named at once, so that a sheet can be mended in one pass."""
    if not table.rows:
        raise Refusal(f"{file.name}: there are no rows below the header.")
    found: dict[str, tuple[Row, Scenario]] = {}
    problems: list[str] = []
    for row in table.rows:
        try:
            scenario = _scenario(row.cells, entry, shapes)
            earlier_row, earlier = found.setdefault(scenario.id, (row, scenario))
            if earlier is not scenario and _graded_part(earlier) != _graded_part(scenario):
                raise _same_id(row, earlier_row)
        except _RowProblem as problem:
            columns = ", ".join(f"`{name}`" for name in problem.columns)
            where = f"{file.name}:{row.line}: row {row.number}{f', column {columns}' * bool(columns)}"
            problems.append(f"{where}: {problem}")
            if len(problems) == _MOST_PROBLEMS:
                problems.append("Later rows were not read.")
                break
    if not found and problems[0].endswith(_NOTHING_GRADES) and not any(map(_has_checks, table.rows)):
        raise Ungraded("\n".join([problems[0], *_misspelt_columns(file, table, entry)]))
    if problems:
        raise Refusal("\n".join(problems))
    return [scenario for _, scenario in found.values()], len(table.rows) - len(found)


def _has_checks(row: Row) -> bool:
    return not row.cells.keys().isdisjoint(GRADING_COLUMNS)


class _RowProblem(Exception):
    def __init__(self, columns: list[str], problem: str) -> None:
        super().__init__(problem)
        self.columns = columns


def _scenario(cells: Cells, entry: TableEntry, shapes: dict[str, RowShape]) -> Scenario:
    value = as_text(cells.get(column_key(entry.by), "")) if entry.by else ""
    if (shape := shapes.get(value) or shapes.get(folded(value))) is None:
        said = f"`cases` has no `{value[:80]}`" if value else "is blank"
        raise _RowProblem([entry.by or ""], f"{said}. {suggest(value, entry.cases)}")
    for key, cell in cells.items():
        if key in shape.used and isinstance(cell, str) and cell in _FAILED_FORMULAS:
            raise _RowProblem([key], f"holds {cell}, a formula's error. Mend the formula.")
    fields: dict[str, Any] = {}
    try:
        return Scenario.model_validate(fields := shape.fields(cells))
    except FieldError as error:
        location, problem = error.location, str(error)
    except ValidationError as error:
        location, problem = explain(error.errors()[0])
    if problem.startswith("nothing grades turn 1"):
        raise _RowProblem(["expect"] * shape.by_name, _NOTHING_GRADES)
    columns = shape.columns_at(location, fields, cells)
    plain = columns == [*location] or (columns == ["prompt"] and shape.by_name) or not location
    raise _RowProblem(columns, problem if plain else f"{field_name(location)}: {problem}")


def _graded_part(scenario: Scenario) -> dict[str, Any]:
    """A log holds one prompt many times, each with a time and a reply of its own."""
    return scenario.model_dump(exclude={"metadata"})


def _same_id(row: Row, earlier: Row) -> _RowProblem:
    if "id" in row.cells:
        return _RowProblem(["id"], f"row {earlier.number} has this id too. Give each its own.")
    return _RowProblem(
        [],
        f"row {earlier.number} has the same prompt or id, but other cells. Keep one, or give each an `id`.",
    )


def _misspelt_columns(file: TableFile, table: Table, entry: TableEntry) -> list[str]:
    used = {
        *NAMED_COLUMNS,
        column_key(entry.by or ""),
        *map(column_key, columns_in([entry.scenario, entry.cases])),
    }
    absent = [name for name in NAMED_COLUMNS if name not in table.columns]
    near = (
        (name, get_close_matches(name, absent, 1, 0.8)) for name in table.columns[:200] if name not in used
    )
    guesses = [f"`{name}` (for `{meant[0]}`?)" for name, meant in near if meant]
    return (
        [f"{file.name}: kept as metadata, and neither asked nor graded: {some(guesses)}."] if guesses else []
    )
