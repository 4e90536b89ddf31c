"""Text of any length, kept in files that git hosts accept, and checked by hash when it is read."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.storage.files import shown, text_sha256

Parts = dict[str, str]  # file name -> SHA-256, in the order of the text


def write_parts(folder: Path, name: str, lines: Iterable[bytes]) -> Parts:
    """The lines go to `name`, and those that do not fit to `name.2` and so on."""
    paths, size = [folder / name], 0
    paths[0].parent.mkdir(parents=True, exist_ok=True)
    file = paths[0].open("xb")
    try:
        for line in lines:
            if size and size + len(line) >= limits.STORED_FILE_BYTES:
                file.close()
                paths.append(folder / f"{name}.{len(paths) + 1}")
                file, size = paths[-1].open("xb"), 0
            size += file.write(line + b"\n")
    finally:
        file.close()
    return {path.relative_to(folder).as_posix(): text_sha256(path) for path in paths}


def read_parts(folder: Path, parts: Parts) -> Iterator[bytes]:
    for name, expected in parts.items():
        path = folder / name
        if not path.is_file() or text_sha256(path) != expected:
            raise Refusal(
                f"{shown(path)} {'has changed' if path.exists() else 'is gone'}, and a release never "
                "changes. Restore it from version control, or withdraw the release."
            )
        with path.open("rb") as file:
            yield from file
