"""Start llama-server for one cell, confirm its settings, and stop it."""

import functools
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.evidence import Evidence
from driftboard.core.experiment import Cell
from driftboard.core.progress import Progress
from driftboard.serving.llamacpp import chat_template, flags, models, proof
from driftboard.serving.llamacpp.engine import Installation, environment, find_engine
from driftboard.serving.probe import Metrics, Probe
from driftboard.serving.process import LOOPBACK, free_port, started
from driftboard.serving.server import Prepared, Server
from driftboard.serving.settings import draft_model, flag_names, verification_of

_ALIAS = "driftboard"  # else the server names the model by its path
_LOAD_TIMEOUT_S = 1800


@dataclass(frozen=True)
class _Ready(Prepared):
    installation: Installation
    served: models.Gguf
    draft: models.Gguf | None


def preflight(cell: Cell, folder: Path) -> None:
    models.check_name(cell.model, folder, "model", flags.settings_of(cell).quantization)
    if draft := draft_model(cell):
        models.check_name(draft, folder, "speculative")


def prepare(cell: Cell, folder: Path, progress: Progress) -> _Ready:
    settings = flags.settings_of(cell)
    source = models.obtain(cell.model, cell.revision, folder, progress, settings.quantization)
    if not source.header.chat_template and not _has_own_template(cell):
        raise Refusal(  # the engine would silently take ChatML
            f"model: {source.name} has no chat template. Name the instruct version of the model, or give "
            "`--chat-template` in `engine_args`."
        )
    draft_name = draft_model(cell)
    draft = models.obtain(draft_name, cell.revision, folder, progress) if draft_name else None
    installation = find_engine(progress)
    served = models.quantized(source, settings.quantization, installation, progress)
    models.require_fit(served.name, {}, served.size + (draft.size if draft else 0), progress)
    files = (source.record("source"), served.record("served"), *([draft.record("draft")] if draft else []))
    engine = installation.engine if settings.gpu else installation.engine.model_copy(update={"devices": ()})
    return _Ready(engine, files, installation, served, draft)


@contextmanager
def serve(
    cell: Cell, folder: Path, context_tokens: int, api_key: str | None, progress: Progress
) -> Iterator[Server]:
    settings = flags.settings_of(cell)
    ready = prepare(cell, folder, progress)
    on_gpu = bool(ready.engine.devices)
    arguments = [
        *flags.arguments(settings, context_tokens, ready.served.header.trained_context, on_gpu),
        *cell.variant.engine_args,
    ]
    # The key keeps other users and web pages from taking a slot in the middle of a measurement.
    port, key = free_port(), secrets.token_urlsafe()
    command: list[str | Path] = [
        ready.installation.server,
        *("-m", ready.served.path),
        *(("-md", ready.draft.path) if ready.draft else ()),
        *("--host", LOOPBACK, "--port", str(port), "--alias", _ALIAS),
        *arguments,
    ]
    root = f"http://{LOOPBACK}:{port}"
    probe = Probe(root, key)
    template, changes = chat_template.repaired(
        "" if _has_own_template(cell) else ready.served.header.chat_template or ""
    )
    with ExitStack() as stack:
        if changes:
            file = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="driftboard-")), "template")
            file.write_bytes(template.encode())
            command += ["--chat-template-file", file]
        server = stack.enter_context(started(command, environment() | {"LLAMA_API_KEY": key}, folder))
        with progress.task(f"Starting llama.cpp for {cell.label}"):
            server.wait_until(
                lambda: "listening on" in server.log() and probe.answers("/health"), _LOAD_TIMEOUT_S
            )
        server.require_loopback(port)
        server.watch_memory()
        confirmations = proof.confirm(cell, settings, server.log(), probe)
        gpu_layers = proof.gpu_layers(on_gpu, server.log())
        before = probe.metrics()
        listed = probe.json("/v1/models", "data")
        meta = listed[0]["meta"] if listed else None

        def evidence() -> Evidence:
            drafted, accepted = proof.draft_counts(server.log()) if settings.speculation else (None, None)
            return Evidence(
                verification=verification_of(confirmations),
                engine=ready.engine,
                model_files=ready.model_files,
                arguments=tuple(arguments),
                settings=confirmations,
                template_changes=changes,
                # Resident memory leaves out whatever lies on a GPU.
                memory_mb=None if on_gpu else server.peak_memory_mb(),
                gpu_layers=gpu_layers,
                bits_per_weight=round(8 * meta["size"] / meta["n_params"], 2) if meta else None,
                busy_slots=_busy_slots(before, probe.metrics()),
                drafted_tokens=drafted,
                accepted_tokens=accepted,
            )

        obstacle = functools.partial(chat_template.tool_obstacle, probe)
        yield Server(
            f"{root}/v1", _ALIAS, key, cell.variant.extra_body, evidence, flags.PLAIN_SAMPLING, obstacle
        )


def _has_own_template(cell: Cell) -> bool:
    return not {"--chat-template", "--chat-template-file"}.isdisjoint(flag_names(cell.variant.engine_args))


def _busy_slots(before: Metrics, now: Metrics) -> float | None:
    """The mean since `before`, which leaves out the requests that confirmed the settings."""
    steps = [metrics.total("llamacpp:n_decode_total") or 0 for metrics in (before, now)]
    means = [metrics.total("llamacpp:n_busy_slots_per_decode") or 0 for metrics in (before, now)]
    if steps[1] <= steps[0]:
        return None
    return round((means[1] * steps[1] - means[0] * steps[0]) / (steps[1] - steps[0]), 3)
