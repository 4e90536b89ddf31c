"""Removing the records that neither the current results nor a release needs."""

import shutil
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from driftboard.storage.files import write_atomically
from driftboard.storage.logs import format_of, new_part, parts_in
from driftboard.storage.pins import Pin, records_in_use
from driftboard.storage.results import Results, open_results
from driftboard.storage.runs import GRADES, REPLIES, SCENARIOS, VERDICTS, Run


@dataclass(frozen=True)
class Pruning:
    """What would go. Records that are still needed move from a removed run into the newest."""

    results: Results
    runs: list[Run]
    parts: dict[Path, set[int]]  # each part to remove, with the offsets of the records to keep from it
    replies: int
    size: int  # in bytes


def plan_pruning(results: Results, graders: dict[str, str], pins: Collection[Pin]) -> Pruning:
    """`graders` names the versions whose grades are current. `pins` may hold other experiments' too."""
    store, newest = results.store, results.run
    in_use = records_in_use(results, graders)
    for part, offsets in records_in_use(open_results(newest.folder), graders).items():
        in_use.setdefault(part, set()).update(offsets)  # it differs if the files were edited since
    pinned = {path for pin in pins for path in pin.paths(results.folder)}
    kept = {newest.id, *(pin.run_id for pin in pins)}
    kept |= {path.relative_to(newest.folder.parent).parts[0] for path in pinned}
    # After a merge of branches, only the other branch's run says where the replies start that count.
    kept |= {
        run_id for key, run_id in store.fresh_since.items() if newest.manifest.fresh_since.get(key) != run_id
    }
    runs = [Run(folder) for folder in store.folders if folder.name not in kept]
    parts, replies, size = {}, 0, 0
    for folder in store.folders:
        for part in _parts_of(folder):
            if part in pinned:
                continue
            needed = in_use.get(part, set())
            unneeded = [len(line) for offset, line in _lines(part) if offset not in needed]
            if unneeded or folder.name not in kept:
                parts[part] = needed
            replies += len(unneeded) * (part.parent.name == REPLIES)
            size += sum(unneeded)
    size += sum(
        path.stat().st_size
        for run in runs
        for path in run.folder.rglob("*")
        if path.is_file() and path not in parts
    )
    return Pruning(results, runs, parts, replies, size)


def prune(pruning: Pruning) -> None:
    """All that stays is written before anything goes, so a kill leaves at most a record twice."""
    results, gone = pruning.results, {run.folder for run in pruning.runs}
    runs, newest = results.run.folder.parent, results.run
    own = {serving.id for serving in newest.servings()}
    used = [serving for cell in results.cells for serving in results.servings(cell)]
    if gone:
        newest.keep_servings(serving for serving in used if serving.id not in own)
        for folder in results.store.folders:
            if folder not in gone:
                Run(folder).keep_spec_whole()
                continue
            for part in parts_in(folder / VERDICTS):
                write_atomically(new_part(newest.folder / VERDICTS, format_of(part)), part.read_bytes())
    _copy_needed(pruning.parts, runs, gone, newest.folder)
    results.store.close()
    for part in pruning.parts:
        part.unlink()
    for folder in gone:
        shutil.rmtree(folder.rename(folder.with_name(f".{folder.name}")))


def _copy_needed(parts: Mapping[Path, set[int]], runs: Path, gone: set[Path], newest: Path) -> None:
    for part, needed in parts.items():
        if needed:
            run_id, *log = part.parent.relative_to(runs).parts
            folder = (newest if runs / run_id in gone else runs / run_id).joinpath(*log)
            content = b"".join(line for offset, line in _lines(part) if offset in needed)
            write_atomically(new_part(folder, format_of(part)), content)


def _parts_of(run: Path) -> list[Path]:
    logs = [run / REPLIES, run / SCENARIOS, *sorted((run / GRADES).glob("*/*"))]
    return [part for log in logs for part in parts_in(log)]


def _lines(part: Path) -> Iterator[tuple[int, bytes]]:
    offset = 0
    with part.open("rb") as file:
        for line in file:
            yield offset, line
            offset += len(line)
