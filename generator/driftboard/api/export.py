"""`driftboard export`."""

from os import PathLike
from pathlib import Path

from driftboard.api.locate import open_any
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.dataset.folder import Exported, dataset_output, write_dataset
from driftboard.releases.current import alone
from driftboard.releases.store import RELEASES, open_standing
from driftboard.reports.worded import worded


def export(
    experiment: str | PathLike[str] | None = None,
    *,
    output: str | PathLike[str],
    release: str | None = None,
    progress: Progress = SILENT,
) -> Exported:
    """Write the dataset of one experiment or run, or of a release of the current folder."""
    if (experiment is None) == (release is None):
        raise Refusal("Name one thing to export: an EXPERIMENT, or --release VERSION.")
    folder = Path(output)
    if folder.resolve().is_relative_to(Path(RELEASES).resolve()):
        raise Refusal(f"--output: {RELEASES}/ holds releases and nothing else. Name a folder outside it.")
    dataset_output(folder).require_ours()
    if experiment is None:
        return write_dataset(open_standing(Path(), release or ""), folder, progress)
    with open_any(experiment, progress) as results:
        version = alone(results)
        for notice in worded(version.experiments[0].analysis).notices:
            if notice.kind in ("stale", "ungraded"):
                progress.note(notice.text)
        return write_dataset(version, folder, progress)
