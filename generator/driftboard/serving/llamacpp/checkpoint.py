"""The files of a Hugging Face model: which of them matter, and what their headers say."""

import contextlib
import json
import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from driftboard.core.errors import Refusal

_LAYOUTS = (("model", "safetensors"), ("pytorch_model", "bin"))


@dataclass(frozen=True)
class Tensor:
    name: str
    dtype: str
    shape: list[int]
    file: Path
    start: int
    end: int


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(f"{path.name} is not JSON: {error}") from error


def settings_files(files: Iterable[str]) -> list[str]:
    """A model's configuration, tokenizer and chat template: data, and never code."""
    return [file for file in files if re.fullmatch(r"\w[\w.-]*\.(json|jinja|txt|model|tiktoken)", file)]


def weight_files(folder: Path, files: Collection[str]) -> list[str]:
    """One copy of the weights, of the several that `files` may hold. `folder` has the settings files."""
    for stem, suffix in _LAYOUTS:
        if (index := f"{stem}.{suffix}.index.json") in files:
            parts = sorted(set(read_json(folder / index)["weight_map"].values()))
            for part in parts:
                if part not in files or not re.fullmatch(rf"\w[\w.-]*\.{suffix}", part):
                    raise ValueError(f"it lacks {part}")
            return parts
        if parts := sorted(file for file in files if re.fullmatch(rf"{stem}[\w.-]*\.{suffix}", file)):
            return parts
    raise ValueError("it has no weights")


def tensors(folder: Path, weights: Iterable[str]) -> Iterator[Tensor]:
    """Those in safetensors files, each checked to lie within its file."""
    for path in (folder / file for file in weights if file.endswith(".safetensors")):
        size = path.stat().st_size
        with path.open("rb") as file:
            start = 8 + int.from_bytes(file.read(8), "little")
            header = json.loads(file.read(min(start, size, 2**27) - 8))
        header.pop("__metadata__", None)
        for name, entry in sorted(header.items()):
            first, last = entry["data_offsets"]
            if start + last > size:
                raise ValueError(f"{path.name} is cut short")
            yield Tensor(name, entry["dtype"], entry["shape"], path, start + first, start + last)


def precision(folder: Path, weights: Iterable[str]) -> str | None:
    """The type of the largest tensor, or else the one that the configuration names."""
    largest = max(tensors(folder, weights), key=lambda tensor: tensor.end - tensor.start, default=None)
    return largest.dtype if largest else "F32" if bytes_per_weight(folder) == 4 else None


def bytes_per_weight(folder: Path) -> int:
    config = read_json(folder / "config.json")
    return 4 if "float32" in (config.get("dtype"), config.get("torch_dtype")) else 2


@contextlib.contextmanager
def readable(name: str) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, LookupError, ValueError, TypeError, AttributeError) as error:
        raise Refusal(
            f"model: {name} is not a whole safetensors model ({type(error).__name__}: {error}). "
            "Download it again, or name a GGUF file."
        ) from error
