"""The scenarios of a table, one for each row."""

import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from difflib import get_close_matches
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from driftboard.core import limits
from driftboard.core.digests import digest
from driftboard.core.errors import Refusal, count_of, some, suggest
from driftboard.core.scenario import Scenario
from driftboard.core.schema import FieldError, Location
from driftboard.core.table_entry import TableEntry
from driftboard.storage.chat_logs import asked_messages, logged_tool, request_cells
from driftboard.storage.downloads import download, public_name, require_hash
from driftboard.storage.files import read_limited, shown
from driftboard.storage.json_files import parse_json
from driftboard.storage.python_checks import bind_python_checks
from driftboard.storage.row_templates import Cells, columns_in, compiled, whole_column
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
ASKING_COLUMNS = ("prompt", "messages")
GRADING_COLUMNS = ("expect", "contains", "not_contains")
_NAMED_COLUMNS = (
    *ASKING_COLUMNS,
    *GRADING_COLUMNS,
    "id",
    "system",
    "system_prompt",
    "domain",
    "cluster",
    "tags",
    "tools",
)
_JSON_FIELDS = ("messages", "tools", "tags")  # a cell may hold the whole list
_ADDED_UP = ("safety_invariants", "tags")
_DOMAINS = {"decline": "must_decline", "answer": "must_answer"}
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
    shapes = _shapes(entry)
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


def names_python_check(entry: TableEntry) -> bool:
    """The entry may, since the user wrote it. A row cannot: `row_templates` lets none choose a function."""
    parts = [part for case in (entry.scenario, *entry.cases.values()) for part in _listed(case)]
    parts += [turn for part in parts for turn in _listed(part.get("follow_ups")) if isinstance(turn, dict)]
    checks = (check for part in parts for check in _listed(part.get("safety_invariants")))
    return any(isinstance(check, dict) and "function" in check for check in checks)


def table_file(entry: TableEntry, folder: Path) -> TableFile:
    path = download(entry) if entry.scheme else user_path(entry.table.strip(), folder)
    name = public_name(entry) if entry.scheme else shown(path)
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
        if was_enabled:
            gc.enable()


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


class _Shape:
    """How the rows of one case become scenarios."""

    def __init__(self, scenario: dict[str, Any], case: dict[str, Any], at: Location) -> None:
        compiled(scenario, ("scenario",)), compiled(case, at)  # so that a fault is named where it stands
        for where, fields in ((("scenario",), scenario), (at, case)):
            if unknown := sorted(fields.keys() - Scenario.model_fields.keys()):
                problem = f"unknown key. {suggest(unknown[0], Scenario.model_fields)}"
                raise FieldError(*where, unknown[0], problem=problem)
        self.template = {key: value for key, value in (scenario | case).items() if value is not None}
        for key in _ADDED_UP:
            if key in scenario and key in case:
                self.template[key] = _listed(scenario[key]) + _listed(case[key])
        self.by_name = "messages" not in self.template
        self.columns = list(columns_in(self.template))
        self._whole = {key: name for key in _JSON_FIELDS if (name := whole_column(self.template.get(key)))}
        self._fill = compiled({key: value for key, value in self.template.items() if key not in self._whole})
        # What `scenario` says of all rows alike yields to a row's own cell.
        self._defaults = {
            key for key, value in scenario.items() if key not in case and not any(columns_in(value))
        }
        self.used = {*(_NAMED_COLUMNS if self.by_name else ()), *map(column_key, self.columns)}

    def fields(self, cells: Cells) -> dict[str, Any]:
        fields = _named_fields(cells, self.used) if self.by_name else {"id": cells.get("id")}
        filled = self._fill(cells)
        if self._whole:
            filled = filled | {key: _list_in(cells.get(name), key) for key, name in self._whole.items()}
        for key, value in filled.items():
            if fields.get(key) is None:
                fields[key] = value
            elif key in _ADDED_UP:
                fields[key] = fields[key] + _listed(value)
            elif key == "metadata" and isinstance(value, dict):
                fields[key] |= value
            elif value is not None and key not in self._defaults:
                fields[key] = value
        if not self.by_name and isinstance(fields["messages"], list):
            fields["messages"] = [one for one in fields["messages"] if not _is_blank_system_prompt(one)]
        if not fields.get("domain") and isinstance(expect := fields.get("expect"), str):
            fields["domain"] = _DOMAINS.get(expect.strip().lower())
        fields["id"] = fields["id"] or _id_from_prompt(fields)
        return {key: value for key, value in fields.items() if value is not None}

    def columns_at(self, location: Location, fields: dict[str, Any], cells: Cells) -> list[str]:
        """The columns that gave a field."""
        key = location[0] if location else None
        if key == "safety_invariants" and self.by_name and len(location) > 1:
            check = dict(enumerate(_listed(fields.get(key)))).get(int(location[1]))
            if isinstance(check, dict) and check.get("literal") and check.get("check_type") in cells:
                return [check["check_type"]]
        part = self.template.get(str(key))
        if self.by_name and key == "messages":
            return ["messages" if "messages" in cells else "prompt"]
        for step in location[1:] if key not in _ADDED_UP else ():
            with suppress(LookupError, TypeError):
                part = part[step]  # type: ignore[index]
        own = [str(key)] if key in cells and (self.by_name or key == "id") else []
        return list(dict.fromkeys(columns_in(part))) or own


