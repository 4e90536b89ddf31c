"""List what the cache holds, and remove entries by name."""

import contextlib
import fnmatch
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from driftboard.core.errors import Refusal
from driftboard.serving.cache import WHOLE, cache_root, is_whole

_KINDS = {"engines": "engine", "models": "model", "tools": "tool"}
# What follows a model's name in those of its entries: a type or a GGUF file, and a digest.
_OF_A_MODEL = r"(-file-list|(?<=gguf)-.*-gguf)?(-([IT]?Q\d\w*|B?F16|F32))?-[0-9a-f]{24}"


@dataclass(frozen=True)
class CacheEntry:
    kind: str
    name: str
    size: int
    whole: bool
    path: Path


def list_entries() -> tuple[CacheEntry, ...]:
    """Only folders that driftboard filled, each of which has a lock file beside it or is marked whole."""
    return tuple(
        CacheEntry(kind, path.name, _size(path), is_whole(path), path)
        for folder, kind in _KINDS.items()
        for path in sorted((cache_root() / folder).glob("*"))
        if path.is_dir() and not path.is_symlink() and (is_whole(path) or Path(f"{path}.lock").exists())
    )


def remove_entries(names: Sequence[str]) -> tuple[CacheEntry, ...]:
    """All of them, or none if one is unknown or is being written."""
    entries = list_entries() if names else ()
    for name in names:
        if not any(_is_named(entry, name) for entry in entries):
            raise Refusal(f"--remove: the cache holds no `{name}`. `driftboard cache` lists what it holds.")
    chosen = tuple(entry for entry in entries if any(_is_named(entry, name) for name in names))
    with contextlib.ExitStack() as locks:
        for entry in chosen:
            try:
                locks.enter_context(FileLock(f"{entry.path}.lock", blocking=False))
            except Timeout:
                raise Refusal(
                    f"--remove: another process is preparing {entry.name}. Let it finish."
                ) from None
        for entry in chosen:
            (entry.path / WHOLE).unlink(missing_ok=True)  # first, in case the removal is interrupted
            shutil.rmtree(entry.path)
    return chosen


def _is_named(entry: CacheEntry, name: str) -> bool:
    pattern = re.sub(r"[^A-Za-z0-9_*?]+", "-", name).strip("-")
    return fnmatch.fnmatch(entry.name.replace(".", "-").lower(), pattern.lower()) or bool(
        re.fullmatch(re.escape(pattern) + _OF_A_MODEL, entry.name, re.IGNORECASE)
    )


def _size(folder: Path) -> int:
    size = 0
    for path in folder.rglob("*"):
        with contextlib.suppress(FileNotFoundError):  # another process may be at work in it
            size += path.lstat().st_size
    return size
