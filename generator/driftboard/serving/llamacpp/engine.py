"""Find the llama.cpp to use, compiling or installing one if there is none, and ask it what it is."""

import contextlib
import functools
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.evidence import EngineBuild
from driftboard.core.progress import Progress
from driftboard.serving.cache import cache_root, fill_once, is_whole
from driftboard.serving.conda import install_packages
from driftboard.serving.llamacpp.compile import (
    PROGRAMS,
    compile_engine,
    cpu_features,
    failure_mark,
    tuned_folder,
)
from driftboard.serving.process import LOOPBACK, free_port, started
from driftboard.serving.resources import require_room

ENGINE_SETTING = "DRIFTBOARD_LLAMA_CPP"
PORTABLE_BUILD = "9222"
_PORTABLE_SIZE = 2**30
_VECTOR = re.compile(
    r"S+E|AVX|AMX|FMA|F16C|NEON|ARM_FMA|FP16_VA|SVE$|SME|DOTPROD|MATMUL_INT8|VSX|VXE|RISCV_V"
)
# A build that lacks one of these on a CPU that has it is a portable one, wherever it was found.
_EXPECTED_INSTRUCTIONS = {"avx2": "AVX2", "asimddp": "DOTPROD"}
_START_TIMEOUT_S = 120


@dataclass(frozen=True)
class Installation:
    server: Path
    quantizer: Path | None
    engine: EngineBuild


def find_engine(progress: Progress) -> Installation:
    """The first of: the setting, a GPU build on PATH, the tuned build, a fast one on PATH, a new build."""
    chosen = os.environ.get(ENGINE_SETTING)
    if chosen == "portable":
        return _installation(_portable(progress), "portable")
    if chosen == "tuned":
        return _installation(compile_engine(progress), "tuned")
    if chosen:
        path = Path(os.path.expanduser(chosen)).absolute()
        return _installation(path.parent if path.is_file() else path, "setting")
    found = _on_path()
    if found and found.engine.origin == "PATH" and (found.engine.devices or not is_whole(tuned_folder())):
        return found
    if is_whole(tuned_folder()) or not failure_mark().exists():
        try:
            compiled = compile_engine(progress)
        except Refusal as refusal:
            progress.note(f"llama.cpp could not be compiled, so the portable engine is used: {refusal}")
            found = found or _installation(_portable(progress), "portable")
            with contextlib.suppress(OSError):
                failure_mark().touch()
        else:
            return _installation(compiled, "tuned")
    return found or _installation(_portable(progress), "portable")


def wants_tuned_engine() -> bool:
    """Whether a run on a machine with an empty cache would compile one."""
    if chosen := os.environ.get(ENGINE_SETTING):
        return chosen == "tuned"
    return (found := _on_path()) is None or found.engine.origin != "PATH"


def has_gpu_engine(progress: Progress) -> bool:
    """Whether the user has an engine with a GPU's memory to load a model into. It compiles nothing."""
    chosen = os.environ.get(ENGINE_SETTING)
    if chosen:
        return chosen not in ("portable", "tuned") and bool(find_engine(progress).engine.devices)
    found = _on_path()
    return bool(found and found.engine.devices)


def environment() -> dict[str, str]:
    """llama.cpp reads a variable for most flags. Only the thread count may come in that way."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("LLAMA_") or name == "LLAMA_ARG_THREADS"
    }
    # Mapped weights that the engine also repacks would count twice in its memory. Builds name this
    # switch differently, and pass over a variable that they do not know.
    return kept | {"LLAMA_ARG_MMAP": "0", "LLAMA_ARG_LOAD_MODE": "none"}


def identify(log: str, origin: str) -> EngineBuild | None:
    build = re.search(r"build:? (\d+) \((\w+)\)", log)
    system = re.search(r"system_info:.*\n", log)
    if not build or not system:
        return None
    devices = re.findall(r"  - (\w+) *: (.+) \(\d+ MiB, \d+ MiB free\)", log[: system.start()])
    return EngineBuild(
        name="llama.cpp",
        # A build from a source archive numbers itself 0 or 1.
        build=f"b{build[1]}-{build[2]}" if int(build[1]) > 1 else build[2],
        origin=origin,
        instructions=tuple(name for name in re.findall(r"(\w+) = 1 \|", system[0]) if _VECTOR.match(name)),
        devices=tuple(f"{name} {model}" for name, model in devices if name not in ("CPU", "BLAS")),
    )


def _on_path() -> Installation | None:
    program = shutil.which(PROGRAMS[0])
    return _installation(Path(program).absolute().parent, "PATH") if program else None


def _installation(folder: Path, origin: str) -> Installation:
    search = os.pathsep.join(str(folder / part) for part in (".", "bin", "build/bin", "Library/bin"))
    server, quantizer = (shutil.which(program, path=search) for program in PROGRAMS)
    if server is None:
        remedy = (
            f"Set {ENGINE_SETTING} to the folder that holds it, to `portable` or to `tuned`."
            if origin == "setting"
            else "Remove it with `driftboard cache`, and it is installed again."
        )
        raise Refusal(f"{folder}: there is no llama-server here. {remedy}")
    quantizer = quantizer or shutil.which(PROGRAMS[1])
    return Installation(Path(server), Path(quantizer) if quantizer else None, _describe(server, origin))


@functools.cache
def _describe(server: str, origin: str) -> EngineBuild:
    """It says what it is before it finds that there is no model to load."""
    command = [server, "-m", os.devnull, "--host", LOOPBACK, "--port", str(free_port()), "-lv", "4"]
    with started(command, environment()) as program:
        program.wait_until(lambda: program.exit_code() is not None, _START_TIMEOUT_S)
        engine = identify(program.log(), origin)
        if engine is None:
            raise Refusal(
                f"{server} does not report its build ({program.complaint()}). Update it, or set "
                f"{ENGINE_SETTING} to `portable` or `tuned`."
            )
    return engine.model_copy(update={"origin": "portable"}) if _is_portable(engine) else engine


def _is_portable(engine: EngineBuild) -> bool:
    offered = cpu_features().split()
    wanted = {name for feature, name in _EXPECTED_INSTRUCTIONS.items() if feature in offered}
    return not engine.devices and not wanted <= set(engine.instructions)


def _portable(progress: Progress) -> Path:
    def install(prefix: Path) -> None:
        require_room("The portable llama.cpp", {prefix: _PORTABLE_SIZE})
        remedy = "Check the network, or put llama-server and llama-quantize on PATH."
        with progress.task("Installing the portable llama.cpp (200 MB)"):
            install_packages(prefix, [f"llama.cpp =={PORTABLE_BUILD} cpu*"], "llama.cpp", remedy)

    return fill_once(cache_root() / "engines" / f"portable-{PORTABLE_BUILD}", install, progress)
