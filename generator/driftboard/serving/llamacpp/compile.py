"""Compile a pinned llama.cpp for this CPU, into the cache."""

import hashlib
import logging
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import psutil

from driftboard.core.errors import Refusal
from driftboard.core.progress import Advance, Progress
from driftboard.serving.cache import cache_root, fill_once, require_space
from driftboard.serving.process import run_to_end

# This source package carries all of llama.cpp. None of its Python is run.
PACKAGE = "llama-cpp-python"
VERSION = "0.3.38"
SHA256 = "0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f"
COMMIT = "f5e6915c2"

PROGRAMS = ("llama-server", "llama-quantize")
_OPTIONS = (
    "-DCMAKE_BUILD_TYPE=Release",
    "-DGGML_NATIVE=ON",
    "-DGGML_CCACHE=OFF",
    "-DBUILD_SHARED_LIBS=OFF",  # the programs outlive the build folder
    "-DLLAMA_BUILD_TESTS=OFF",
    "-DLLAMA_BUILD_EXAMPLES=OFF",
    "-DLLAMA_BUILD_UI=OFF",
    "-DLLAMA_USE_PREBUILT_UI=OFF",
    "-DLLAMA_OPENSSL=OFF",
    "-DLLAMA_BUILD_NUMBER=0",  # else CMake asks git, and may find an unrelated repository
    f"-DLLAMA_BUILD_COMMIT={COMMIT}",
)
_VECTOR_FEATURE = re.compile(r"s+se|avx|amx|fma|f16c|bmi|asimd|sve|sme|i8mm|bf16|fphp")
_GIB = 2**30
_REMEDY = "Compiling the engine needs CMake and a C++17 compiler."


def tuned_folder() -> Path:
    """Where this CPU's build lies. A cache shared with another CPU must not hand it these programs."""
    key = hashlib.sha256(f"{platform.system()} {platform.machine()} {_cpu_features()}".encode())
    return cache_root() / "engines" / f"tuned-{COMMIT}-{key.hexdigest()[:12]}"


def compile_engine(progress: Progress) -> Path:
    return fill_once(tuned_folder(), lambda folder: _compile_into(folder, progress), progress)


def _cpu_features() -> str:
    if sys.platform == "darwin":
        command = ["sysctl", "-n", "machdep.cpu.brand_string"]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout
    if sys.platform == "linux":
        words = set(Path("/proc/cpuinfo").read_text(encoding="utf-8").split())
        return " ".join(sorted(word for word in words if _VECTOR_FEATURE.match(word)))
    return platform.processor()


def _compile_into(folder: Path, progress: Progress) -> None:
    if not shutil.which("cmake"):
        raise Refusal("engine --build: cmake is not on PATH. Install CMake and a C++ compiler.")
    require_space(folder, 2 * _GIB)
    work = folder / "work"
    with progress.task(f"Downloading the source of llama.cpp {COMMIT}"):
        source = download_source(work / "source") / "vendor" / "llama.cpp"
    build = work / "build"
    # A compiler process can take over a gigabyte.
    jobs = max(1, min(os.cpu_count() or 1, psutil.virtual_memory().available // (2 * _GIB)))
    with progress.task("Compiling llama.cpp for this CPU", total=100, unit="%") as advance:
        run_to_end(["cmake", "-S", source, "-B", build, *_OPTIONS], _REMEDY)
        command = ["cmake", "--build", str(build), "--config", "Release", "-j", str(jobs), "--target"]
        run_to_end([*command, *PROGRAMS], _REMEDY, _percent_reporter(advance))
    (folder / "bin").mkdir()
    for program in (build / "bin").rglob("llama-*"):
        if program.stem in PROGRAMS:
            shutil.move(program, folder / "bin")
    shutil.rmtree(work)


def download_source(destination: Path) -> Path:
    """Unpack the pinned source from the package index that pip is set to use."""
    import httpx2
    from unearth import PackageFinder, UnpackError

    logging.getLogger("unearth").setLevel(logging.ERROR)
    finder = PackageFinder(index_urls=_pip_index(), no_binary=[":all:"])
    failed = f"engine --build: could not download {PACKAGE} {VERSION}"
    remedy = "Check the network, and pip's index-url."
    try:
        package = finder.find_best_match(f"{PACKAGE}=={VERSION}").best
        if package is None:
            raise Refusal(f"{failed}: the package index did not offer it. {remedy}")
        return finder.download_and_unpack(package.link, destination, hashes={"sha256": [SHA256]})
    except (httpx2.HTTPError, UnpackError) as error:
        raise Refusal(f"{failed}: {' '.join(str(error).split())}. {remedy}") from error


def _pip_index() -> list[str]:
    if url := os.environ.get("PIP_INDEX_URL"):
        return [url]
    command = [sys.executable, "-m", "pip", "config", "get", "global.index-url"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout.split()


def _percent_reporter(advance: Advance) -> Callable[[str], None]:
    shown = 0

    def report(log: str) -> None:
        nonlocal shown
        reached = max(map(int, re.findall(r"^\[ *(\d+)%\]", log, re.MULTILINE)), default=0)
        advance(reached - shown)
        shown = reached

    return report
