"""`merge`: join shards that ran in copies of an experiment's folder."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from driftboard.api.finish import conclude
from driftboard.api.grade import keep_grades
from driftboard.core.errors import count_of
from driftboard.core.notebook import Summarized
from driftboard.core.progress import SILENT, Progress
from driftboard.running.merging import merge_shards
from driftboard.storage.experiments import read_experiment
from driftboard.storage.results import results_of
from driftboard.storage.runs import experiment_lock


@dataclass(frozen=True, repr=False)
class Merged(Summarized):
    summary: str
    missing_replies: int

    def _summary(self) -> list[str]:
        return self.summary.splitlines()


def merge(
    experiment: str | PathLike[str],
    *copies: str | PathLike[str],
    partial: bool = False,
    progress: Progress = SILENT,
) -> Merged:
    """Make one new run of the shards, with their judge's verdicts. It asks no model, and needs no key."""
    found = read_experiment(Path(experiment), stored_copies=True)
    with experiment_lock(found.folder):
        shards, lacking = merge_shards(found, [Path(copy) for copy in copies], partial=partial)
        finished = conclude(keep_grades(results_of(found), None, progress))
    gaps = (
        f" Still missing: {count_of(lacking, 'reply', 'replies')}, which `run` asks for." if lacking else ""
    )
    return Merged(f"Merged {count_of(shards, 'shard')}.{gaps}\n\n{finished.summary}", lacking)
