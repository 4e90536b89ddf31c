"""Pinning the records behind a result by hash, so that it can be read again exactly as it was."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from driftboard.core.errors import Refusal
from driftboard.core.manifest import Spec
from driftboard.core.schema import Frozen
from driftboard.storage import format1
from driftboard.storage.files import shown, text_sha256
from driftboard.storage.logs import Log
from driftboard.storage.results import Results
from driftboard.storage.runs import RUNS, Run
from driftboard.storage.store import Store

PIN_FORMAT = 2


class Pin(Frozen):
    format: int = 1
    run_id: str
    spec: Spec
    graders: dict[str, str]  # name -> version
    files: dict[str, str]  # path in the experiment's runs/ -> SHA-256
    fresh_since: dict[str, str] = {}
    opened_thoughts: tuple[str, ...] = ()

    def paths(self, experiment: Path) -> dict[Path, str]:
        """Each file that it needs, with its hash."""
        return {
            experiment / RUNS / (name if self.format > 1 else format1.pinned_path(self.run_id, name)): sha256
            for name, sha256 in self.files.items()
        }


def records_in_use(results: Results, graders: dict[str, str]) -> dict[Path, set[int]]:
    """The offsets of the scenarios, replies and grades that these results are made of, by part."""
    store = results.store
    grades = [store.grades(name, version) for name, version in graders.items()]
    replies = {store.replies(cell) for cell in results.cells}
    logs: list[Log[Any]] = [store.scenario_log, *grades, *replies]
    reads = [log.track_reads() for log in logs]
    for scenario_digest in results.spec.scenarios.values():
        store.scenario_log.get(scenario_digest)
    for cell in results.cells:
        results.probes(cell)
        for conversation in results.every_conversation(cell):
            for step in conversation.answered:
                for log in grades:
                    log.get(step.grade_id)
    in_use: dict[Path, set[int]] = {}
    for part, offsets in (item for read in reads for item in read.items()):
        in_use.setdefault(part, set()).update(offsets)
    return in_use


def pin(results: Results, graders: dict[str, str]) -> Pin:
    """The graders' grades must have been stored."""
    results.store.keep_scenarios(results.scenarios.values())
    runs = results.run.folder.parent
    return Pin(
        format=PIN_FORMAT,
        run_id=results.run.id,
        spec=results.spec,
        graders=graders,
        files={
            part.relative_to(runs).as_posix(): text_sha256(part)
            for part in sorted(records_in_use(results, graders))
        },
        fresh_since=results.store.fresh_since,
        opened_thoughts=tuple(results.store.opened_thoughts),
    )


def open_pinned(experiment: Path, pinned: Pin) -> Results:
    paths, runs = pinned.paths(experiment), experiment / RUNS
    for path, expected in paths.items():
        if not path.is_file() or text_sha256(path) != expected:
            raise Refusal(
                f"{shown(path)} {'has changed' if path.exists() else 'is gone'}, and a release needs it. "
                "Restore it from version control, or withdraw the release."
            )
    run_ids = {pinned.run_id, *(path.relative_to(runs).parts[0] for path in paths)}
    store = Store(
        [runs / run_id for run_id in sorted(run_ids)], pinned.fresh_since, paths, pinned.opened_thoughts
    )
    results = Results(experiment, Run(runs / pinned.run_id), store, pinned.spec, store.scenarios(pinned.spec))
    return results if pinned.format > 1 else replace(results, grade_id=format1.grade_id)
