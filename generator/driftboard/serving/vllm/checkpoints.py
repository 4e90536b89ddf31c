"""What identifies a model that vLLM loads, so that results are never extended with another."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from driftboard.core.errors import Refusal
from driftboard.core.evidence import ModelFile
from driftboard.core.progress import Progress
from driftboard.serving import hub
from driftboard.serving.cache import sha256_of
from driftboard.serving.probe import dig
from driftboard.serving.settings import local_path

# Weights in any format, and the settings, tokenizer and chat template, which change replies as much.
_PARTS = (".safetensors", ".bin", ".pt", ".gguf", ".json", ".jinja", ".model")


@dataclass(frozen=True)
class Checkpoint:
    name: str  # as vLLM takes it
    commit: str | None  # of a Hub model
    files: tuple[ModelFile, ...]
    trained_context: int | None
    quantization: Any  # config.json's `quantization_config`, or None for weights at full precision


def find_checkpoint(
    name: str, role: Literal["served", "draft"], folder: Path, progress: Progress
) -> Checkpoint:
    if path := local_path(name, folder):
        config, commit = path / "config.json", None
        files = {file.name: file for file in sorted(path.glob("[!.]*")) if file.suffix in _PARTS}
    else:
        # vLLM downloads the weights itself. The commit, which it is held to, stands for them.
        config = hub.fetch(name, "config.json", progress)
        commit = config.parent.name
        files = {f"{name}@{commit}/config.json": config}
    try:
        settings = json.loads(config.read_bytes())
    except (OSError, ValueError) as error:
        setting = "model" if role == "served" else "speculative"
        raise Refusal(f"{setting}: `{name}` has no readable config.json. Name a model's folder.") from error
    records = tuple(
        ModelFile(role=role, name=part, sha256=sha256_of(file), size=file.stat().st_size)
        for part, file in files.items()
    )
    keys = ("quantization_config", "compression_config")
    quantization = next(
        filter(None, (dig(part, key) for part in (settings, dig(settings, "text_config")) for key in keys)),
        None,
    )
    return Checkpoint(
        str(path or name), commit, records, dig(settings, "max_position_embeddings"), quantization
    )
