"""`driftboard ci`: the steps of the GitHub workflows, on the workspace in the current folder."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from types import SimpleNamespace

from driftboard.analysis import analyze
from driftboard.api import run as running
from driftboard.api.decide import decide as decide_any
from driftboard.core.errors import Refusal
from driftboard.core.notebook import Summarized
from driftboard.core.progress import SILENT, Progress
from driftboard.gate import GateOptions
from driftboard.grading.graded import graded
from driftboard.reports.analysis import summary_blocks
from driftboard.reports.closing import DecideResult
from driftboard.running.plan import shard_of
from driftboard.storage.experiments import read_experiment, read_experiment_file
from driftboard.storage.results import open_results
from driftboard.storage.runs import experiment_lock, run_folders
from driftboard.workspace.base_trials import keeping_base_trials
from driftboard.workspace.history import snapshot
from driftboard.workspace.review import Review, changed_experiments, complete_results, folder_in_base, review
from driftboard.workspace.shards import Caches, Jobs, copy_shard, name_caches, plan_jobs, workspace_folder
from driftboard.workspace.summary import summary
from driftboard.workspace.workflows import keys_of

Where = str | PathLike[str]


@dataclass(frozen=True, repr=False)
class Gated(Summarized):
    reviews: tuple[Review, ...]
    summary: str  # Markdown

    def _summary(self) -> Sequence[str]:
        return [f"{one.folder.as_posix()}: {one.status}. {one.remark}" for one in self.reviews] or [
            self.summary
        ]


def plan(
    experiment: Where,
    *,
    shards: int = 1,
    fresh: bool = False,
    base: str | None = None,
    progress: Progress = SILENT,
) -> Jobs:
    """The jobs that run an experiment, and the keys that they need: with `base`, that revision's too."""
    found, base_keys = read_experiment(workspace_folder(Path(experiment))), set()
    if base is not None:
        with snapshot(base) as before, suppress(Refusal):  # it may be new
            base_keys = keys_of(read_experiment_file(folder_in_base(found.folder, before)))
    return plan_jobs(found, shards, fresh=fresh, progress=progress, base_keys=base_keys)


def caches(experiment: Where, *, shard: tuple[int, int] | None = None, fresh: bool = False) -> Caches:
    """What a shard, or else `decide`, may restore on this machine."""
    found = read_experiment(workspace_folder(Path(experiment)))
    return name_caches(found, shard_of(*shard) if shard else None, fresh=fresh)


def run(
    experiment: Where,
    *,
    shard: tuple[int, int],
    store: Where,
    fresh: bool = False,
    progress: Progress = SILENT,
) -> running.RunResult:
    """Run a shard, going on from what `keep` left in the store. `fresh` holds only where it left nothing."""
    folder = workspace_folder(Path(experiment))
    with experiment_lock(folder):
        resumed = copy_shard(Path(store, str(shard[0])), folder, shard_of(*shard))
    if resumed:
        progress.note("Going on from an earlier attempt.")
    return running.run(folder, fresh=fresh and not resumed, shard=shard, progress=progress)


def keep(experiment: Where, *, shard: tuple[int, int], store: Where) -> bool:
    """Copy what a shard has so far into the store, for `merge` or another attempt."""
    return copy_shard(workspace_folder(Path(experiment)), Path(store, str(shard[0])), shard_of(*shard))


def decide(
    experiment: Where,
    *,
    base: str | None = None,
    allow_changes: bool = False,
    max_requests: int | None = None,
    max_cost: float | None = None,
    progress: Progress = SILENT,
) -> DecideResult | None:
    """Settle the gate against a git revision, or else each variant. None if there is nothing to compare."""
    folder = workspace_folder(Path(experiment))
    limited = partial(decide_any, max_requests=max_requests, max_cost=max_cost, progress=progress)
    if base is not None:
        with snapshot(base) as before:
            if path := complete_results(old := folder_in_base(folder, before)):
                with keeping_base_trials(folder, old):
                    return limited(baseline=path, current=folder, allow_changes=allow_changes)
    return None if all(cell.is_baseline for cell in read_experiment_file(folder).cells()) else limited(folder)


def gate(
    experiment: Where | None = None,
    *,
    base: str,
    allow_changes: bool = False,
    strict: bool = False,
    require_evidence: bool = False,
    progress: Progress = SILENT,
) -> Gated:
    """Gate every experiment that differs from a git revision, or one alone, which also shows its scores."""
    options = GateOptions(allow_changes=allow_changes, strict=strict, require_evidence=require_evidence)
    named = None if experiment is None else workspace_folder(Path(experiment))
    with snapshot(base) as before:
        reviews = review([named] if named else changed_experiments(before), before, options, progress)
    if named is None or not run_folders(named):
        return Gated(tuple(reviews), summary(reviews, before.changed_files))
    scores = summary_blocks(analyze(graded(open_results(named))))
    return Gated(tuple(reviews), summary(reviews, before.changed_files, scores))


ci = SimpleNamespace(plan=plan, caches=caches, run=run, keep=keep, decide=decide, gate=gate)
