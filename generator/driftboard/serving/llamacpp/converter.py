"""Convert a Hugging Face model to GGUF at its own precision, with llama.cpp's converter where need be."""

import os
import re
import shutil
import sys
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.progress import Progress
from driftboard.serving.cache import cache_root, fill_once, is_whole
from driftboard.serving.conda import install_packages
from driftboard.serving.llamacpp import checkpoint, light_converter, run_converter
from driftboard.serving.llamacpp.source import COMMIT, download_source
from driftboard.serving.process import run_to_end
from driftboard.serving.resources import in_units, require_room

_PACKAGES = (
    "python 3.12.*",
    f"pytorch >=2.6,<3 {'cpu*' if sys.platform == 'win32' else 'cpu_generic*'}",
    "transformers >=5,<6",
    "sentencepiece",
    "protobuf",
)
_DOWNLOAD_SIZE = 300_000_000
_INSTALLED_SIZE = 1_300_000_000
_SCRIPT = "convert_hf_to_gguf.py"
_ASK_FOR_GGUF = "Name a GGUF build of it instead, such as owner/repo-GGUF:Q8_0."


def convert(name: str, folder: Path, output: Path, progress: Progress) -> None:
    files = sorted(path.name for path in folder.iterdir() if path.is_file())
    with checkpoint.readable(name):
        weights = checkpoint.weight_files(folder, files)
        precision = checkpoint.precision(folder, weights)
        if light_converter.objection(folder) is None and light_converter.knows_tensors(folder, weights):
            with progress.task(f"Converting {name} to GGUF"):
                light_converter.convert(folder, weights, output)
            return
        if checkpoint.read_json(folder / "config.json").get("quantization_config"):
            progress.note(f"{name} is already quantized, so even its F16 has lost what that lost.")
    # Left to itself, the converter would round a 32-bit model to 16 bits.
    arguments = ["--outtype", "f32" if precision == "F32" else "auto"]
    convert_upstream(name, folder, [*checkpoint.settings_files(files), *weights], output, arguments, progress)


def convert_upstream(
    name: str, folder: Path, files: list[str], output: Path, arguments: list[str], progress: Progress
) -> None:
    """The converter sees only `files`, and neither the network nor the user's token."""
    installed = converter_environment(progress)
    scratch = output.parent / "scratch"
    # It names the model after this folder.
    model = scratch / "in" / re.sub(r"[^\w.-]+|^\.+", "-", name.rpartition("/")[2])
    model.mkdir(parents=True)
    for file in files:
        try:
            (model / file).symlink_to((folder / file).resolve())
        except OSError:  # Windows allows links only to some users
            shutil.copy(folder / file, model / file)
    kept = {key: value for key, value in os.environ.items() if not re.match("HF_|HUGGING|NO_LOCAL", key)}
    environment = kept | {"HF_HUB_OFFLINE": "1", "HF_HOME": str(scratch / "hub")}
    script: list[str | Path] = [
        python_of(installed),
        "-I",
        run_converter.__file__,
        installed / "llama.cpp" / _SCRIPT,
    ]
    try:
        with progress.task(f"Converting {name} to GGUF"):
            run_to_end([*script, model, "--outfile", output, *arguments], "", environment)
    except Refusal as refusal:
        reason = str(refusal).partition(": ")[2].rpartition(" / ")[2].replace(str(model), name).strip()
        if "trust_remote_code" in str(refusal):
            reason = "it needs code from its own repository, which driftboard never runs."
        raise Refusal(f"model: llama.cpp cannot convert {name}: {reason} {_ASK_FOR_GGUF}") from refusal
    shutil.rmtree(scratch)


def room_for_converter(name: str, folder: Path) -> int:
    """The disk that converting this model takes beyond its own files."""
    with checkpoint.readable(name):
        light = light_converter.objection(folder) is None
    return 0 if light or is_whole(_environment_folder()) else _INSTALLED_SIZE + _DOWNLOAD_SIZE


def converter_environment(progress: Progress) -> Path:
    def install(prefix: Path) -> None:
        require_room("llama.cpp's converter", {prefix: _INSTALLED_SIZE + _DOWNLOAD_SIZE})
        progress.note(
            f"This model needs llama.cpp's own converter, which is set up once in the cache: about "
            f"{in_units(_DOWNLOAD_SIZE)} to download, and {in_units(_INSTALLED_SIZE)} on disk."
        )
        source = download_source(prefix / "source", progress)
        (prefix / "llama.cpp").mkdir()
        for part in (_SCRIPT, "conversion", "gguf-py", "models"):
            shutil.move(source / part, prefix / "llama.cpp")
        for vocabulary in (prefix / "llama.cpp" / "models").glob("*.gguf*"):  # its test data
            vocabulary.unlink()
        shutil.rmtree(prefix / "source")
        with progress.task("Installing PyTorch and transformers for the converter"):
            install_packages(prefix, _PACKAGES, "the converter", f"Check the network. Or: {_ASK_FOR_GGUF}")

    return fill_once(_environment_folder(), install, progress)


def python_of(environment: Path) -> Path:
    return environment / ("python.exe" if sys.platform == "win32" else "bin/python")


def _environment_folder() -> Path:
    return cache_root() / "tools" / f"converter-{COMMIT}"
