"""Serving a cell: start its engine or look at its endpoint, and confirm its settings."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.evidence import Evidence
from driftboard.core.experiment import Cell
from driftboard.core.progress import SILENT, Progress
from driftboard.serving.server import Prepared, Server
from driftboard.serving.settings import unconfirmed

__all__ = ["PORTABLE_ADVICE", "Prepared", "Server", "preflight", "prepare", "serve"]

PORTABLE_ADVICE = (
    "The portable engine is several times slower than one compiled for this CPU, and can rank "
    "quantizations differently, so nothing is recommended by speed. `driftboard engine --build` compiles one."
)


def preflight(cell: Cell, folder: Path) -> None:
    """Refuse what this cell's executor cannot apply. It uses no network and starts no process."""
    with _about(cell):
        if cell.executor == "llama.cpp":
            from driftboard.serving.llamacpp import server as llamacpp

            llamacpp.preflight(cell, folder)
        elif cell.executor == "vllm":
            from driftboard.serving.vllm import server as vllm

            vllm.preflight(cell, folder)
        elif cell.executor in ("openai", "anthropic") and cell.base_url is None:
            for setting in cell.variant.serving_settings():
                raise Refusal(
                    f"{setting}: {cell.executor}'s hosted API cannot apply it. Remove it, give this model "
                    "`variants` of its own, or give the `base_url` of a server that applies it."
                )


def prepare(cell: Cell, folder: Path, progress: Progress = SILENT) -> Prepared:
    """Get a managed cell's engine and model files ready, and say what identifies them."""
    from driftboard.serving.llamacpp import server as llamacpp
    from driftboard.serving.vllm import server as vllm

    preflight(cell, folder)
    with _about(cell):
        return (llamacpp.prepare if cell.executor == "llama.cpp" else vllm.prepare)(cell, folder, progress)


@contextmanager
def serve(
    cell: Cell, folder: Path, *, context_tokens: int, api_key: str | None = None, progress: Progress = SILENT
) -> Iterator[Server]:
    """An endpoint that does not contradict the cell's settings. `context_tokens` is what one slot needs."""
    preflight(cell, folder)
    with ExitStack() as stack:
        with _about(cell):
            if cell.executor == "llama.cpp":
                from driftboard.serving.llamacpp import server as llamacpp

                endpoint = stack.enter_context(llamacpp.serve(cell, folder, context_tokens, progress))
            elif cell.executor == "vllm":
                from driftboard.serving.vllm import server as vllm

                endpoint = (
                    stack.enter_context(vllm.serve(cell, folder, context_tokens, progress))
                    if cell.managed
                    else vllm.inspect(cell, api_key)
                )
            else:
                endpoint = _taken_on_trust(cell, api_key)
        yield endpoint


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
