"""Compile the pinned llama.cpp for this CPU into the cache, fetching a compiler if there is none."""

import hashlib
import os
import platform
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import psutil

from driftboard.core.errors import Refusal
from driftboard.core.progress import Advance, Progress
from driftboard.serving.cache import cache_root, fill_once
from driftboard.serving.conda import install_packages
from driftboard.serving.llamacpp.source import COMMIT, download_source
from driftboard.serving.process import run_to_end
from driftboard.serving.resources import require_room, total_memory

PROGRAMS = ("llama-server", "llama-quantize")
NATIVE_OPTIONS = (
    "-DCMAKE_BUILD_TYPE=Release",
    "-DGGML_NATIVE=ON",
    "-DGGML_CCACHE=OFF",
    "-DBUILD_SHARED_LIBS=OFF",  # the programs outlive the build folder
    "-DLLAMA_ALL_WARNINGS=OFF",
    "-DLLAMA_BUILD_TESTS=OFF",
    "-DLLAMA_BUILD_EXAMPLES=OFF",
    "-DLLAMA_BUILD_UI=OFF",
    "-DLLAMA_USE_PREBUILT_UI=OFF",
    "-DLLAMA_OPENSSL=OFF",
    "-DLLAMA_SUBPROCESS=OFF",
    "-DLLAMA_BUILD_NUMBER=0",  # else CMake asks git, and may find an unrelated repository
    f"-DLLAMA_BUILD_COMMIT={COMMIT}",
)
_QUICK_OPTIONS = (*NATIVE_OPTIONS, f"-DCMAKE_PROJECT_INCLUDE={Path(__file__).with_name('quick_build.cmake')}")
# Elsewhere conda-forge's compilers need the system's SDK, which comes with a compiler of its own.
_FETCHED_TOOLS = ("cmake >=3.20", "ninja", *(["gxx 14.*"] if sys.platform == "linux" else []))
_RUNTIME_LIBRARIES = ("libstdc++.so.6", "libgcc_s.so.1", "libgomp.so.1")
_COMPILER_VARIABLES = ("CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS", "LDFLAGS", "CMAKE_GENERATOR")
_VECTOR_FEATURE = re.compile(r"s+se|avx|amx|fma|f16c|bmi|asimd|sve|sme|i8mm|bf16|fphp")
_GIB = 2**30
_REMEDY = "Install CMake 3.20 or later and a C++17 compiler."


def tuned_folder() -> Path:
    """Where this CPU's build lies. A cache shared with another CPU must not hand it these programs."""
    key = hashlib.sha256(f"{platform.system()} {platform.machine()} {cpu_features()}".encode())
    return cache_root() / "engines" / f"tuned-{COMMIT}-{key.hexdigest()[:12]}"


def failure_mark() -> Path:
    """A file that says that the build failed, so that not every run spends minutes on it again."""
    return tuned_folder().with_suffix(".failed")


def compile_engine(progress: Progress) -> Path:
    return fill_once(tuned_folder(), lambda folder: _compile_into(folder, progress), progress)


def cpu_features() -> str:
    if sys.platform == "darwin":
        command = ["sysctl", "-n", "machdep.cpu.brand_string"]
        return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout
    if sys.platform == "linux":
        words = set(Path("/proc/cpuinfo").read_text(encoding="utf-8").split())
        return " ".join(sorted(word for word in words if _VECTOR_FEATURE.match(word)))
    return platform.processor()


def build_programs(
    source: Path, build: Path, options: Sequence[str], environment: Mapping[str, str], progress: Progress
) -> None:
    """Leave the programs under `build`/bin, using the tools on the PATH of `environment`."""
    cmake, ninja = (shutil.which(tool, path=environment.get("PATH")) for tool in ("cmake", "ninja"))
    if cmake is None:
        raise Refusal(f"cmake is not on PATH. {_REMEDY}")
    # On Windows only CMake's own choice, Visual Studio, finds a compiler that is not on PATH.
    generator = ["-G", "Ninja"] if ninja and sys.platform != "win32" else []
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    # One compiler process can take 2 GB.
    jobs = max(1, min(cores, min(psutil.virtual_memory().available, total_memory()) // (2 * _GIB)))
    environment = {**environment, "NINJA_STATUS": "[%p] "}  # as make writes it
    shutil.rmtree(build, ignore_errors=True)
    run_to_end([cmake, *generator, "-S", source, "-B", build, *options], _REMEDY, environment)
    with progress.task("Compiling llama.cpp for this CPU", total=100, unit="%") as advance:
        command = [cmake, "--build", str(build), "--config", "Release", "-j", str(jobs), "--target"]
        run_to_end([*command, *PROGRAMS], _REMEDY, environment, _percent_reporter(advance))


def _compile_into(folder: Path, progress: Progress) -> None:
    require_room("Compiling llama.cpp", {folder: 2 * _GIB})
    progress.note("Compiling llama.cpp for this CPU. That takes a few minutes, once.")
    if shutil.which("nvidia-smi"):
        progress.note(
            "This build will not use the NVIDIA GPU. For that, put a GPU build of llama.cpp on PATH."
        )
    work = folder / "work"
    source, build = download_source(work / "source", progress), work / "build"
    try:
        build_programs(source, build, _QUICK_OPTIONS, os.environ, progress)
    except Refusal:  # the machine's own tools are missing, too old or broken
        _build_with_fetched_tools(source, build, work / "tools", folder / "lib", progress)
    (folder / "bin").mkdir()
    for program in (build / "bin").rglob("llama-*"):
        if program.stem in PROGRAMS:
            shutil.move(program, folder / "bin")
    shutil.rmtree(work)
    failure_mark().unlink(missing_ok=True)


def _build_with_fetched_tools(
    source: Path, build: Path, tools: Path, libraries: Path, progress: Progress
) -> None:
    with progress.task("Fetching build tools from conda-forge (up to 230 MB, not kept)"):
        install_packages(tools, _FETCHED_TOOLS, "a compiler", f"Check the network. Or: {_REMEDY}")
    environment = {name: value for name, value in os.environ.items() if name not in _COMPILER_VARIABLES}
    folders = (tools / "bin", tools / "Library" / "bin", os.environ.get("PATH", ""), os.defpath)
    environment["PATH"] = os.pathsep.join(map(str, folders))
    options = list(_QUICK_OPTIONS)
    if sys.platform == "linux":
        # The tools are deleted afterwards, so the programs get their own copy of the compiler's libraries.
        libraries.mkdir()
        for name in _RUNTIME_LIBRARIES:
            shutil.copy(tools / "lib" / name, libraries)
        environment |= {"CC": "gcc", "CXX": "g++"}
        options.append("-DCMAKE_BUILD_RPATH=$ORIGIN/../lib")
    build_programs(source, build, options, environment, progress)


def _percent_reporter(advance: Advance) -> Callable[[str], None]:
    shown = 0

    def report(log: str) -> None:
        nonlocal shown
        reached = max(map(int, re.findall(r"^\[ *(\d+)%\]", log, re.MULTILINE)), default=0)
        advance(reached - shown)
        shown = reached

    return report
