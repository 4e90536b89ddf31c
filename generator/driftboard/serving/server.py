"""What serving hands to the runner."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from driftboard.core.evidence import EngineBuild, Evidence, ModelFile


@dataclass(frozen=True)
class Prepared:
    engine: EngineBuild
    model_files: tuple[ModelFile, ...]


@dataclass(frozen=True)
class Server:
    base_url: str | None  # None: the vendor's own
    model: str
    api_key: str | None = field(repr=False)
    extra_body: Mapping[str, Any]
    evidence: Callable[[], Evidence]  # after the requests, it also holds what they measured
