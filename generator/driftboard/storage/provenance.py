"""What a run records about the software and the machine. None of it names the host or a path."""

import os
import platform
import shutil
import subprocess
from collections.abc import Collection
from functools import cache
from importlib.metadata import version
from pathlib import Path

from driftboard import __version__
from driftboard.core.evidence import Hardware

_PACKAGES = ("openai", "anthropic", "pydantic", "tenacity", "gguf", "huggingface_hub", "regex")


def package_versions() -> dict[str, str]:
    return {"driftboard": __version__, "python": platform.python_version()} | {
        p: version(p) for p in _PACKAGES
    }


def git_revision(folder: Path) -> str | None:
    return _output("git", "-C", str(folder), "rev-parse", "--verify", "--quiet", "HEAD")


def commit_holding(folder: Path, files: Collection[Path]) -> str | None:
    """The last commit that touched these files, if it has them all as they are now."""
    git = ("git", "--literal-pathspecs", "-C", str(folder))
    names = ("--", *(os.path.relpath(file, folder) for file in files))
    if not all(file.is_file() for file in files) or _output(
        *git, "status", "--porcelain", "--ignored", *names
    ):
        return None
    return _output(*git, "log", "-1", "--format=%H", *names)


@cache
def this_hardware() -> Hardware:
    import psutil

    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    gpus = _output("nvidia-smi", "--query-gpu=name", "--format=csv,noheader")
    return Hardware(
        cpu=_cpu_name(),
        cores=usable or 1,
        memory_gb=round(psutil.virtual_memory().total / 2**30),
        system=f"{platform.system()} {platform.machine()}",
        gpu=gpus and ", ".join(gpus.splitlines()),
    )


def _cpu_name() -> str:
    if (listing := Path("/proc/cpuinfo")).exists():
        for line in listing.read_text(encoding="utf-8", errors="replace").splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return _output("sysctl", "-n", "machdep.cpu.brand_string") or platform.processor() or platform.machine()


def _output(*command: str) -> str | None:
    if not shutil.which(command[0]):
        return None
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    return (done.stdout.strip() or None) if done.returncode == 0 else None
