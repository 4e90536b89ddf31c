"""Append-only logs of JSON lines.

Each writer starts a part of its own, so a part never changes once its writer has gone. A release can
then pin parts by hash, git merges them without conflict, and a torn last line harms nothing after it.
"""

import secrets
from collections.abc import Collection, Iterator
from io import FileIO
from pathlib import Path
from typing import BinaryIO, Generic, Self, TypeVar

import msgspec

from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.core.records import Record
from driftboard.storage.files import shown

R = TypeVar("R", bound=Record)

_OFFSET_BITS = 40
_OPEN_PARTS = 32
_decode_id = msgspec.json.Decoder(Record).decode
_encode = msgspec.json.Encoder().encode


class Log(Generic[R]):
    """The records in a folder, found by id. Only their positions are held in memory."""

    def __init__(self, folder: Path, record: type[R], only: Collection[Path] | None = None) -> None:
        self.folder = folder
        self._decode = msgspec.json.Decoder(record).decode
        self._only = only
        self._indexed: list[Path] = []
        self._positions: dict[str, int] | None = None
        self._open: dict[int, BinaryIO] = {}

    def parts(self) -> list[Path]:
        found = sorted(self.folder.glob("[0-9]*.jsonl"))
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

    def writer(self) -> "Writer[R]":
        """What it appends can be read here once it is closed."""
        return Writer(self)

    def close(self) -> None:
        """Free the files and the index. The next read sees what is on disk by then."""
        while self._open:
            self._open.popitem()[1].close()
        self._positions = None

    __del__ = close

    def _index(self) -> dict[str, int]:
        if self._positions is None:
            positions: dict[str, int] = {}
            self._indexed = self.parts()
            for number, part in enumerate(self._indexed):
                position = number << _OFFSET_BITS
                with part.open("rb") as file:
                    for line_number, line in enumerate(file, 1):
                        try:
                            positions[_decode_id(line).id] = position
                        except (msgspec.DecodeError, UnicodeDecodeError):
                            # Only the last line can have been torn by a crash.
                            if line.strip() and file.read(1):
                                raise _damaged(f"{shown(part)}:{line_number}") from None
                        position += len(line)
            self._positions = positions
        return self._positions

    def _read(self, position: int) -> R:
        number, offset = divmod(position, 1 << _OFFSET_BITS)
        if (file := self._open.get(number)) is None:
            if len(self._open) >= _OPEN_PARTS:
                self._open.pop(next(iter(self._open))).close()
            file = self._open[number] = self._indexed[number].open("rb")
        file.seek(offset)
        try:
            return self._decode(file.readline())
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise _damaged(shown(self._indexed[number])) from None


class Writer(Generic[R]):
    """Hands each record to the system at once, so a killed process loses none."""

    def __init__(self, log: Log[R]) -> None:
        self._log = log
        self._file: FileIO | None = None
        self._size = 0

    def append(self, record: R) -> None:
        line = _encode(record) + b"\n"
        if self._file is None or self._size + len(line) > limits.STORED_FILE_BYTES:
            self._file = self._next_part()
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

    def _next_part(self) -> FileIO:
        if self._file:
            self._file.close()
        self._size = 0
        self._log.folder.mkdir(parents=True, exist_ok=True)
        last = max((part.name[:5] for part in self._log.parts() if part.name[:5].isdecimal()), default="0")
        return FileIO(self._log.folder / f"{int(last) + 1:05d}-{secrets.token_hex(4)}.jsonl", "x")


def _damaged(where: str) -> Refusal:
    return Refusal(f"{where}: a stored record is damaged. Restore the file from version control.")
