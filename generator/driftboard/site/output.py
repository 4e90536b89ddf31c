"""Putting a finished site in place, without ever removing a file that a build did not write."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from driftboard.core.errors import Refusal, some
from driftboard.core.schema import Frozen
from driftboard.storage.files import read_model, shown, write_model

RECEIPT = ".driftboard-site.json"
PAGES_LIMIT_BYTES = 1_000_000_000
_RECEIPT_FORMAT = 1


class _Receipt(Frozen):
    format: int
    files: tuple[str, ...]


def files_in(folder: Path) -> list[str]:
    """Every file and link below a folder, as relative paths."""
    return sorted(
        Path(parent, name).relative_to(folder).as_posix()
        for parent, folders, names in os.walk(folder)
        for name in (*names, *(name for name in folders if os.path.islink(Path(parent, name))))
    )


def size_of(folder: Path) -> int:
    return sum((folder / name).lstat().st_size for name in files_in(folder))


@contextmanager
def replacing(output: Path) -> Iterator[Path]:
    """Yield a folder to fill, which takes the place of `output` only if that succeeds.

    What others put in an earlier site, such as a CNAME file or a .git folder, moves into the new one.
    """
    target = output.resolve()
    _require_ours(output, target)
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{target.name}-", dir=target.parent) as scratch:
        draft, previous = Path(scratch, "new"), Path(scratch, "old")
        draft.mkdir()
        yield draft
        write_model(draft / RECEIPT, _Receipt(format=_RECEIPT_FORMAT, files=tuple(files_in(draft))))
        _carry_over(output, target, draft)
        try:
            if target.exists():
                target.rename(previous)
            draft.rename(target)
        finally:
            if previous.exists() and not target.exists():
                previous.rename(target)


def _require_ours(output: Path, target: Path) -> None:
    if Path.cwd().resolve().is_relative_to(target):
        raise Refusal(f"{output}: the current folder lies in it. Name another folder, such as `site`.")
    if target.exists() and not (target / RECEIPT).is_file() and (target.is_file() or any(target.iterdir())):
        raise Refusal(
            f"{shown(output)}: it exists, and `driftboard build` did not make it, so it is left alone. "
            "Move it, or name a new or empty folder."
        )


def _carry_over(output: Path, target: Path, draft: Path) -> None:
    _require_ours(output, target)  # again, since a build takes a while
    if not (target / RECEIPT).is_file():
        return
    ours = {RECEIPT, *read_model(target / RECEIPT, _Receipt, _RECEIPT_FORMAT).files}
    theirs = [name for name in files_in(target) if name not in ours]
    if clashing := [name for name in theirs if (draft / name).exists()]:
        raise Refusal(
            f"{shown(output)}: the new site would overwrite {some(clashing)}, which no build wrote. "
            "Move it, and build again."
        )
    for parent, folders, names in os.walk(target):
        if not folders and not names:  # git needs its empty folders
            (draft / Path(parent).relative_to(target)).mkdir(parents=True, exist_ok=True)
    for name in theirs:
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(target / name, draft / name, follow_symlinks=False)
