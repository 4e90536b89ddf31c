"""Append-only logs of JSON lines.

Each writer starts a part of its own, so a part never changes once its writer has gone. A release can
then pin parts by hash, git merges them without conflict, and a torn last line harms nothing after it.
"""

import os
import re
import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from io import FileIO
from pathlib import Path
from typing import BinaryIO, Generic, Self, TypeVar

import msgspec

from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.core.records import Record
from driftboard.storage import format1
from driftboard.storage.files import newer_format, shown

R = TypeVar("R", bound=Record)

LOG_FORMAT = 2
_PART = re.compile(r"(\d+)-[0-9a-f]+(?:\.v(\d+))?\.jsonl")  # its number, and its format unless that is 1
_OFFSET_BITS = 40
_OPEN_PARTS = 32
_decode_id = msgspec.json.Decoder(Record).decode
_encode = msgspec.json.Encoder().encode


def parts_in(folder: Path) -> list[Path]:
    names = os.listdir(folder) if folder.is_dir() else ()
    return [folder / name for name in sorted(names) if _PART.fullmatch(name)]


def format_of(part: Path) -> int:
    found = _PART.fullmatch(part.name)
    return int(found[2]) if found and found[2] else 1


def new_part(folder: Path, format_: int = LOG_FORMAT) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    last = max((int(part.name.partition("-")[0]) for part in parts_in(folder)), default=0)
    return folder / f"{last + 1:05d}-{secrets.token_hex(4)}{f'.v{format_}' * (format_ > 1)}.jsonl"


class Log(Generic[R]):
    """The records in some folders, oldest first, found by id. Only their positions are held in memory."""

    def __init__(
        self,
        folders: Path | Sequence[Path],
        record: type[R],
        only: Collection[Path] | None = None,
        amend: Callable[[R], R] | None = None,
    ) -> None:
        self._amend = amend  # applied to each record that is read
        self._folders = [folders] if isinstance(folders, Path) else folders
        self._decoders = {1: format1.decoder(record), LOG_FORMAT: msgspec.json.Decoder(record).decode}
        self._only = only
        self._indexed: list[tuple[Path, int]] = []  # each part, and its format
        self._positions: dict[str, int] | None = None
        self._superseded: dict[str, list[int]] = {}
        self._open: dict[int, BinaryIO] = {}
        self._read_offsets: defaultdict[Path, set[int]] | None = None

    @property
    def folder(self) -> Path:
        """Where new records go."""
        return self._folders[-1]

    def parts(self) -> list[Path]:
        found = [part for folder in self._folders for part in parts_in(folder)]
        return found if self._only is None else [part for part in found if part in self._only]

    def __len__(self) -> int:
        return len(self._index())

    def __contains__(self, record_id: str) -> bool:
        return record_id in self._index()

    def __iter__(self) -> Iterator[R]:
        return map(self._read, list(self._index().values()))

    def get(self, record_id: str) -> R | None:
        position = self._index().get(record_id)
        return None if position is None else self._read(position)

    def last(self) -> R | None:
        positions = self._index().values()
        return self._read(max(positions)) if positions else None

    def superseded(self, record_id: str) -> Iterator[R]:
        """The earlier records with this id, newest first."""
        self._index()
        return map(self._read, reversed(self._superseded.get(record_id, ())))

    def track_reads(self) -> dict[Path, set[int]]:
        """From now on, gathers the offset of each record that is read, by part."""
        self._read_offsets = defaultdict(set)
        return self._read_offsets

    def writer(self) -> "Writer[R]":
        """What it appends can be read here once it is closed."""
        return Writer(self)

    def close(self) -> None:
        """Free the files and the index. The next read sees what is on disk by then."""
        while self._open:
            self._open.popitem()[1].close()
        self._positions, self._superseded = None, {}

    __del__ = close

    def _index(self) -> dict[str, int]:
        if self._positions is None:
            positions: dict[str, int] = {}
            self._indexed = [(part, format_of(part)) for part in self.parts()]
            for number, (part, format_) in enumerate(self._indexed):
                if format_ not in self._decoders:
                    raise newer_format(part, format_)
                self._index_part(part, number << _OFFSET_BITS, positions)
            self._positions = positions
        return self._positions

    def _index_part(self, part: Path, position: int, positions: dict[str, int]) -> None:
        with part.open("rb") as file:
            for line_number, line in enumerate(file, 1):
                try:
                    record_id = _decode_id(line).id
                except (msgspec.DecodeError, UnicodeDecodeError):
                    # Only the last line can have been torn by a crash.
                    if line.strip() and file.read(1):
                        raise _damaged(f"{shown(part)}:{line_number}") from None
                else:
                    if record_id in positions:
                        self._superseded.setdefault(record_id, []).append(positions[record_id])
                    positions[record_id] = position
                position += len(line)

    def _read(self, position: int) -> R:
        number, offset = divmod(position, 1 << _OFFSET_BITS)
        part, format_ = self._indexed[number]
        if (file := self._open.get(number)) is None:
            if len(self._open) >= _OPEN_PARTS:
                self._open.pop(next(iter(self._open))).close()
            file = self._open[number] = part.open("rb")
        if self._read_offsets is not None:
            self._read_offsets[part].add(offset)
        file.seek(offset)
        try:
            record: R = self._decoders[format_](file.readline())
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise _damaged(shown(part)) from None
        return self._amend(record) if self._amend else record


class Writer(Generic[R]):
    """Hands each record to the system at once, so a killed process loses none."""

    def __init__(self, log: Log[R]) -> None:
        self._log = log
        self._file: FileIO | None = None
        self._size = 0

    def append(self, record: R) -> None:
        line = _encode(record) + b"\n"
        if self._file is None or self._size + len(line) > limits.STORED_FILE_BYTES:
            if self._file:
                self._file.close()
            self._file, self._size = FileIO(new_part(self._log.folder), "x"), 0
        self._size += len(line)
        while line:  # a nearly full disk takes part of a write, and refuses the rest
            line = line[self._file.write(line) :]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._file:
            self._file.close()
            self._log.close()


def _damaged(where: str) -> Refusal:
    return Refusal(f"{where}: a stored record is damaged. Restore the file from version control.")
