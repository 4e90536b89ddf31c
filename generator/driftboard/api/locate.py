"""Finding the results that a path names."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path

from driftboard.core.progress import SILENT, Progress
from driftboard.importers import safeshift
from driftboard.storage.results import Results, open_results


def results_folder(path: str | PathLike[str]) -> Path:
    return safeshift.folder_named_by(Path(path))


def is_foreign(folder: Path) -> bool:
    """Whether another tool wrote it. Such a folder can be read, but nothing is written into it."""
    return safeshift.wrote(folder)


def own_folder(path: str | PathLike[str]) -> Path:
    """The folder of results that a command is to write into."""
    if is_foreign(folder := results_folder(path)):
        raise safeshift.import_first(folder)
    return folder


@contextmanager
def open_any(path: str | PathLike[str], progress: Progress = SILENT) -> Iterator[Results]:
    """An experiment's or a run's results, or those in another tool's folder."""
    if is_foreign(folder := results_folder(path)):
        with safeshift.opened(folder) as results:
            yield results
        return
    results = open_results(folder)
    for note in results.experiment.notes if results.experiment else ():
        progress.note(note)
    yield results
