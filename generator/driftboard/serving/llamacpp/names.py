"""GGUF models as people name them: by a repository and a type, in several parts, or by Ollama's name."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path

from driftboard.core.errors import Refusal, some
from driftboard.serving.hub import REPOSITORY

_HUB = rf"(?:(?:https://)?(?:hf|huggingface)\.co/)?(?P<repository>{REPOSITORY.pattern})"
_FILE = r"(?:(?:blob|resolve)/main/)?(?P<file>(?:\w[\w.+-]*/)*\w[\w.+-]*\.gguf)"
HUB_NAME = re.compile(rf"{_HUB}(?:/{_FILE}|:(?P<type>\w[\w.-]*)|(?<!\.gguf))", re.IGNORECASE | re.ASCII)
FLOAT_TYPES = ("BF16", "F16", "F32")

_PART = re.compile(r"-(\d{5})-of-(\d{5})(?=\.gguf$)", re.IGNORECASE)
_NOT_A_MODEL = re.compile(r"mmproj|^imatrix|[._]imatrix\.gguf$", re.IGNORECASE)
_OLLAMA_NAME = re.compile(r"(?P<path>(?:\w[\w.-]*/){0,2}\w[\w.-]*)(?::(?P<tag>\w[\w.-]*))?", re.ASCII)
_OLLAMA_DEFAULTS = ["registry.ollama.ai", "library"]
_OLLAMA_FOLDERS = ("~/.ollama/models", "/usr/share/ollama/.ollama/models", "/var/lib/ollama/.ollama/models")


def parts_of(file: str) -> list[str]:
    """All the files of the model that this file is one of, in order."""
    part = _PART.search(file)
    if part is None:
        return [file]
    return [_PART.sub(f"-{number:05}-of-{part[2]}", file) for number in range(1, int(part[2]) + 1)] or [file]


def gguf_models(files: Iterable[str]) -> list[str]:
    """One file for each model. A model that is there both whole and in parts counts once."""
    models: dict[str, str] = {}
    for file in sorted(files, key=lambda file: (len(file), file)):
        if file.lower().endswith(".gguf") and not _NOT_A_MODEL.search(file.rpartition("/")[2]):
            models.setdefault(_PART.sub("", file), parts_of(file)[0])
    return sorted(models.values())


def pick(place: str, models: list[str], named: str | None, quantization: str | None) -> str:
    """The file for a variant: one of its type, or else one at full precision to quantize from.

    `named` is the type in the model's name. A variant's `quantization` takes its place, unless it is a
    full precision, which says what to quantize from.
    """
    if named and named.upper().replace("FP", "F") in FLOAT_TYPES:
        quantization = None
    wanted = [quantization, *FLOAT_TYPES] if quantization else [named] if named else FLOAT_TYPES
    for kind in wanted:
        word = re.escape(kind).upper().replace("FP", "F").replace("F16", "FP?16").replace("F32", "FP?32")
        found = [file for file in models if re.search(rf"(^|[-_./]){word}([-./]|$)", file.upper())]
        if len(found) == 1:
            return found[0]
        if found:
            raise Refusal(f"model: {place} has several {kind} files: {some(found)}. Name one of them.")
    if len(models) == 1 and not named:
        return models[0]  # its header says what it is
    problem = f"no {quantization or named} file" if quantization or named else "no file at full precision"
    raise Refusal(
        f"model: {place} has {problem}. It has {', '.join(models[:40]) or 'no GGUF model'}. "
        "Give each variant a `quantization` that is among them, or name a file."
    )


def ollama_model(name: str) -> Path | None:
    """The GGUF file of a model that Ollama has pulled. A plain owner/repo always means the Hub."""
    match = _OLLAMA_NAME.fullmatch(re.sub(r"^ollama(://|:)", "", name))
    if match is None or REPOSITORY.fullmatch(name):
        return None
    path = match["path"].split("/")
    wanted = [*_OLLAMA_DEFAULTS[: 3 - len(path)], *path, match["tag"] or "latest"]
    for folder in [os.environ["OLLAMA_MODELS"]] if os.environ.get("OLLAMA_MODELS") else _OLLAMA_FOLDERS:
        store = Path(os.path.expanduser(folder))
        if not os.access(store, os.R_OK):
            continue
        for manifest in store.glob("manifests/*/*/*/*"):
            if [part.lower() for part in manifest.parts[-4:]] == [part.lower() for part in wanted]:
                return store / "blobs" / _weights_blob(name, manifest)
    return None


def _weights_blob(name: str, manifest: Path) -> str:
    try:
        layers = json.loads(manifest.read_bytes())["layers"]
        kinds = [layer["mediaType"].rpartition(".")[2] for layer in layers]
        digest = re.fullmatch(r"sha256:([0-9a-f]{64})", layers[kinds.index("model")]["digest"])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        digest = None
    if digest is None or "adapter" in kinds or kinds.count("model") > 1:
        raise Refusal(
            f"model: Ollama's {name} is not one GGUF file of weights. To ask Ollama itself, set "
            "`executor: openai` and its `base_url`."
        )
    return f"sha256-{digest[1]}"
