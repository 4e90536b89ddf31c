"""Putting a folder that a command made in place, without ever removing a file that it did not write."""

import glob
import os
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from driftboard.core.errors import Refusal, some
from driftboard.core.schema import Frozen
from driftboard.storage.files import read_model, shown, write_model

RECEIPT_FORMAT = 1
_IN_USE, _PREVIOUS = "driftboard.lock", "old"


class Receipt(Frozen):
    """The files that a command wrote into a folder."""

    format: int
    files: tuple[str, ...]
    about: dict[str, str] = {}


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
def scratch_folder(parent: Path, name: str) -> Iterator[Path]:
    """A hidden folder for making `parent / name`. It first removes those that a killed command left."""
    from filelock import FileLock, Timeout

    parent.mkdir(parents=True, exist_ok=True)
    for mark in parent.glob(f".{glob.escape(name)}-????????/{_IN_USE}"):
        with suppress(Timeout, OSError):
            with FileLock(mark, timeout=0):  # the system frees the lock of a process that died
                if (mark.parent / _PREVIOUS).exists() and not (parent / name).exists():
                    (mark.parent / _PREVIOUS).rename(parent / name)  # it died between two renames
            shutil.rmtree(mark.parent)
    with (
        tempfile.TemporaryDirectory(prefix=f".{name}-", dir=parent) as scratch,
        FileLock(Path(scratch, _IN_USE)),
    ):
        yield Path(scratch)


@dataclass(frozen=True)
class Output:
    folder: Path
    command: str  # that makes it
    receipt: str  # the name of the hidden file by which the command knows its own

    @contextmanager
    def replacing(self, about: Mapping[str, str] | None = None) -> Iterator[Path]:
        """Yield a folder to fill, which takes this one's place only if that succeeds.

        What others put into an earlier one, such as a CNAME file or a .git folder, moves into the new one.
        """
        self.require_ours()
        target = self.folder.resolve()
        with scratch_folder(target.parent, target.name) as scratch:
            draft, previous = scratch / "new", scratch / _PREVIOUS
            draft.mkdir()
            yield draft
            receipt = Receipt(format=RECEIPT_FORMAT, files=tuple(files_in(draft)), about=dict(about or {}))
            write_model(draft / self.receipt, receipt)
            self._carry_over(target, draft)
            try:
                if target.exists():
                    target.rename(previous)
                draft.rename(target)
            finally:
                if previous.exists() and not target.exists():
                    previous.rename(target)

    def require_ours(self) -> None:
        target = self.folder.resolve()
        if Path.cwd().resolve().is_relative_to(target):
            raise Refusal(f"{self.folder}: the current folder lies in it. Name a new or empty folder.")
        if (
            target.exists()
            and not (target / self.receipt).is_file()
            and (target.is_file() or any(target.iterdir()))
        ):
            raise Refusal(
                f"{shown(self.folder)}: it exists, and `driftboard {self.command}` did not make it, so it is "
                "left alone. Move it, or name a new or empty folder."
            )

    def _carry_over(self, target: Path, draft: Path) -> None:
        self.require_ours()  # again, since filling the draft takes a while
        if not (target / self.receipt).is_file():
            return
        ours = {self.receipt, *read_model(target / self.receipt, Receipt, RECEIPT_FORMAT).files}
        theirs = [name for name in files_in(target) if name not in ours]
        if clashing := [name for name in theirs if (draft / name).exists()]:
            raise Refusal(
                f"{shown(self.folder)}: this would overwrite {some(clashing)}, which no {self.command} "
                f"wrote. Move it, and {self.command} again."
            )
        for parent, folders, names in os.walk(target):
            if not folders and not names:  # git needs its empty folders
                (draft / Path(parent).relative_to(target)).mkdir(parents=True, exist_ok=True)
        for name in theirs:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(target / name, draft / name, follow_symlinks=False)
