"""Small file operations that the whole store shares."""

import os
import re
import secrets
import shlex
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from pydantic import BaseModel, ValidationError

from driftboard.core.digests import digest
from driftboard.core.errors import Refusal

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def shown(path: Path) -> str:
    """A path as the user would type it from the current folder."""
    absolute = Path(os.path.abspath(path))
    return str(absolute.relative_to(Path.cwd()) if absolute.is_relative_to(Path.cwd()) else path)


def command_word(path: Path) -> str:
    """A path as it goes into a command that the user is told to run."""
    return shlex.quote(Path(shown(path)).as_posix())


def slug(name: str) -> str:
    """A file name for any text. Names that differ, even only in case, get different ones."""
    ascii_name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode("ascii")
    plain = re.sub(r"[^a-z0-9_]+", "-", ascii_name.lower())[:60].strip("-_")
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d|index|readme|", plain)
    return plain if plain == name and not reserved else f"{plain or 'x'}-{digest(name)[:8]}"


def visible_files(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Every such file below a folder, in one order on all platforms, without the hidden ones."""
    found: list[Path] = []
    seen: set[str] = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        seen.add(os.path.realpath(parent))
        folders[:] = [
            name for name in folders if _visible(name) and os.path.realpath(Path(parent, name)) not in seen
        ]
        found += [Path(parent, name) for name in names if _visible(name) and name.lower().endswith(suffixes)]
    return sorted(found, key=Path.as_posix)


def _visible(name: str) -> bool:
    return not name.startswith((".", "~$", "__MACOSX"))


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            content = b"" if (large := os.fstat(file.fileno()).st_size > limit) else file.read(limit + 1)
    except OSError as error:
        raise Refusal(f"{shown(path)}: cannot be read: {error.strerror}.") from None
    if large or len(content) > limit:
        raise Refusal(f"{shown(path)}: larger than the limit of {limit // 1_000_000} MB.")
    return content


def write_atomically(path: Path, content: str | bytes) -> None:
    """Leave the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        draft.write_bytes(content.encode("utf-8") if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_model(path: Path, model: BaseModel) -> None:
    write_atomically(path, model.model_dump_json(indent=1) + "\n")


def newer_format(path: Path, found: int) -> Refusal:
    return Refusal(f"{shown(path)}: format {found} was written by a newer driftboard. Upgrade to read it.")


def read_versioned(path: Path, newest_format: int, read: Callable[[dict[str, Any]], T]) -> T:
    """Read a stored JSON file that carries its format's version."""
    try:
        data = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
        if data["format"] > newest_format:
            raise newer_format(path, data["format"])
        return read(data)
    except (FileNotFoundError, KeyError, TypeError, msgspec.DecodeError, ValidationError):
        raise Refusal(f"{shown(path)}: missing or damaged. Restore it from version control.") from None


def read_model(path: Path, model: type[M], newest_format: int) -> M:
    return read_versioned(path, newest_format, model.model_validate)


def text_sha256(path: Path) -> str:
    """The hash of a text file, whichever line ends a checkout gave it."""
    hasher = sha256()
    with path.open("rb") as file:
        for line in file:
            hasher.update(line.rstrip(b"\r\n") + b"\n")
    return hasher.hexdigest()


@contextmanager
def locked(path: Path, *, wait_s: float, busy: str) -> Iterator[None]:
    """Hold a lock that the system frees if the process dies."""
    from filelock import FileLock, Timeout

    lock = FileLock(path)
    try:
        lock.acquire(timeout=wait_s)
    except Timeout:
        raise Refusal(busy) from None
    try:
        yield
    finally:
        lock.release()
