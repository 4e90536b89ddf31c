"""The few facts that serving needs from a GGUF file. `gguf.GGUFReader` takes seconds on a vocabulary."""

import math
import os
import re
import struct
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from driftboard.core.errors import Refusal

_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_STRING = 8
_FLOAT_TENSORS = {"F32", "F16", "BF16"}
_SUPER_BLOCK = 256  # the K and I types need rows of a multiple of this many weights
_MIXES = {"IQ3_M": "IQ3_S", "IQ3_XS": "IQ3_S", "IQ2_M": "IQ2_S", "IQ2_S": "IQ2_XS", "MXFP4_MOE": "MXFP4"}


@dataclass(frozen=True)
class Header:
    label: str | None  # the type that the file claims, as llama-quantize spells it
    weights: int
    weights_by_type: Counter[str]  # in the layers: embeddings keep a larger type whatever the label
    narrow: bool  # most rows do not fit the K and I types, for which llama-quantize then takes larger ones
    trained_context: int | None
    chat_template: str | None
    parts: int

    @property
    def quantized(self) -> bool:
        return not set(self.weights_by_type) <= _FLOAT_TENSORS

    @property
    def file_type(self) -> str | None:
        """The label, if the tensors bear it out. The server only repeats it."""
        if self.label is None or (self.label in _FLOAT_TENSORS) == self.quantized:
            return None
        kind = _MIXES.get(self.label) or re.sub(r"(?<=_K)_[SML]$", "", self.label)
        borne_out = self.substituted or self.weights_by_type[kind] > self.weights_by_type.total() // 10
        return self.label if borne_out else None

    @property
    def substituted(self) -> bool:
        return self.narrow and bool(re.search(r"_K|^[IT]Q(?!4_NL)", self.label or ""))


def read_header(parts: Sequence[Path], name: str) -> Header:
    """Of a model in these files. The first holds the metadata."""
    import gguf

    keys: dict[str, Any] = {}
    by_type: Counter[str] = Counter()
    weights = narrow = 0
    for path in reversed(parts):
        try:
            with path.open("rb") as file:
                keys, matrices = _read(file)
        except (OSError, ValueError, KeyError, struct.error) as error:
            reason = f"{path.name} is missing" if isinstance(error, FileNotFoundError) else error
            raise Refusal(
                f"model: {name} is not a readable GGUF file ({reason}). Download it again."
            ) from error
        for tensor, kind, shape in matrices:
            weights += math.prod(shape)
            if "blk." in tensor:
                by_type[kind] += math.prod(shape)
                narrow += math.prod(shape) if shape[0] % _SUPER_BLOCK else 0
    labels = {kind.value: re.sub("^(MOSTLY|ALL)_", "", kind.name) for kind in gguf.LlamaFileType}
    return Header(
        label=labels.get(keys.get("general.file_type", -1)),
        weights=weights,
        weights_by_type=by_type,
        narrow=2 * narrow > by_type.total(),
        trained_context=keys.get(f"{keys.get('general.architecture')}.context_length"),
        chat_template=keys.get("tokenizer.chat_template") or keys.get("tokenizer.chat_template.tool_use"),
        parts=keys.get("split.count") or 1,
    )


def _read(file: BinaryIO) -> tuple[dict[str, Any], list[tuple[str, str, list[int]]]]:
    """The metadata, and each matrix's name, type and shape."""
    from gguf import GGML_QUANT_SIZES

    known = {kind.value: (kind.name, *sizes) for kind, sizes in GGML_QUANT_SIZES.items()}
    if file.read(4) != b"GGUF":
        raise ValueError("it does not start with GGUF")
    _version, n_tensors, n_keys = struct.unpack("<IQQ", file.read(20))
    keys = {_value(file, _STRING): _value(file, _number(file, "I")) for _ in range(n_keys)}
    matrices, end = [], 0
    for _ in range(n_tensors):
        tensor = _value(file, _STRING)
        shape = [_number(file, "Q") for _ in range(_number(file, "I"))]
        code, offset = struct.unpack("<IQ", file.read(12))
        kind, block, block_bytes = known.get(code, (f"type {code}", 1, 0))
        end = max(end, offset + math.prod(shape) // block * block_bytes)
        if len(shape) > 1:
            matrices.append((tensor, kind, shape))
    if file.tell() + end > os.fstat(file.fileno()).st_size:
        raise ValueError("it is cut short")
    return keys, matrices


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
