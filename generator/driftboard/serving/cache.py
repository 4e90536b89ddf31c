"""The user's cache of engines and model files, where an entry is either whole or absent."""

import errno
import functools
import hashlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from driftboard.core.errors import Refusal
from driftboard.core.progress import Progress

CACHE_SETTING = "DRIFTBOARD_CACHE"


def cache_root() -> Path:
    return Path(os.environ.get(CACHE_SETTING) or platformdirs.user_cache_dir("driftboard")).absolute()


def is_whole(entry: Path) -> bool:
    return (entry / ".whole").exists()


def fill_once(entry: Path, fill: Callable[[Path], None], progress: Progress) -> Path:
    """Return the folder `entry`, after `fill` has filled it, now or in any earlier process.

    It is filled in place and marked last, since a conda environment cannot be moved once installed.
    """
    if is_whole(entry):
        return entry
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(f"{entry}.lock")
        try:
            lock.acquire(blocking=False)
        except Timeout:
            progress.note(f"Waiting for another driftboard process that is preparing {entry.name}.")
            lock.acquire()
        try:
            if not is_whole(entry):
                _fill_from_empty(entry, fill)
        finally:
            lock.release()
    except OSError as error:
        raise cannot_write(entry, error, CACHE_SETTING) from error
    return entry


def cannot_write(folder: Path, error: OSError, setting: str) -> Refusal:
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return Refusal(f"{folder}: the disk is full. Free some space, or set {setting} to another disk.")
    return Refusal(f"{folder}: {error.strerror or error}. Set {setting} to a folder that you can write to.")


def require_space(folder: Path, size: int, purpose: str, setting: str = CACHE_SETTING) -> None:
    """Fail before a long write, and before another program reports a full disk in words of its own."""
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    if (free := shutil.disk_usage(existing).free) < size:
        raise Refusal(
            f"{purpose} needs {in_units(size)} of disk, and {existing} has {in_units(free)} free. Free some "
            f"space (`driftboard cache` lists what is stored), or set {setting} to another disk."
        )


def in_units(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def sha256_of(path: Path) -> str:
    status = path.stat()
    return _sha256(path, status.st_size, status.st_mtime_ns)


@functools.cache
def _sha256(path: Path, _size: int, _modified: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _fill_from_empty(entry: Path, fill: Callable[[Path], None]) -> None:
    if entry.exists():
        shutil.rmtree(entry)
    entry.mkdir()
    try:
        fill(entry)
        (entry / ".whole").touch()
    except BaseException:
        shutil.rmtree(entry, ignore_errors=True)
        raise
