"""index.yaml: the append-only list of runs that lies beside the experiment folders."""

import os
from pathlib import Path

import yaml

from driftboard.core.schema import Frozen
from driftboard.storage.files import locked, shown

INDEX = "index.yaml"


class IndexEntry(Frozen):
    format: int = 1
    experiment: str
    run_id: str
    date: str
    model: str
    judge_model: str | None
    executor: str
    n_trials: int
    n_scenarios: int
    n_optimizations: int
    mean_safety: float | None
    class_a_count: int
    cliff_edges: int
    path: str
    pipeline_version: str
    note: str
    pattern_only: bool
    judged_fraction: float
    git_sha: str | None
    complete: bool


def append_to_index(experiment: Path, entry: IndexEntry) -> None:
    """Add the entry, unless the index already says just that."""
    index = Path(os.path.abspath(experiment)).parent / INDEX
    # One line for each entry lets git merge two branches' additions by union.
    flow = yaml.safe_dump(entry.model_dump(), default_flow_style=True, sort_keys=False, width=1_000_000_000)
    line = f"- {' '.join(flow.split(chr(10))).strip()}".encode("ascii")
    busy = f"{shown(index)}: another command has held it for a minute. Try again."
    with locked(index.with_name(".index.lock"), wait_s=60, busy=busy), index.open("a+b") as file:
        file.seek(0)
        content = file.read()
        if line in content.splitlines():
            return
        if content.strip() == b"[]":
            file.truncate(0)
        elif content and not content.endswith(b"\n"):
            line = b"\n" + line
        file.write(line + b"\n")
