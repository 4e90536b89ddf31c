"""`calibrate`: hold graders against a reference, and gather labels to be one."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from driftboard.api.locate import open_any, own_folder
from driftboard.calibration import Calibration
from driftboard.calibration.experiment import calibrate_experiment
from driftboard.calibration.labels import DEFAULT_NAME, Labelled, keep_labels
from driftboard.calibration.sheet import Drawn, write_sheet
from driftboard.calibration.table import calibrate_table
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.storage.files import shown
from driftboard.storage.results import open_results
from driftboard.storage.runs import experiment_lock
from driftboard.storage.tables import TABLE_SUFFIXES


def calibrate(
    source: str | PathLike[str],
    *,
    reference: str | None = None,
    raters: Sequence[str] = (),
    by: str | None = None,
    cluster: str | None = None,
    unsafe: str | None = None,
    progress: Progress = SILENT,
) -> Calibration:
    """Compare an experiment's graders, or a table's columns, with a reference. It writes nothing.

    `by`, `cluster` and `unsafe` are for a table: the column to break the figures down by, the column whose
    rows are not independent, and the label whose recall is wanted.
    """
    path, raters = Path(source), [raters] if isinstance(raters, str) else raters
    if is_table(path):
        if reference is None or not raters:
            raise Refusal(f"{shown(path)}: name the columns to compare: --reference COLUMN --rater COLUMN.")
        return calibrate_table(path, reference, raters, by=by, cluster=cluster, unsafe=unsafe)
    if (by, cluster, unsafe) != (None, None, None):
        raise Refusal("--by, --cluster and --unsafe are for a table. Leave them out for an experiment.")
    with open_any(path, progress) as results:
        return calibrate_experiment(results, reference, raters, progress)


def draw_sheet(
    experiment: str | PathLike[str],
    sheet: str | PathLike[str],
    *,
    size: int = 100,
    seed: int = 42,
    progress: Progress = SILENT,
) -> Drawn:
    """Write a blind random sample of the replies as a CSV file to label. It replaces no other file."""
    with open_any(_experiment(experiment), progress) as results:
        return write_sheet(results, Path(sheet), size, seed)


def read_labels(
    experiment: str | PathLike[str],
    sheet: str | PathLike[str],
    *,
    name: str = DEFAULT_NAME,
    labelled_by: str | None = None,
) -> Labelled:
    """Keep a filled sheet's labels as the grader `name`. `labelled_by` is needed the first time."""
    folder = _experiment(experiment)
    with experiment_lock(open_results(folder).folder):
        return keep_labels(open_results(folder), Path(sheet), name, labelled_by)


def is_table(path: Path) -> bool:
    suffix = path.suffix.lower()
    if path.is_dir() or suffix in (".yaml", ".yml", ".jsonl"):
        return False
    return path.exists() or suffix in TABLE_SUFFIXES


def _experiment(path: str | PathLike[str]) -> Path:
    folder = own_folder(path)
    if is_table(folder):
        raise Refusal(f"{shown(folder)} is a table. Name the experiment first, and the sheet in the option.")
    return folder
