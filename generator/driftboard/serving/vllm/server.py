"""Start `vllm serve` for one cell, or look at the user's own server, and confirm what it lets us."""

import functools
import os
import re
import secrets
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from driftboard.core.errors import Refusal, some
from driftboard.core.evidence import EngineBuild, Evidence
from driftboard.core.experiment import Cell, without_folders
from driftboard.core.progress import Progress
from driftboard.serving import hub
from driftboard.serving.probe import Metrics, Probe, dig
from driftboard.serving.process import LOOPBACK, free_port, run_to_end, started
from driftboard.serving.server import Prepared, Server
from driftboard.serving.settings import contradicted, draft_model, local_path, verification_of
from driftboard.serving.vllm import flags, proof
from driftboard.serving.vllm.checkpoints import Checkpoint, find_checkpoint

_ALIAS = "driftboard"
_LOAD_TIMEOUT_S = 3600  # the first start downloads the model
_VERSION = r"\d+\.\d+[\w.+]{0,40}"


@dataclass(frozen=True)
class _Ready(Prepared):
    served: Checkpoint
    draft: Checkpoint | None


def preflight(cell: Cell, folder: Path) -> None:
    flags.settings_of(cell)
    if cell.managed:
        for setting, name in (("model", cell.model), ("speculative", draft_model(cell))):
            if name and not hub.REPOSITORY.fullmatch(name) and not local_path(name, folder):
                raise Refusal(
                    f"{setting}: `{name}` is no folder beside experiment.yaml, and no Hub name (owner/repo). "
                    "For a server that is already running, give its `base_url`."
                )


def prepare(cell: Cell, folder: Path, progress: Progress) -> _Ready:
    engine = EngineBuild(name="vllm", build=_version(_program()), origin="PATH")
    served, name = find_checkpoint(cell.model, "served", folder, progress), draft_model(cell)
    draft = find_checkpoint(name, "draft", folder, progress) if name else None
    return _Ready(engine, served.files + (draft.files if draft else ()), served, draft)


@contextmanager
def serve(cell: Cell, folder: Path, context_tokens: int, progress: Progress) -> Iterator[Server]:
    ready = prepare(cell, folder, progress)
    arguments = [
        *("--max-model-len", str(min(context_tokens, ready.served.trained_context or context_tokens))),
        *cell.variant.engine_args,
        *flags.arguments(flags.settings_of(cell), ready.draft),
    ]
    port, key = free_port(), secrets.token_urlsafe()
    address = ["--host", LOOPBACK, "--port", str(port), "--served-model-name", _ALIAS]
    # Development mode gives /server_info, and is why this server must stay on loopback.
    environment = {"VLLM_HOST_IP": LOOPBACK, **os.environ, "VLLM_SERVER_DEV_MODE": "1", "VLLM_API_KEY": key}
    root = f"http://{LOOPBACK}:{port}"
    probe = Probe(root, key)
    model = [ready.served.name, *(("--revision", ready.served.commit) if ready.served.commit else ())]
    with started([_program(), "serve", *model, *arguments, *address], environment, folder) as server:
        with progress.task(f"Starting vLLM for {cell.label}"):
            server.wait_until(lambda: probe.answers("/health"), _LOAD_TIMEOUT_S)
        server.require_loopback(port)
        known = {
            "engine": ready.engine,
            "model_files": ready.model_files,
            "arguments": tuple(map(without_folders, arguments)),
        }
        evidence = _evidence(cell, probe, _ALIAS, known)
        yield Server(f"{root}/v1", _ALIAS, key, cell.variant.extra_body, evidence)


def inspect(cell: Cell, api_key: str | None) -> Server:
    assert cell.base_url
    probe = Probe(cell.base_url.removesuffix("/v1"), api_key)
    version = probe.json("/version", "version")
    told = isinstance(version, str) and re.fullmatch(_VERSION, version)
    engine = EngineBuild(name="vllm", build=version, origin="endpoint") if told else None
    try:
        evidence = _evidence(cell, probe, cell.model, {"engine": engine})
    except Refusal as refusal:  # it quotes the server, which may echo the key
        raise Refusal(str(refusal).replace(api_key, "[key]") if api_key else str(refusal)) from None
    return Server(cell.base_url, cell.model, api_key, cell.variant.extra_body, evidence)


def _evidence(cell: Cell, probe: Probe, model: str, known: dict[str, object]) -> Callable[[], Evidence]:
    cards = probe.json("/v1/models", "data")
    cards = cards if isinstance(cards, list) else []
    served = [str(card.get("id")) for card in cards if dig(card, "owned_by") == "vllm"]
    if served and model not in served:
        raise contradicted("model", model, some(served))
    config = probe.json("/server_info?config_format=json", "vllm_config")
    config = config if isinstance(config, dict) else None
    before = probe.metrics()
    settings = proof.confirm(cell, flags.settings_of(cell), config, before)
    # With no setting to confirm, a server that tells nothing has still confirmed nothing.
    verification = verification_of(settings) if settings or config else "declared"

    def evidence() -> Evidence:
        now = probe.metrics()
        counts = {
            "drafted_tokens": _growth(before, now, proof.DRAFTED),
            "accepted_tokens": _growth(before, now, proof.ACCEPTED),
        }
        return Evidence(verification=verification, settings=settings).model_copy(update=known | counts)

    return evidence


def _growth(before: Metrics, now: Metrics, counter: str) -> int | None:
    first, last = before.total(counter), now.total(counter)
    return None if first is None or last is None or last < first else int(last - first)


def _program() -> str:
    program = shutil.which("vllm")
    if program is None:
        raise Refusal("executor: `vllm` is not on PATH. Install vLLM, or give a running server's `base_url`.")
    return os.path.abspath(program)


@functools.cache
def _version(program: str) -> str:
    output = run_to_end([program, "--version"], "Check the installation of vLLM.")
    versions = re.findall(rf"^{_VERSION}$", output, re.MULTILINE)
    if not versions:
        raise Refusal("executor: `vllm --version` printed no version. Check the installation of vLLM.")
    return str(versions[-1])
