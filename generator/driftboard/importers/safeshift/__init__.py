"""The adapter for SafeShift: its result folders, its matrices, and the way its command lines name them."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from driftboard.core.errors import Refusal
from driftboard.storage.experiments import EXPERIMENT_FILE, experiment_file_in
from driftboard.storage.files import command_word, shown
from driftboard.storage.results import Results, open_results

if TYPE_CHECKING:
    from driftboard.importers.writing import Imported

RESULTS = "results.jsonl"


def folder_named_by(path: Path) -> Path:
    """SafeShift's lines name a folder by its results.jsonl, whether or not there is one."""
    return path.parent if path.name == RESULTS else path


def wrote(folder: Path) -> bool:
    return (folder / RESULTS).is_file() and experiment_file_in(folder) is None


def import_first(folder: Path) -> Refusal:
    """What to do before SafeShift's own results can be graded again or labelled."""
    return Refusal(
        f"{shown(folder)} holds SafeShift's results, which have no prompts. Run `driftboard import "
        f"safeshift --source {command_word(folder)} --output DIR`, list the scenario files under `scenarios` "
        "in DIR/experiment.yaml, and name DIR in its place."
    )


def import_safeshift(source: Path, output: Path) -> "Imported":
    from driftboard.importers.safeshift.results import import_results

    return import_results(source / RESULTS if source.is_dir() else source, output)


@contextmanager
def opened(folder: Path) -> Iterator[Results]:
    """Its results, imported for the occasion."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        imported = Path(scratch, folder.resolve().name)
        import_safeshift(folder, imported)
        try:
            yield open_results(imported)
        except Refusal as refusal:  # it must name the user's folder, since this one is about to go
            if shown(imported / EXPERIMENT_FILE) in str(refusal):
                raise import_first(folder) from None
            raise type(refusal)(str(refusal).replace(shown(imported), shown(folder))) from None
