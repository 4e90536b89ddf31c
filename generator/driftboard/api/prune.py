"""`prune`: remove what neither the current results nor a release needs."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from driftboard.core.errors import Refusal, count_of
from driftboard.core.notebook import Summarized
from driftboard.grading.graded import available_graders, graded
from driftboard.releases.store import pins_of
from driftboard.storage import pruning
from driftboard.storage.experiments import read_experiment
from driftboard.storage.files import shown
from driftboard.storage.results import results_of
from driftboard.storage.runs import experiment_lock


@dataclass(frozen=True, repr=False)
class PruneResult(Summarized):
    removed: bool  # False: this is what would go
    runs: tuple[str, ...]
    replies: int
    size: int  # in bytes
    summary: str


def prune(experiment: str | PathLike[str], *, yes: bool = False) -> PruneResult:
    """Say which runs, replies and grades are of no further use, and with `yes` remove them.

    A judge's scores, labels and imported grades always stay.
    """
    found = read_experiment(Path(experiment), stored_copies=True)
    with experiment_lock(found.folder):
        results = results_of(found)
        if results.run.manifest.shard:
            raise Refusal(
                f"{shown(found.folder)}: its newest run is a shard. Join the shards with `merge` first."
            )
        graders = {name: graded(results, name).grader.version for name in available_graders(results)}
        # The releases that need it lie in its own workspace, wherever this command runs.
        workspaces = {Path.cwd(), *found.folder.absolute().parents, *found.folder.resolve().parents}
        run_ids = {folder.name for folder in results.store.folders}
        pins = [pin for workspace in workspaces for pin in pins_of(workspace) if pin.run_id in run_ids]
        plan = pruning.plan_pruning(results, graders, pins)
        if removed := yes and bool(plan.runs or plan.parts):
            pruning.prune(plan)
    runs = tuple(run.id for run in plan.runs)
    return PruneResult(removed, runs, plan.replies, plan.size, _summary(plan, removed))


def _summary(plan: pruning.Pruning, removed: bool) -> str:
    if not (plan.runs or plan.parts):
        return "Nothing to remove: the current results or a release need all that is stored."
    what = (
        f"{count_of(plan.replies, 'reply', 'replies')}, outdated grades and "
        f"{count_of(len(plan.runs), 'earlier run')} ({plan.size / 1e6:,.2f} MB)"
    )
    names = "".join(f"\n  {run.id}" for run in plan.runs)
    if removed:
        return f"Removed {what}.{names}"
    return (
        f"Would remove {what}.{names}\nAn earlier setting would then have to be asked again. "
        "To remove them, add --yes."
    )
