"""From a model's name to the GGUF file that is served: download, convert and quantize, each once."""

import dataclasses
import hashlib
import json
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from driftboard.core.digests import digest_data
from driftboard.core.errors import Refusal
from driftboard.core.evidence import ModelFile
from driftboard.core.progress import Progress
from driftboard.serving import hub
from driftboard.serving.cache import cache_root, fill_once, is_whole, sha256_of
from driftboard.serving.llamacpp import checkpoint, names
from driftboard.serving.llamacpp.engine import Installation, has_gpu_engine
from driftboard.serving.llamacpp.header import Header, read_header
from driftboard.serving.process import run_to_end
from driftboard.serving.resources import require_room, total_memory
from driftboard.serving.settings import local_path

_CONVERSION = 1  # raise it when a converter's output changes
_FILE = "model.gguf"


@dataclass(frozen=True)
class Gguf:
    name: str  # holds no local path
    parts: tuple[Path, ...]
    header: Header

    @property
    def path(self) -> Path:
        """llama.cpp is given the first part, and finds the rest."""
        return self.parts[0]

    @property
    def size(self) -> int:
        return sum(part.stat().st_size for part in self.parts)

    @property
    def sha256(self) -> str:
        digests = [sha256_of(part) for part in self.parts]
        return digests[0] if len(digests) == 1 else hashlib.sha256("".join(digests).encode()).hexdigest()

    def record(self, role: Literal["source", "served", "draft"]) -> ModelFile:
        return ModelFile(role=role, name=self.name, sha256=self.sha256, size=self.size)


def check_name(name: str, folder: Path, setting: str, quantization: str | None = None) -> None:
    """Refuse what can be known to fail without the network."""
    if found := _local_gguf(name, folder, quantization):
        _needs_quantizing(found, quantization)
    elif path := local_path(name, folder):
        if not (path / "config.json").exists():
            raise Refusal(f"{setting}: the folder `{name}` has no config.json and no GGUF file.")
    elif not names.HUB_NAME.fullmatch(name):
        raise Refusal(
            f"{setting}: `{name}` is no file or folder beside experiment.yaml, no model that Ollama has "
            "pulled, and no Hub name (owner/repo, owner/repo:Q4_K_M or owner/repo/file.gguf)."
        )


def obtain(
    name: str, revision: str | None, folder: Path, progress: Progress, quantization: str | None = None
) -> Gguf:
    """The file of this type, or the one to make it from. Only a new `revision` asks the Hub again."""
    if found := _local_gguf(name, folder, quantization):
        return found
    if path := local_path(name, folder):
        return _from_folder(path, quantization, progress)
    match = names.HUB_NAME.fullmatch(name)
    assert match
    repository = match["repository"]
    if match["file"]:
        return _download(hub.Snapshot(repository, None, []), match["file"], revision, quantization, progress)
    converted = _entry(repository, revision, _CONVERSION)
    if match["type"] or not is_whole(converted):
        try:
            snapshot = _snapshot(repository, revision, progress)
        except Refusal:
            downloaded = None if match["type"] else hub.downloaded_snapshot(repository)
            if downloaded is None:
                raise
            snapshot = hub.Snapshot(repository, downloaded.name, os.listdir(downloaded))
        ggufs = names.gguf_models(snapshot.files)
        if match["type"] or not _is_checkpoint(snapshot.files, ggufs):
            file = names.pick(repository, ggufs, match["type"], quantization)
            return _download(snapshot, file, revision, quantization, progress)
        fill_once(converted, lambda entry: _from_hub(snapshot, entry, quantization, progress), progress)
    return _open(repository, converted / _FILE)


def quantized(source: Gguf, kind: str | None, installation: Installation, progress: Progress) -> Gguf:
    if kind is None or not _needs_quantizing(source, kind):
        return source
    quantizer = installation.quantizer
    if quantizer is None:
        raise Refusal("quantization: llama-quantize is neither beside llama-server nor on PATH. Install it.")
    name = f"{source.name} ({kind})"

    def quantize(entry: Path) -> None:
        size = _size_at(kind, source.header.weights)
        require_fit(name, {entry: size}, size, progress)
        with progress.task(f"Quantizing {source.name} to {kind}"):
            run_to_end([quantizer, source.path, entry / _FILE, kind], "Choose another `quantization`.")
        if _open(name, entry / _FILE).header.substituted:
            progress.note(f"Most of {source.name} does not fit {kind}'s blocks, and keeps a larger type.")

    # Builds round differently, so each quantizes for itself.
    entry = _entry(name, source.sha256, installation.engine.build, installation.engine.instructions)
    return _open(name, fill_once(entry, quantize, progress) / _FILE)


def require_fit(name: str, disk: dict[Path, int], served_size: int, progress: Progress) -> None:
    on_gpu = served_size > total_memory() and has_gpu_engine(progress)
    require_room(f"model: {name}", disk, 0 if on_gpu else served_size)


def _size_at(kind: str, weights: int) -> int:
    """Roughly: a quantized type takes about a bit a weight more than its name says."""
    bits = int(re.findall(r"\d+", kind)[0])
    return weights * (bits if kind in names.FLOAT_TYPES else bits + 1) // 8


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


