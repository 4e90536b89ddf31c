"""Check disk and memory before long work, and before another program fails in words of its own."""

import shutil
from collections.abc import Mapping
from pathlib import Path

import psutil

from driftboard.core.errors import Refusal

_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def require_room(purpose: str, disk: Mapping[Path, int], memory: int = 0) -> None:
    """`disk` gives the bytes to be written under each folder. One message names all that is short."""
    by_device: dict[int, tuple[Path, int]] = {}
    for folder, size in disk.items():
        existing = next(path for path in (folder, *folder.parents) if path.exists())
        first, total = by_device.get(existing.stat().st_dev, (folder, 0))
        by_device[existing.stat().st_dev] = first, total + size
    short, remedies = [], []
    for folder, size in by_device.values():
        if size > (free := _free_space(folder)):
            short.append(f"{in_units(size)} of disk in {folder}, which has {in_units(free)} free")
    if short:
        remedies.append(
            "Free some space (`driftboard cache` lists what is stored), or set DRIFTBOARD_CACHE and HF_HOME "
            "to another disk."
        )
    if memory > (present := total_memory()):
        short.append(f"{in_units(memory)} of memory, and this machine has {in_units(present)}")
        remedies.append("Choose a smaller model or `quantization`.")
    if short:
        raise Refusal(f"{purpose} needs about {'; and '.join(short)}. {' '.join(remedies)}")


def total_memory() -> int:
    """The machine's, or the container's if that is less."""
    limits = [file.read_bytes().strip() for file in map(Path, _CONTAINER_LIMITS) if file.exists()]
    return min([psutil.virtual_memory().total, *(int(limit) for limit in limits if limit.isdigit())])


def in_units(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.0f} MB"


def _free_space(folder: Path) -> int:
    return shutil.disk_usage(next(path for path in (folder, *folder.parents) if path.exists())).free