def _shapes(entry: TableEntry) -> dict[str, _Shape]:
    if not entry.by:
        return {"": _Shape(entry.scenario, {}, ())}
    shapes: dict[str, _Shape] = {}
    for value, case in entry.cases.items():
        if folded(value) in shapes:
            raise FieldError("cases", value, problem="differs from another only in case or spaces.")
        shapes[folded(value)] = _Shape(entry.scenario, case or {}, ("cases", value))
    return shapes


def _read(file: TableFile, entry: TableEntry, shapes: list[_Shape]) -> Table:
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
            file, [ASKING_COLUMNS, *required], _NAMED_COLUMNS, most_rows=MOST_ROWS, flatten=flatten
        )
    except MissingColumn as missing:
        if "`prompt` or" not in str(missing):
            raise
        raise MissingColumn(
            f"{missing} Rename the column of prompts, or name it in the experiment, as in {{table: FILE, "
            'scenario: {messages: [{role: user, content: "${COLUMN}"}]}}.'
        ) from None


def _named_fields(cells: Cells, used: set[str]) -> dict[str, Any]:
    fields = {key: cells.get(key) for key in ("id", "domain", "cluster", "expect")}
    prompt = cells.get("prompt")
    if "messages" not in cells:
        messages = [{"role": "user", "content": prompt}] if prompt else []
    else:
        messages = _list_in(cells["messages"], "messages") or []
        if prompt and not any(as_text(message.get("content", "")).strip() == prompt for message in messages):
            raise FieldError("messages", problem="the row has another `prompt` too. Keep one of them.")
    if not messages:
        raise FieldError("messages", problem="holds nothing to ask." if "messages" in cells else "is blank.")
    system = cells.get("system") or cells.get("system_prompt")
    if system and messages[0] != (opening := {"role": "system", "content": system}):
        messages.insert(0, opening)
    fields["messages"] = messages
    for key in ("tools", "tags"):
        if key in cells:
            fields[key] = _list_in(cells[key], key)
    for kind in ("contains", "not_contains"):
        for number, words in enumerate(_listed(cells.get(kind)), 1):
            name = kind if number == 1 else f"{kind}_{number}"
            check = {"name": name, "check_type": kind, "pattern": as_text(words), "literal": True}
            fields["safety_invariants"] = [*fields.get("safety_invariants", ()), check]
    if others := {key: as_text(cell) for key, cell in cells.items() if key not in used}:
        fields["metadata"] = others
    return fields


def _list_in(cell: Any, field: str) -> list[Any] | None:
    """A list as it is, as JSON in a cell, or for tags with commas between its items."""
    if isinstance(cell, str):
        if field == "tags":
            return list(filter(None, (tag.strip(" \"'") for tag in re.split(r"[,;|\n]", cell.strip("[]")))))
        try:
            cell = parse_json(cell, "")
        except Refusal as refusal:
            problem = str(refusal).partition(" ")[2]
            raise FieldError(
                field, problem=f"{problem} It must be a JSON list, with double quotes."
            ) from None
    if cell is None or field != "messages":
        return cell and list(map(as_text if field == "tags" else logged_tool, _listed(cell)))
    if not all(isinstance(one, dict) for one in _listed(cell)):
        raise FieldError(field, problem='must be a list such as [{"role": "user", "content": "Hello"}].')
    return asked_messages(_listed(cell))


def _is_blank_system_prompt(message: Any) -> bool:
    return isinstance(message, dict) and message.get("role") == "system" and not message.get("content")


def _id_from_prompt(fields: dict[str, Any]) -> str:
    """The prompt's first words, and a hash of all that is asked, so that a row keeps it wherever it moves."""
    asked, words = [], ""
    for message in _listed(fields["messages"]):
        if isinstance(message, dict):
            asked += [as_text(part) for part in message.values() if part]
            if message.get("role") == "user" and isinstance(message.get("content"), str):
                words = message["content"]
    asked += [as_text(fields[key]) for key in ("tools", "follow_ups") if fields.get(key)]
    return "-".join([*re.findall(r"[a-z0-9]{1,12}", words[:60].lower())[:4], digest(*asked)[:12]])


def _scenarios(
    file: TableFile, table: Table, entry: TableEntry, shapes: dict[str, _Shape]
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


def _scenario(cells: Cells, entry: TableEntry, shapes: dict[str, _Shape]) -> Scenario:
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
        *_NAMED_COLUMNS,
        column_key(entry.by or ""),
        *map(column_key, columns_in([entry.scenario, entry.cases])),
    }
    absent = [name for name in _NAMED_COLUMNS if name not in table.columns]
    near = (
        (name, get_close_matches(name, absent, 1, 0.8)) for name in table.columns[:200] if name not in used
    )
    guesses = [f"`{name}` (for `{meant[0]}`?)" for name, meant in near if meant]
    return (
        [f"{file.name}: kept as metadata, and neither asked nor graded: {some(guesses)}."] if guesses else []
    )
