"""`driftboard cache`."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from driftboard.serving.cache import cache_root
from driftboard.serving.inventory import CacheEntry, list_entries, remove_entries


@dataclass(frozen=True)
class CacheContents:
    folder: Path
    entries: tuple[CacheEntry, ...]
    removed: tuple[CacheEntry, ...]


def cache(*, remove: str | Sequence[str] = ()) -> CacheContents:
    """The engines, models and tools in the cache, after removing those that `remove` names."""
    removed = remove_entries([remove] if isinstance(remove, str) else remove)
    return CacheContents(cache_root(), list_entries(), removed)
