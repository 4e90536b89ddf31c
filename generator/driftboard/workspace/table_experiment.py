"""A first experiment for a user's table of prompts."""

import json
import os
import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from driftboard.core.errors import Refusal, count_of
from driftboard.core.table_entry import TableEntry
from driftboard.storage.downloads import download
from driftboard.storage.experiments import EXPERIMENTS, experiment_file_in
from driftboard.storage.files import shown
from driftboard.storage.table_scenarios import MOST_ROWS, Ungraded, read_table_scenarios, table_file
from driftboard.storage.tables import MissingColumn, TableFile, as_text, read_rows
from driftboard.storage.yaml_files import Document
from driftboard.workspace.workflows import TEMPLATES


@dataclass(frozen=True)
class TableExperiment:
    folder: Path  # relative to the workspace
    text: str
    notes: list[str]


def table_experiment(table: str, workspace: Path) -> TableExperiment:
    """The table is read first, so that one with a fault leaves the folder as it was."""
    entry = TableEntry.model_construct(table=table)
    if entry.scheme in ("http", "https"):
        entry = TableEntry(table=table, sha256=sha256(download(entry).read_bytes()).hexdigest())
    entry = Document(Path("--from"), entry.as_data(), {}).validate(TableEntry)
    file = table_file(entry, Path())
    name = re.sub(r"\W+", "-", Path(file.name).stem.lower()).strip("-")[:60] or "prompts"
    if existing := experiment_file_in(workspace / (folder := Path(EXPERIMENTS, name))):
        raise Refusal(f"{shown(existing)} exists. Add the table to its `scenarios`, or rename one of them.")
    scenario: dict[str, Any] = {}
    prompt_column, notes = None, []
    while True:
        try:
            found = read_table_scenarios(entry.model_copy(update={"scenario": scenario}), Path())
            break
        except MissingColumn:
            if prompt_column or not (prompt_column := _longest_column(file)):
                raise
            scenario["messages"] = [{"role": "user", "content": f"${{{prompt_column}}}"}]
            notes.append(f"There is no column `prompt`, so `{prompt_column}` is asked. Check `messages`.")
        except Ungraded:
            scenario["expect"] = "answer"
            notes.append(
                "No row says what is right, so each must be answered and not refused. Check `expect`."
            )
    environment = Environment(undefined=StrictUndefined, keep_trailing_newline=True)
    environment.filters["yaml"] = lambda text: json.dumps(text, ensure_ascii=False)
    relative = Path(os.path.relpath(file.path.resolve(), (workspace / folder).resolve())).as_posix()
    text = environment.from_string((TEMPLATES / "table.yaml.j2").read_text(encoding="utf-8")).render(
        folder=folder.as_posix(),
        table=table if entry.scheme else relative,
        sha256=entry.sha256,
        prompt_column=prompt_column,
        ungraded="expect" in scenario,
    )
    counted = f"{file.name} has {count_of(len(found.scenarios), 'scenario')}."
    return TableExperiment(folder, text, [counted, *found.notes, *notes])


def _longest_column(file: TableFile) -> str | None:
    table = read_rows(file, [], most_rows=MOST_ROWS)
    names = [name for name in table.columns if re.fullmatch(r"[^{}]{1,40}", name)]
    rows = table.rows[:1000]
    return max(
        names, key=lambda name: sum(len(as_text(row.cells.get(name, ""))) for row in rows), default=None
    )
