"""What an engine provides, and what it hands to the runner."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from driftboard.core.evidence import EngineBuild, Evidence, ModelFile
from driftboard.core.experiment import Cell
from driftboard.core.progress import Progress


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
    # Request fields that make the server sample by temperature alone. None of them is in `extra_body`.
    plain_sampling: Mapping[str, Any] = field(default_factory=dict)
    tool_obstacle: Callable[[], str | None] = lambda: None  # why it cannot return tool calls, and the remedy


class Engine(Protocol):
    """A module with these functions, named in `core.engines.ENGINES`. Its server speaks OpenAI's protocol.

    `folder` is the experiment's, which local paths start from. Each function raises `Refusal` for what the
    user must mend.
    """

    def preflight(self, cell: Cell, folder: Path) -> None:
        """Refuse settings that cannot be applied, with no network and no process."""

    def prepare(self, cell: Cell, folder: Path, progress: Progress) -> Prepared:
        """Get the program and the model's files ready. Called only for a cell with no `base_url`."""

    def serve(
        self, cell: Cell, folder: Path, context_tokens: int, api_key: str | None, progress: Progress
    ) -> AbstractContextManager[Server]:
        """Start a server, or look at the one at the cell's `base_url`, and confirm the cell's settings."""
