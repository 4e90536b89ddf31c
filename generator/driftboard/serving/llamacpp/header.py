"""The few facts that serving needs from a GGUF file. `gguf.GGUFReader` takes seconds on a vocabulary."""

import os
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from driftboard.core.errors import Refusal

_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_STRING = 8
_FLOAT_TENSORS = {0, 1, 30}  # F32, F16, BF16


@dataclass(frozen=True)
class Header:
    file_type: str | None  # as llama-quantize spells it
    quantized: bool
    weights: int
    trained_context: int | None
    parts: int


def read_header(path: Path, name: str) -> Header:
    try:
        with path.open("rb") as file:
            return _read(file)
    except (OSError, ValueError, KeyError, struct.error) as error:
        raise Refusal(f"model: {name} is not a readable GGUF file ({error}). Download it again.") from error


def _read(file: BinaryIO) -> Header:
    from gguf import LlamaFileType

    if file.read(4) != b"GGUF":
        raise ValueError("it does not start with GGUF")
    _version, n_tensors, n_keys = struct.unpack("<IQQ", file.read(20))
    keys = {_value(file, _STRING): _value(file, _number(file, "I")) for _ in range(n_keys)}
    kinds, weights = set(), 0
    for _ in range(n_tensors):
        _value(file, _STRING)
        count = 1
        for _ in range(_number(file, "I")):
            count *= _number(file, "Q")
        weights += count
        kinds.add(struct.unpack("<IQ", file.read(12))[0])
    names = {kind.value: kind.name.removeprefix("MOSTLY_").removeprefix("ALL_") for kind in LlamaFileType}
    label, quantized = names.get(keys.get("general.file_type", -1)), bool(kinds - _FLOAT_TENSORS)
    return Header(
        # The server repeats this label, so it counts only if the tensors bear it out.
        file_type=None if (label in ("F32", "F16", "BF16")) == quantized else label,
        quantized=quantized,
        weights=weights,
        trained_context=keys.get(f"{keys.get('general.architecture')}.context_length"),
        parts=keys.get("split.count") or 1,
    )


def _number(file: BinaryIO, code: str) -> Any:
    return struct.unpack(f"<{code}", file.read(struct.calcsize(f"<{code}")))[0]


def _value(file: BinaryIO, kind: int) -> Any:
    """A number or a string. An array is passed over."""
    if kind in _NUMBERS:
        return _number(file, _NUMBERS[kind])
    if kind == _STRING:
        length = _number(file, "Q")
        if length > 2**30:
            raise ValueError("a string's length is impossible")
        return file.read(length).decode("utf-8", errors="replace")
    item, count = struct.unpack("<IQ", file.read(12))
    if item == _STRING:
        for _ in range(count):
            file.seek(int(_number(file, "Q")), os.SEEK_CUR)
    else:
        file.seek(count * struct.calcsize(f"<{_NUMBERS[item]}"), os.SEEK_CUR)
    return None
