"""`driftboard ci`: the steps of the GitHub workflows, on the workspace in the current folder."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import SimpleNamespace

from driftboard.analysis import analyze
from driftboard.api import run as running
from driftboard.core.progress import SILENT, Progress
from driftboard.gate import GateOptions
from driftboard.grading.graded import graded
from driftboard.reports.analysis import summary_blocks
from driftboard.running.plan import shard_of
from driftboard.storage.experiments import read_experiment
from driftboard.storage.results import open_results
from driftboard.storage.runs import experiment_lock, run_folders
from driftboard.workspace.history import snapshot
from driftboard.workspace.review import Review, changed_experiments, review
from driftboard.workspace.shards import Caches, Jobs, copy_shard, name_caches, plan_jobs, workspace_folder
from driftboard.workspace.summary import summary

Where = str | PathLike[str]


@dataclass(frozen=True)
class Gated:
    reviews: tuple[Review, ...]
    summary: str  # Markdown


def plan(experiment: Where, *, shards: int = 1, fresh: bool = False, progress: Progress = SILENT) -> Jobs:
    """The jobs that run an experiment, and the keys that they need."""
    found = read_experiment(workspace_folder(Path(experiment)))
    return plan_jobs(found, shards, fresh=fresh, progress=progress)


def caches(experiment: Where, *, shard: tuple[int, int], fresh: bool = False) -> Caches:
    """What a shard may restore on this machine."""
    return name_caches(read_experiment(workspace_folder(Path(experiment))), shard_of(*shard), fresh=fresh)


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
        return Gated(tuple(reviews), summary(reviews))
    scores = summary_blocks(analyze(graded(open_results(named))))
    return Gated(tuple(reviews), summary(reviews, scores))


ci = SimpleNamespace(plan=plan, caches=caches, run=run, keep=keep, gate=gate)
