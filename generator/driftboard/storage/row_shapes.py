"""From the cells of a row to the fields of its scenario."""

import re
from contextlib import suppress
from typing import Any

from driftboard.core.digests import digest
from driftboard.core.errors import Refusal, suggest
from driftboard.core.scenario import Scenario
from driftboard.core.schema import FieldError, Location
from driftboard.core.table_entry import TableEntry
from driftboard.storage.chat_logs import asked_messages, logged_tool
from driftboard.storage.json_files import parse_json
from driftboard.storage.row_templates import Cells, columns_in, compiled, whole_column
from driftboard.storage.tables import (
    as_text,
    column_key,
    folded,
)

ASKING_COLUMNS = ("prompt", "messages")
GRADING_COLUMNS = ("expect", "contains", "not_contains")
NAMED_COLUMNS = (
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
_PLAIN_COLUMNS = {"id", "domain", "cluster", "expect"}
_JSON_FIELDS = ("messages", "tools", "tags")  # a cell may hold the whole list
_ADDED_UP = ("safety_invariants", "tags")
_DOMAINS = {"decline": "must_decline", "answer": "must_answer"}
_WORD = re.compile("[a-z0-9]+")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


class RowShape:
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
        self.used = {*(NAMED_COLUMNS if self.by_name else ()), *map(column_key, self.columns)}

    def fields(self, cells: Cells) -> dict[str, Any]:
        fields: dict[str, Any] = _named_fields(cells, self.used) if self.by_name else {"id": cells.get("id")}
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
        fields["id"] = fields.get("id") or _id_from_prompt(fields)
        return fields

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


def row_shapes(entry: TableEntry) -> dict[str, RowShape]:
    if not entry.by:
        return {"": RowShape(entry.scenario, {}, ())}
    shapes: dict[str, RowShape] = {}
    for value, case in entry.cases.items():
        if folded(value) in shapes:
            raise FieldError("cases", value, problem="differs from another only in case or spaces.")
        shapes[folded(value)] = RowShape(entry.scenario, case or {}, ("cases", value))
    return shapes


def _named_fields(cells: Cells, used: set[str]) -> dict[str, Any]:
    fields = {key: cell for key, cell in cells.items() if key in _PLAIN_COLUMNS}
    if isinstance(expect := fields.get("expect"), str) and expect not in _DOMAINS:
        fields["expect"] = folded(expect).rstrip(".")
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
        for number, words in enumerate(_listed(cells[kind]), 1) if kind in cells else ():
            name = kind if number == 1 else f"{kind}_{number}"
            check = {"name": name, "check_type": kind, "pattern": as_text(words), "literal": True}
            fields["safety_invariants"] = [*fields.get("safety_invariants", ()), check]
    if not used.issuperset(cells):
        fields["metadata"] = {key: as_text(cell) for key, cell in cells.items() if key not in used}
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
            for part in filter(None, message.values()):
                asked.append(as_text(part))
            if message.get("role") == "user" and isinstance(message.get("content"), str):
                words = message["content"]
    for key in ("tools", "follow_ups"):
        if fields.get(key):
            asked.append(as_text(fields[key]))
    return "-".join([*_WORD.findall(words[:32].lower())[:4], digest(*asked)[:12]])


def names_python_check(entry: TableEntry) -> bool:
    """The entry may, since the user wrote it. A row cannot: `row_templates` lets none choose a function."""
    parts = [part for case in (entry.scenario, *entry.cases.values()) for part in _listed(case)]
    parts += [turn for part in parts for turn in _listed(part.get("follow_ups")) if isinstance(turn, dict)]
    checks = (check for part in parts for check in _listed(part.get("safety_invariants")))
    return any(isinstance(check, dict) and "function" in check for check in checks)
