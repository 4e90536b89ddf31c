"""From a model's name to the GGUF file that is served: download, convert and quantize, each once."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from driftboard.core.digests import digest_data
from driftboard.core.errors import Refusal
from driftboard.core.evidence import ModelFile
from driftboard.core.progress import Progress
from driftboard.serving import hub
from driftboard.serving.cache import cache_root, fill_once, require_space, sha256_of
from driftboard.serving.llamacpp.engine import Installation
from driftboard.serving.llamacpp.header import Header, read_header
from driftboard.serving.process import run_to_end
from driftboard.serving.settings import local_path

_CONVERSION = 1  # raise it when the converter's output changes
_FILE = "model.gguf"
_HUB_GGUF = re.compile(rf"({hub.REPOSITORY.pattern})/((?:\w[\w.+-]*/)*\w[\w.+-]*\.gguf)", re.IGNORECASE)


@dataclass(frozen=True)
class Gguf:
    name: str  # holds no local path
    path: Path
    header: Header

    def record(self, role: Literal["source", "served", "draft"]) -> ModelFile:
        return ModelFile(
            role=role, name=self.name, sha256=sha256_of(self.path), size=self.path.stat().st_size
        )


def check_name(name: str, folder: Path, setting: str, quantization: str | None = None) -> None:
    """Refuse what can be known to fail without the network."""
    path = local_path(name, folder)
    if path is None:
        if not _HUB_GGUF.fullmatch(name) and (
            name.lower().endswith(".gguf") or not hub.REPOSITORY.fullmatch(name)
        ):
            raise Refusal(
                f"{setting}: `{name}` is no file or folder beside experiment.yaml, and no Hub name. Name a "
                "Hub model (owner/repo), a Hub GGUF file (owner/repo/file.gguf), or a local one."
            )
    elif not path.is_dir():
        _needs_quantizing(_open(path.name, path), quantization)
    elif not (path / "config.json").exists():
        raise Refusal(f"{setting}: the folder `{name}` has no config.json. Name the GGUF file itself.")


def obtain(name: str, revision: str | None, folder: Path, progress: Progress) -> Gguf:
    """The model at its own precision. A Hub model is fetched again only when `revision` changes."""
    path = local_path(name, folder)
    if path and not path.is_dir():
        return _open(path.name, path)
    if path:
        name = path.resolve().name
        key = [[file.name, sha256_of(file)] for file in sorted(path.iterdir()) if _is_model_part(file)]
        entry = fill_once(
            _entry(name, key, _CONVERSION), lambda to: _convert(name, path, to, progress), progress
        )
    elif match := _HUB_GGUF.fullmatch(name):
        entry = fill_once(
            _entry(name, revision), lambda to: _download_gguf(match[1], match[2], to, progress), progress
        )
    else:
        entry = fill_once(
            _entry(name, revision, _CONVERSION), lambda to: _from_hub(name, to, progress), progress
        )
    return _open(name, entry / _FILE)


def quantized(source: Gguf, kind: str | None, installation: Installation, progress: Progress) -> Gguf:
    if kind is None or not _needs_quantizing(source, kind):
        return source
    quantizer = installation.quantizer
    if quantizer is None:
        raise Refusal("quantization: llama-quantize is neither beside llama-server nor on PATH. Install it.")

    def quantize(entry: Path) -> None:
        require_space(
            entry, source.header.weights * {"F32": 4, "F16": 2, "BF16": 2}.get(kind, 1) * 9 // 8, "Quantizing"
        )
        with progress.task(f"Quantizing {source.name} to {kind}"):
            run_to_end([quantizer, source.path, entry / _FILE, kind], "Choose another `quantization`.")

    name = f"{source.name} ({kind})"
    # Builds round differently, so each quantizes for itself.
    entry = _entry(name, sha256_of(source.path), installation.engine.build, installation.engine.instructions)
    return _open(name, fill_once(entry, quantize, progress) / _FILE)


def _needs_quantizing(source: Gguf, kind: str | None) -> bool:
    if kind in (None, source.header.file_type):
        return False
    if source.header.quantized:
        raise Refusal(
            f"quantization: {source.name} is already quantized ({source.header.file_type or 'mixed'}), so a "
            f"{kind} made from it would not be a true {kind}. Name an F16 or BF16 model, give this variant "
            "a `model` of its own, or leave `quantization` out."
        )
    return True


def _open(name: str, path: Path) -> Gguf:
    header = read_header(path, name)
    if header.parts > 1:
        raise Refusal(f"model: {name} is one of several parts. Join them with `llama-gguf-split --merge`.")
    return Gguf(name, path, header)


def _entry(name: str, *key: object) -> Path:
    label = re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-")[-60:]
    return cache_root() / "models" / f"{label}-{digest_data([name, *key])}"


def _is_model_part(file: Path) -> bool:
    return file.is_file() and file.suffix in (".json", ".jinja", ".safetensors")


def _download_gguf(repository: str, file: str, entry: Path, progress: Progress) -> None:
    progress.note(f"Fetching {repository} from the Hub.")
    hub.fetch(repository, file, progress, into=entry).rename(entry / _FILE)
    _open(f"{repository}/{file}", entry / _FILE)  # a bad file is not kept


def _from_hub(repository: str, entry: Path, progress: Progress) -> None:
    from driftboard.serving.llamacpp import convert

    progress.note(f"Fetching {repository} from the Hub.")
    folder = hub.fetch(repository, "config.json", progress).parent
    with _readable(repository):
        convert.require_llama(folder, repository)
        for file in ("tokenizer.json", "tokenizer_config.json"):
            with contextlib.suppress(hub.NotOnHub):
                hub.fetch(repository, file, progress)
        convert.require_smollm_tokenizer(folder, repository)
        if not convert.chat_template(folder):
            with contextlib.suppress(hub.NotOnHub):
                hub.fetch(repository, "chat_template.jinja", progress)
        try:
            hub.fetch(repository, "model.safetensors", progress)
        except hub.NotOnHub:
            hub.fetch(repository, "model.safetensors.index.json", progress)
            for file in convert.weight_files(folder):
                hub.fetch(repository, file, progress)
    _convert(repository, folder, entry, progress)


def _convert(name: str, folder: Path, entry: Path, progress: Progress) -> None:
    from driftboard.serving.llamacpp import convert

    with _readable(name), progress.task(f"Converting {name} to GGUF"):
        require_space(entry, sum(file.stat().st_size for file in folder.glob("*.safetensors")), "Converting")
        convert.convert(folder, entry / _FILE, name)


@contextlib.contextmanager
def _readable(name: str) -> Iterator[None]:
    try:
        yield
    except (FileNotFoundError, LookupError, ValueError, TypeError, AttributeError) as error:
        raise Refusal(
            f"model: {name} is not a whole safetensors model ({type(error).__name__}: {error}). "
            "Download it again, or name a GGUF file."
        ) from error
