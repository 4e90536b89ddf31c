"""The gate on a change to a workspace: which experiments it touches, and what each is set against."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from driftboard.core.errors import Refusal, count_of, some
from driftboard.core.progress import Progress
from driftboard.gate import GateOptions, GateResult, NothingToGate, match, match_variants
from driftboard.reports.gate import why_inconclusive
from driftboard.reports.gate_result import gate_result
from driftboard.storage.experiments import experiment_file_in, experiment_folders, read_experiment
from driftboard.storage.files import command_word, shown
from driftboard.storage.opinions import OPINIONS
from driftboard.storage.results import open_results, results_of
from driftboard.storage.runs import REPLIES, newest_run, run_folders
from driftboard.workspace.base_trials import add_base_trials
from driftboard.workspace.history import Snapshot

LABEL = "allow-changes"
Status = Literal["failed", "inconclusive", "refused", "passed", "not gated"]


@dataclass(frozen=True)
class Review:
    folder: Path
    status: Status
    remark: str
    result: GateResult | None = None


def changed_experiments(base: Snapshot) -> list[Path]:
    """Those with a changed file, in their folder or among the scenarios and rubrics that they name."""
    before = {folder.relative_to(base.workspace) for folder in experiment_folders(base.workspace)}
    touched = {parent for file in base.changed_files for parent in file.parents}
    return [
        folder
        for folder in sorted(before | set(experiment_folders(Path())), key=Path.as_posix)
        if folder in touched or _description(folder) != _description(base.workspace / folder)
    ]


def review(folders: Sequence[Path], base: Snapshot, options: GateOptions, progress: Progress) -> list[Review]:
    reviews = []
    for folder in folders:
        try:
            reviews.append(_review(folder, base, options, progress))
        except Refusal as refusal:
            text = str(refusal).replace(f"{shown(base.workspace)}{os.sep}", "base:")
            if "--allow-changes" in text:
                text += f" On a pull request, the label `{LABEL}` does that."
            reviews.append(Review(folder, "refused", text))
    return reviews


def _description(folder: Path) -> object:
    try:
        experiment = read_experiment(folder, stored_copies=True)
    except Refusal:
        return None
    return experiment.spec, len(experiment.notes)  # there is a note for each file that is gone


def _review(folder: Path, base: Snapshot, options: GateOptions, progress: Progress) -> Review:
    if experiment_file_in(folder) is None:
        return _without_results(folder, base.workspace / folder, "It was deleted", options)
    experiment = read_experiment(folder, stored_copies=True)
    for note in experiment.notes:
        progress.note(note)
    if not run_folders(folder):
        return _without_results(folder, base.workspace / folder, "It has no results", options)
    results, old = results_of(experiment), folder_in_base(folder, base)
    changes = _rewritten(folder, base, options)
    if path := complete_results(old):
        if count := add_base_trials(folder, old):
            changes.append(f"This change brings {count_of(count, 'file')} of the base's own trials.")
        renamed = "" if old == base.workspace / folder else f", where it is {old.relative_to(base.workspace)}"
        matching, remark = match(open_results(path), results, options), f"Set against the base{renamed}."
    else:
        lacks = f"The base has no {'complete ' if run_folders(old) else ''}results of it"
        try:
            matching = match_variants(results, options)
        except NothingToGate:
            return Review(folder, "not gated", f"{lacks}, and it has no variant but its baseline.")
        remark = f"{lacks}, so each variant is set against its model's baseline."
    matching.changes += changes
    result = gate_result(matching)
    if result.settle_with:  # the base's copy is about to be removed
        result = result.model_copy(update={"settle_with": _settle_line(folder, base, options)})
    if result.status == "inconclusive":
        remark += f" {why_inconclusive(result)}"
    return Review(folder, result.status, remark, result)


def _settle_line(folder: Path, base: Snapshot, options: GateOptions) -> str:
    allow = " --allow-changes" * options.allow_changes
    return f"driftboard ci decide {command_word(folder)} --base {base.commit[:12]}{allow}"


def _rewritten(folder: Path, base: Snapshot, options: GateOptions) -> list[str]:
    """Replies that the change itself brought have no copy in the base, but they have a history."""
    logs = sorted(
        path
        for path in base.rewritten_logs
        if folder in path.parents and (path.parent.name == REPLIES or path.parent.parent.name == OPINIONS)
    )
    edited, gone = (
        [path.relative_to(folder).as_posix() for path in logs if path.exists() == there]
        for there in (True, False)
    )
    if edited and not options.allow_changes:
        raise Refusal(
            f"Stored replies or scores were edited: {some(edited)}. Restore them, or, if that is meant, pass "
            "`--allow-changes`."
        )
    found = {"edited": edited, "deleted": gone}
    return [
        f"This change {how} stored replies or scores: {some(names)}." for how, names in found.items() if names
    ]


def folder_in_base(folder: Path, base: Snapshot) -> Path:
    """A renamed experiment is known by its runs. One that has left the mock behind starts anew."""
    same, runs = base.workspace / folder, {run.name for run in run_folders(folder)}
    for other in () if same.exists() else experiment_folders(base.workspace):
        moved = not other.relative_to(base.workspace).exists()
        if moved and (run := newest_run(other)) and run.id in runs and _is_mock(other) == _is_mock(folder):
            return other
    return same


def _is_mock(folder: Path) -> bool:
    return (run := newest_run(folder)) is not None and any(cell.executor == "mock" for cell in run.spec.cells)


def _without_results(folder: Path, old: Path, state: str, options: GateOptions) -> Review:
    if not run_folders(old):
        return Review(folder, "not gated", f"{state}, and never ran.")
    if not options.allow_changes:
        raise Refusal(f"{state}, but the base has results. If that is meant, pass `--allow-changes`.")
    return Review(folder, "not gated", f"{state}. The loss of the base's results was allowed.")


def complete_results(folder: Path) -> Path | None:
    """If the base's files were edited after its newest run, that run counts as it was asked."""
    if (run := newest_run(folder)) is None:
        return None
    for path in (folder, run.folder) if _description(folder) else (run.folder,):
        results = open_results(path)
        if not any(one.lacking for cell in results.cells for one in results.conversations(cell)):
            return path
    return None
