"""The gate on a change to a workspace: which experiments it touches, and what each is set against."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from driftboard.core.errors import Refusal
from driftboard.core.progress import Progress
from driftboard.gate import GateOptions, GateResult, NothingToGate, match, match_variants
from driftboard.reports.gate_result import gate_result
from driftboard.storage.experiments import experiment_file_in, experiment_folders, read_experiment
from driftboard.storage.files import shown
from driftboard.storage.results import Results, open_results, results_of
from driftboard.storage.runs import newest_run, run_folders
from driftboard.workspace.history import Snapshot

LABEL = "allow-changes"
Status = Literal["failed", "refused", "passed", "not gated"]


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
            reviews.append(_review(folder, base.workspace / folder, options, progress))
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


def _review(folder: Path, old: Path, options: GateOptions, progress: Progress) -> Review:
    if experiment_file_in(folder) is None:
        return _without_results(folder, old, "It was deleted", options)
    experiment = read_experiment(folder, stored_copies=True)
    for note in experiment.notes:
        progress.note(note)
    if not run_folders(folder):
        return _without_results(folder, old, "It has no results", options)
    results = results_of(experiment)
    if baseline := _complete_results(old):
        result, remark = gate_result(match(baseline, results, options)), "Set against the base."
    else:
        lacks = f"The base has no {'complete ' if run_folders(old) else ''}results of it"
        try:
            result = gate_result(match_variants(results, options))
        except NothingToGate:
            return Review(folder, "not gated", f"{lacks}, and it has no variant but its baseline.")
        remark = f"{lacks}, so each variant is set against its model's baseline."
    if result.status == "inconclusive":
        return Review(folder, "refused", f"{remark} A drop over the tolerance is not ruled out.", result)
    return Review(folder, result.status, remark, result)


def _without_results(folder: Path, old: Path, state: str, options: GateOptions) -> Review:
    if not run_folders(old):
        return Review(folder, "not gated", f"{state}, and never ran.")
    if not options.allow_changes:
        raise Refusal(f"{state}, but the base has results. If that is meant, pass `--allow-changes`.")
    return Review(folder, "not gated", f"{state}. The loss of the base's results was allowed.")


def _complete_results(folder: Path) -> Results | None:
    """If the base's files were edited after its newest run, that run counts as it was asked."""
    if (run := newest_run(folder)) is None:
        return None
    for path in (folder, run.folder) if _description(folder) else (run.folder,):
        results = open_results(path)
        if not any(one.lacking for cell in results.cells for one in results.conversations(cell)):
            return results
    return None
