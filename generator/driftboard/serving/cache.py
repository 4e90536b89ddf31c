"""The user's cache of engines and model files, where an entry is either whole or absent."""

import contextlib
import errno
import functools
import hashlib
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from driftboard.core.errors import Refusal
from driftboard.core.progress import Progress

CACHE_SETTING = "DRIFTBOARD_CACHE"
WHOLE = ".whole"


def cache_root() -> Path:
    return Path(os.environ.get(CACHE_SETTING) or platformdirs.user_cache_dir("driftboard")).absolute()


def is_whole(entry: Path) -> bool:
    return (entry / WHOLE).exists()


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


def sha256_of(path: Path) -> str:
    status = path.stat()
    return _sha256(path, f"{status.st_size} {status.st_mtime_ns}")


@functools.cache
def _sha256(path: Path, version: str) -> str:
    """Reading gigabytes takes seconds, so a file in the cache has its digest noted beside it."""
    note = path.with_name(f".{path.name}.sha256")
    ours = is_whole(path.parent) and path.is_relative_to(cache_root())
    with contextlib.suppress(OSError, ValueError):
        if ours and (noted := re.fullmatch(rf"{version} (\w{{64}})", note.read_text(encoding="ascii"))):
            return noted[1]
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
    if ours:
        with contextlib.suppress(OSError):
            note.write_text(f"{version} {digest}", encoding="ascii")
    return digest


def _fill_from_empty(entry: Path, fill: Callable[[Path], None]) -> None:
    if entry.exists():
        shutil.rmtree(entry)
    entry.mkdir()
    try:
        fill(entry)
        (entry / WHOLE).touch()
    except BaseException:
        shutil.rmtree(entry, ignore_errors=True)
        raise
