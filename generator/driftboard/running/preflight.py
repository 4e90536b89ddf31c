"""Everything that can be refused before the first request."""

import shutil
from collections.abc import Sequence

from driftboard import serving
from driftboard.core.errors import Refusal
from driftboard.core.evidence import EngineBuild, ModelFile
from driftboard.core.experiment import Cell
from driftboard.core.progress import Progress
from driftboard.providers.endpoints import Endpoint, find_endpoint, proxy_variable
from driftboard.running.plan import Plan
from driftboard.storage.experiments import Experiment
from driftboard.storage.files import shown

_OWN_FIELDS = ("model", "messages", "system", "n")
_LEAST_BYTES_PER_REPLY = 600  # with its grade
_LEAST_BYTES_PER_RUN = 1_000_000


def require_askable(experiment: Experiment) -> None:
    """Refuse what no executor can do as it is written. It needs neither a key nor the network."""
    if experiment.file.imported:
        raise Refusal(
            f"{shown(experiment.folder)}: imported results cannot be run. Use `driftboard grade` or "
            "`analyze`, or list the scenarios in an experiment of your own."
        )
    for cell in experiment.cells:
        serving.preflight(cell, experiment.folder)
        for name in cell.variant.extra_body.keys() & _OWN_FIELDS:
            raise Refusal(
                f"experiment.yaml: {cell.label}: extra_body.{name}: driftboard sets this. Remove it."
            )


def remote_endpoint(cell: Cell) -> Endpoint | None:
    """Where a cell's requests go, unless driftboard itself serves them. A missing key is refused."""
    if cell.managed or cell.executor == "mock":
        return None
    return find_endpoint(
        "anthropic" if cell.executor == "anthropic" else "openai",
        cell.base_url,
        cell.api_key_env,
        user=f"experiment.yaml: {cell.label}",
        headers=cell.variant.extra_headers,
        query=cell.variant.extra_query,
    )


def require_ready(plan: Plan, cells: Sequence[Cell], progress: Progress) -> None:
    """Look for every key, and get every engine and model, so that no cell fails for want of them later."""
    endpoints = [(cell, found) for cell in cells if (found := remote_endpoint(cell))]
    for cell, endpoint in endpoints:
        _require_same_address(plan, cell, endpoint)
    for endpoint in dict.fromkeys(endpoint for _, endpoint in endpoints if endpoint.proxy_variable):
        progress.note(endpoint.proxy_note("the model's"))
    folder = plan.experiment.folder
    needed = _LEAST_BYTES_PER_RUN + _LEAST_BYTES_PER_REPLY * plan.requests
    if plan.work and shutil.disk_usage(folder).free < needed:
        raise Refusal(
            f"{shown(folder)}: the disk is too full for a run that needs {needed / 1e6:,.0f} MB or more. "
            "Free some space. Earlier results are untouched."
        )
    for cell in cells:
        if cell.managed:
            _require_same_build(plan, cell, serving.prepare(cell, folder, progress))


def _require_same_address(plan: Plan, cell: Cell, endpoint: Endpoint) -> None:
    """A proxy is no part of a reply's identity, yet anything may be behind it."""
    siblings = {
        other.key: other
        for other in plan.experiment.cells
        if (other.model_id, other.base_url) == (cell.model_id, cell.base_url)
    }
    for earlier in plan.kept_servings:
        if earlier.cell in siblings and earlier.proxy != endpoint.proxy_digest:
            setting = proxy_variable(endpoint.protocol)
            remedy = f"Set {setting} as it was then" if earlier.proxy else f"Unset {setting}"
            raise Refusal(
                f"{shown(plan.experiment.folder)}: the stored replies of {siblings[earlier.cell].label} came "
                f"from another address than {endpoint.url}. {remedy}, or ask everything again with --fresh."
            )


def _require_same_build(plan: Plan, cell: Cell, prepared: serving.Prepared) -> None:
    siblings = {other.key: other for other in plan.experiment.cells if other.model_id == cell.model_id}
    for earlier in plan.kept_servings:
        other, evidence = siblings.get(earlier.cell), earlier.evidence
        if other is None or not other.managed or evidence.engine is None:
            continue
        if _build(evidence.engine) != _build(prepared.engine):
            change = f"came from {evidence.engine}, and the engine is now {prepared.engine}"
        elif (other.key == cell.key and _hashes(evidence.model_files) != _hashes(prepared.model_files)) or (
            other.model == cell.model
            and _quantized_from_other_weights(evidence.model_files, prepared.model_files)
        ):
            change = "came from another model file than the one that is there now"
        else:
            continue
        how = " (DRIFTBOARD_LLAMA_CPP=portable)" if evidence.engine.origin == "portable" else ""
        raise Refusal(
            f"{shown(plan.experiment.folder)}: the stored replies of {other.label} {change}, and that alone "
            f"changes replies. Go back to it{how}, or ask everything again with --fresh."
        )


def weights_of(files: tuple[ModelFile, ...]) -> set[str]:
    """The hashes of a model's files as they were before driftboard quantized them."""
    role = "source" if any(file.role == "source" for file in files) else "served"
    return {file.sha256 for file in files if file.role == role}


def _quantized_from_other_weights(one: tuple[ModelFile, ...], other: tuple[ModelFile, ...]) -> bool:
    """Two variants that are each served from a ready GGUF file share no source to compare."""
    ready = [
        {file.sha256 for file in files if file.role == "served"} == weights_of(files)
        for files in (one, other)
    ]
    return not all(ready) and weights_of(one) != weights_of(other)


def _hashes(files: tuple[ModelFile, ...]) -> set[str]:
    return {file.sha256 for file in files}


def _build(engine: EngineBuild) -> tuple[object, ...]:
    return engine.name, engine.build, engine.instructions, engine.devices