def _local_gguf(name: str, folder: Path, quantization: str | None) -> Gguf | None:
    path = local_path(name, folder)
    if path is None:
        blob = names.ollama_model(name)
        return _open(name, blob) if blob else None
    if path.is_dir():
        files = [file.relative_to(path).as_posix() for file in (*path.glob("*"), *path.glob("*/*.gguf"))]
        ggufs = names.gguf_models(files)
        if not ggufs or _is_checkpoint(files, ggufs):
            return None
        path /= names.pick(name, ggufs, None, quantization)
    return _open(names.parts_of(path.name)[0], path)


def _is_checkpoint(files: list[str], ggufs: list[str]) -> bool:
    """Repositories of GGUF files often keep the config.json of the model that they were made from."""
    weights = any(re.fullmatch(r"[^/]*\.safetensors|pytorch_model[^/]*\.bin", file) for file in files)
    return "config.json" in files and (weights or not ggufs)


def _open(name: str, path: Path) -> Gguf:
    parts = tuple(path.with_name(part) for part in names.parts_of(path.name))
    header = read_header(parts, name)
    if header.parts != len(parts):
        raise Refusal(
            f"model: {name} is in {header.parts} parts, which must lie together under names that end like "
            f"-00001-of-{header.parts:05}.gguf."
        )
    return Gguf(name, parts, header)


def _entry(name: str, *key: object) -> Path:
    label = re.sub(r"[^A-Za-z0-9_]+", "-", name).strip("-")[-60:]
    return cache_root() / "models" / f"{label}-{digest_data([name, *key])}"


def _snapshot(repository: str, revision: str | None, progress: Progress) -> hub.Snapshot:
    """Kept, so that every variant's file comes from one commit, and is found again with no network."""

    def keep(entry: Path) -> None:
        snapshot = hub.snapshot(repository)
        (entry / "files.json").write_text(json.dumps(dataclasses.asdict(snapshot)), encoding="utf-8")

    entry = fill_once(_entry(f"{repository} (file list)", revision), keep, progress)
    return hub.Snapshot(**checkpoint.read_json(entry / "files.json"))


def _download(
    snapshot: hub.Snapshot, file: str, revision: str | None, quantization: str | None, progress: Progress
) -> Gguf:
    parts = names.parts_of(file)
    name = f"{snapshot.repository}/{parts[0]}"
    stored = names.parts_of(_FILE if len(parts) == 1 else f"model-00001-of-{len(parts):05}.gguf")

    def download(entry: Path) -> None:
        size, _ = hub.sizes(snapshot, parts)
        made = quantization and quantization not in file.upper() and re.search(r"FP?(16|32)", file.upper())
        served = _size_at(quantization, size * 8 // int(made[1])) if quantization and made else size
        require_fit(name, {entry: size + (served if made else 0)}, served, progress)
        for part, own_name in zip(parts, stored, strict=True):
            hub.fetch(snapshot.repository, part, progress, entry / "in", snapshot.commit).rename(
                entry / own_name
            )
        shutil.rmtree(entry / "in")
        _open(name, entry / stored[0])  # a bad file is not kept

    return _open(name, fill_once(_entry(name, revision), download, progress) / stored[0])


def _from_hub(snapshot: hub.Snapshot, entry: Path, quantization: str | None, progress: Progress) -> None:
    from driftboard.serving.llamacpp import converter

    name = snapshot.repository
    progress.note(f"Fetching {name} from the Hub.")
    for file in checkpoint.settings_files(snapshot.files):
        folder = hub.fetch(name, file, progress, commit=snapshot.commit).parent
    with checkpoint.readable(name):
        weights = checkpoint.weight_files(folder, snapshot.files)
    size, missing = hub.sizes(snapshot, weights)
    _require_room_to_convert(name, folder, size, {hub.shared_cache(): missing}, quantization, progress)
    for file in weights:
        hub.fetch(name, file, progress, commit=snapshot.commit)
    converter.convert(name, folder, entry / _FILE, progress)


def _from_folder(folder: Path, quantization: str | None, progress: Progress) -> Gguf:
    name = folder.resolve().name
    files = sorted(file.name for file in folder.iterdir() if file.is_file())
    with checkpoint.readable(name):
        weights = checkpoint.weight_files(folder, files)

    def convert(entry: Path) -> None:
        from driftboard.serving.llamacpp import converter

        size = sum((folder / file).stat().st_size for file in weights)
        _require_room_to_convert(name, folder, size, {}, quantization, progress)
        converter.convert(name, folder, entry / _FILE, progress)

    key = [[file, sha256_of(folder / file)] for file in sorted([*checkpoint.settings_files(files), *weights])]
    return _open(name, fill_once(_entry(name, key, _CONVERSION), convert, progress) / _FILE)


def _require_room_to_convert(
    name: str, folder: Path, size: int, download: dict[Path, int], kind: str | None, progress: Progress
) -> None:
    from driftboard.serving.llamacpp import converter

    with checkpoint.readable(name):
        served = _size_at(kind, size // checkpoint.bytes_per_weight(folder)) if kind else size
    written = size + (served if served != size else 0) + converter.room_for_converter(name, folder)
    require_fit(name, {cache_root() / "models": written, **download}, served, progress)
