"""Serving a cell: start its engine or look at its endpoint, and confirm its settings."""

import dataclasses
import importlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import cast

from driftboard.core.engines import ENGINES
from driftboard.core.errors import Refusal
from driftboard.core.evidence import Evidence
from driftboard.core.experiment import Cell
from driftboard.core.progress import SILENT, Progress
from driftboard.serving.server import Engine, Prepared, Server
from driftboard.serving.settings import unconfirmed

__all__ = ["PORTABLE_ADVICE", "Engine", "Prepared", "Server", "preflight", "prepare", "serve"]

PORTABLE_ADVICE = (
    "The portable engine is several times slower than one compiled for this CPU, and can rank "
    "quantizations differently, so nothing is recommended by speed. `driftboard engine --build` compiles one."
)


def preflight(cell: Cell, folder: Path) -> None:
    """Refuse what this cell's executor cannot apply. It uses no network and starts no process."""
    with _about(cell):
        if cell.executor in ENGINES:
            _engine(cell).preflight(cell, folder)
        elif cell.executor in ("openai", "anthropic") and cell.base_url is None:
            for setting in cell.variant.serving_settings():
                raise Refusal(
                    f"{setting}: {cell.executor}'s hosted API cannot apply it. Remove it, give this model "
                    "`variants` of its own, or give the `base_url` of a server that applies it."
                )


def prepare(cell: Cell, folder: Path, progress: Progress = SILENT) -> Prepared:
    """Get a managed cell's engine and model files ready, and say what identifies them."""
    preflight(cell, folder)
    with _about(cell):
        return _engine(cell).prepare(cell, folder, progress)


@contextmanager
def serve(
    cell: Cell,
    folder: Path,
    *,
    context_tokens: int,
    api_key: str | None = None,
    tools: bool = False,
    progress: Progress = SILENT,
) -> Iterator[Server]:
    """An endpoint that does not contradict the cell's settings.

    `context_tokens` is what one slot needs, and `tools` says that some requests will offer tools.
    """
    preflight(cell, folder)
    if cell.executor not in ENGINES:
        yield _taken_on_trust(cell, api_key)
        return
    with ExitStack() as stack:
        with _about(cell):
            server = stack.enter_context(_engine(cell).serve(cell, folder, context_tokens, api_key, progress))
            if tools and (obstacle := server.tool_obstacle()):
                raise Refusal(f"some scenarios have tools, and {obstacle}")
        plain = {
            name: value for name, value in server.plain_sampling.items() if name not in server.extra_body
        }
        yield dataclasses.replace(server, plain_sampling=plain)


def _engine(cell: Cell) -> Engine:
    return cast(Engine, importlib.import_module(ENGINES[cell.executor].module))


def _taken_on_trust(cell: Cell, api_key: str | None) -> Server:
    settings = tuple(unconfirmed(cell, setting) for setting in cell.variant.serving_settings())
    evidence = Evidence(verification="declared", settings=settings)
    return Server(cell.base_url, cell.model, api_key, cell.variant.extra_body, lambda: evidence)


@contextmanager
def _about(cell: Cell) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"experiment.yaml: {cell.label}: {refusal}") from refusal
