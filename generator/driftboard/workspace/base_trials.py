"""The further trials that `ci decide` asks of a change's base. They travel with the change.

They lie in the experiment's `base-trials/<the base's newest run>/`, as they would lie in the base's folder.
"""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from driftboard.storage.opinions import OPINIONS
from driftboard.storage.outputs import files_in
from driftboard.storage.runs import RUNS, run_folders

BASE_TRIALS = "base-trials"


def add_base_trials(folder: Path, base: Path) -> int:
    """Put them into a copy of the base's experiment, and count their files. They replace nothing."""
    kept = _kept_for(folder, base)
    return _copy(kept, base, _records(kept) - _records(base))


@contextmanager
def keeping_base_trials(folder: Path, base: Path) -> Iterator[None]:
    """Keep what is added to a copy of the base, even after an interruption. Those of other bases go."""
    kept, own = _kept_for(folder, base), _records(base)
    add_base_trials(folder, base)
    try:
        yield
    finally:
        _copy(base, kept, _records(base) - own)
        for other in kept.parent.glob("*"):
            if other != kept:
                shutil.rmtree(other, ignore_errors=True)


def _kept_for(folder: Path, base: Path) -> Path:
    return folder / BASE_TRIALS / run_folders(base)[-1].name


def _records(folder: Path) -> set[Path]:
    names = (Path(top, name) for top in (RUNS, OPINIONS) for name in files_in(folder / top))
    visible = (name for name in names if not any(part.startswith(".") for part in name.parts))
    return {name for name in visible if not (folder / name).is_symlink()}


def _copy(source: Path, target: Path, names: set[Path]) -> int:
    for name in names:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / name, target / name)
    return len(names)
