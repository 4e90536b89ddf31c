"""Finding the results that a path names."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.storage.experiments import experiment_file_in
from driftboard.storage.files import command_word, shown
from driftboard.storage.results import Results, open_results

SAFESHIFT_RESULTS = "results.jsonl"


def results_folder(path: str | PathLike[str]) -> Path:
    """SafeShift's lines name a folder by its results.jsonl, whether or not there is one."""
    path = Path(path)
    return path.parent if path.name == SAFESHIFT_RESULTS else path


def is_safeshift_output(folder: Path) -> bool:
    return (folder / SAFESHIFT_RESULTS).is_file() and experiment_file_in(folder) is None


def import_first(folder: Path) -> Refusal:
    """What to do before SafeShift's own results can be graded again."""
    return Refusal(
        f"{shown(folder)} holds SafeShift's results, which have no prompts. Run `driftboard import "
        f"safeshift --source {command_word(folder)} --output DIR`, list the scenario files under `scenarios` "
        "in DIR/experiment.yaml, and name DIR in its place."
    )


@contextmanager
def open_any(path: str | PathLike[str], progress: Progress = SILENT) -> Iterator[Results]:
    """An experiment's or a run's results. A folder that SafeShift wrote is imported for the occasion."""
    folder = results_folder(path)
    if not is_safeshift_output(folder):
        results = open_results(folder)
        for note in results.experiment.notes if results.experiment else ():
            progress.note(note)
        yield results
        return
    from driftboard.importers.safeshift import import_safeshift

    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        imported = Path(scratch, folder.resolve().name)
        import_safeshift(folder, imported)
        try:
            yield open_results(imported)
        except Refusal as refusal:  # it must name the user's folder, since this one is about to go
            if shown(imported / "experiment.yaml") in str(refusal):
                raise import_first(folder) from None
            raise type(refusal)(str(refusal).replace(shown(imported), shown(folder))) from None
