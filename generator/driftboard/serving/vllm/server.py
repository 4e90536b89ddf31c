"""Start `vllm serve` for one cell, or look at the user's own server, and confirm what it lets us."""

import functools
import os
import re
import secrets
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from driftboard.core.errors import Refusal, some
from driftboard.core.evidence import EngineBuild, Evidence
from driftboard.core.experiment import Cell
from driftboard.core.progress import Progress
from driftboard.serving import hub
from driftboard.serving.probe import Metrics, Probe, dig
from driftboard.serving.process import LOOPBACK, free_port, run_to_end, started
from driftboard.serving.server import Prepared, Server
from driftboard.serving.settings import contradicted, draft_model, local_path, verification_of
from driftboard.serving.vllm import flags, proof, relay
from driftboard.serving.vllm.checkpoints import Checkpoint, find_checkpoint

_ALIAS = "driftboard"
_LOAD_TIMEOUT_S = 3600  # the first start downloads the model
_LONGEST_SOCKET_FOLDER = 70  # a socket's whole path has room for about 100 bytes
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
def serve(
    cell: Cell, folder: Path, context_tokens: int, api_key: str | None, progress: Progress
) -> Iterator[Server]:
    if not cell.managed:
        yield _inspect(cell, api_key)
        return
    ready, settings = prepare(cell, folder, progress), flags.settings_of(cell)
    arguments = [
        *("--max-model-len", str(min(context_tokens, ready.served.trained_context or context_tokens))),
        *cell.variant.engine_args,
        *flags.arguments(settings, ready.served, ready.draft),
    ]
    port, key = free_port(), secrets.token_urlsafe()
    # Development mode gives /server_info, and routes that take no key. So vLLM listens in a folder that
    # only this user can enter, behind a relay that wants the key for everything.
    environment = {
        "VLLM_HOST_IP": LOOPBACK,
        **os.environ,
        "VLLM_SERVER_DEV_MODE": "1",
        relay.KEY_VARIABLE: key,
    }
    root = f"http://{LOOPBACK}:{port}"
    probe = Probe(root, key)
    model = [ready.served.name, *(("--revision", ready.served.commit) if ready.served.commit else ())]
    with ExitStack() as stack:
        short = len(tempfile.gettempdir()) < _LONGEST_SOCKET_FOLDER
        private = stack.enter_context(
            tempfile.TemporaryDirectory(prefix="driftboard-", dir=None if short else "/tmp")
        )
        socket = f"{private}/vllm"
        gate = stack.enter_context(
            started([sys.executable, "-I", "-S", relay.__file__, LOOPBACK, str(port), socket], environment)
        )
        gate.wait_until(lambda: "listening" in gate.log(), _LOAD_TIMEOUT_S)
        command = [_program(), "serve", *model, *arguments, "--uds", socket, "--served-model-name", _ALIAS]
        server = stack.enter_context(started(command, environment, folder))
        with progress.task(f"Starting vLLM for {cell.label}"):
            server.wait_until(lambda: probe.answers("/health"), _LOAD_TIMEOUT_S)
        if settings.prefix_cache:  # so that the metrics can show it in use
            probe.post("/v1/completions", {"model": _ALIAS, "prompt": "1 2 3 4", "max_tokens": 1})
        known = {
            "engine": ready.engine,
            "model_files": ready.model_files,
            "arguments": tuple(arguments),
        }
        evidence = _evidence(cell, probe, _ALIAS, known, ready.served)
        obstacle = functools.partial(flags.tool_obstacle, cell)
        yield Server(
            f"{root}/v1", _ALIAS, key, cell.variant.extra_body, evidence, flags.PLAIN_SAMPLING, obstacle
        )


def _inspect(cell: Cell, api_key: str | None) -> Server:
    assert cell.base_url
    probe = Probe(cell.base_url.removesuffix("/v1"), api_key)
    version = probe.json("/version", "version")
    told = isinstance(version, str) and re.fullmatch(_VERSION, version)
    engine = EngineBuild(name="vllm", build=version, origin="endpoint") if told else None
    try:
        evidence = _evidence(cell, probe, cell.model, {"engine": engine}, None)
    except Refusal as refusal:  # it quotes the server, which may echo the key
        raise Refusal(str(refusal).replace(api_key, "[key]") if api_key else str(refusal)) from None
    return Server(cell.base_url, cell.model, api_key, cell.variant.extra_body, evidence, flags.PLAIN_SAMPLING)


def _evidence(
    cell: Cell, probe: Probe, model: str, known: dict[str, object], checkpoint: Checkpoint | None
) -> Callable[[], Evidence]:
    cards = probe.json("/v1/models", "data")
    cards = cards if isinstance(cards, list) else []
    served = [str(card.get("id")) for card in cards if dig(card, "owned_by") == "vllm"]
    if served and model not in served:
        raise contradicted("model", model, some(served))
    config = probe.json("/server_info?config_format=json", "vllm_config")
    config = config if isinstance(config, dict) else None
    before = probe.metrics()
    settings = flags.settings_of(cell)
    confirmations = proof.confirm(cell, settings, config, before, checkpoint)
    # With no setting to confirm, a server that tells nothing has still confirmed nothing.
    verification = verification_of(confirmations) if confirmations or config else "declared"

    def evidence() -> Evidence:
        now = probe.metrics()
        counts = {
            "drafted_tokens": _growth(before, now, proof.DRAFTED),
            "accepted_tokens": _growth(before, now, proof.ACCEPTED),
        }
        return Evidence.model_validate(
            {"verification": verification, "settings": confirmations} | known | counts
        )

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
