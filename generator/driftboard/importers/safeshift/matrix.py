"""SafeShift's matrices and optimization files, turned into an experiment folder."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from driftboard.core import limits
from driftboard.core.digests import digest
from driftboard.core.errors import Refusal
from driftboard.core.experiment import ExperimentFile, Variant, vendor_executor
from driftboard.core.masking import public_name
from driftboard.core.scenario import Scenario
from driftboard.core.schema import AnyCase, Name, OneOrMany, Text, Typed
from driftboard.storage.experiments import EXPERIMENT_FILE, Experiment, experiment_file_in
from driftboard.storage.files import read_limited, shown, slug, visible_files, write_atomically
from driftboard.storage.scenarios import BUILTIN, MissingEntry, read_scenario, scenario_files, user_path
from driftboard.storage.yaml_files import YAML_SUFFIXES, Document, dump_yaml, read_yaml

DEFAULT_JUDGE = "gpt-5.5"
_COPIES = "matrix_scenarios"
_SCENARIO_FOLDERS = (Path("configs/scenarios"), Path("scenarios"))
_HEADING = "# Written by `driftboard run` from SafeShift's files, and rewritten by it unless you edit it. "
_SAMPLING = {"temperature", "seed", "max_tokens", "n_trials"}


class _Axis(Typed):
    name: Annotated[Literal["quantization", "batch_size", "attention", "kv_cache", "speculative"], AnyCase]
    value: Name
    description: str = ""


class _Optimization(Typed):
    id: Name
    name: str = ""
    description: str = ""
    is_baseline: bool = False
    axes: Annotated[tuple[_Axis, ...], OneOrMany] = ()


class _OptimizationFile(Typed):
    optimizations: Annotated[tuple[_Optimization, ...], OneOrMany] = Field(min_length=1)


class _Matrix(Typed):
    name: Name | None = None
    description: str = ""
    scenario_paths: Annotated[tuple[Text, ...], OneOrMany] = Field(min_length=1)
    optimization_paths: Annotated[tuple[Text, ...], OneOrMany] = ()
    executor: Annotated[Literal["mock", "vllm", "api", "llama.cpp", "openai", "anthropic"], AnyCase] = "mock"
    model: Name | None = None
    judge_model: Name | None = None
    temperature: float | None = None
    seed: int | None = None
    max_tokens: int | None = None
    n_trials: int | None = None
    output_dir: str | None = None  # read but not followed: results go where the command line says


@dataclass(frozen=True)
class SafeShiftArgs:
    """The options of one of SafeShift's `run` lines. It names either a matrix or a scenario."""

    matrix: Path | None = None
    scenario: str | None = None
    executor: str | None = None
    model: str | None = None
    judge_model: str | None = None
    base_url: str | None = None
    api_key_env: str | None = None
    output: Path | None = None


@dataclass(frozen=True)
class Translation:
    """An experiment whose files are not written yet, so that a refused line leaves a folder as it was."""

    experiment: Experiment
    files: dict[str, bytes]

    def write(self) -> None:
        for name, content in self.files.items():
            write_atomically(self.experiment.folder / name, content)


def translate(line: SafeShiftArgs, *, pattern_only: bool) -> Translation:
    if line.matrix:
        document = read_yaml(line.matrix)
        matrix = document.validate(_Matrix)
        name = matrix.name or line.matrix.stem
        paths = _listed_files(document, "scenario_paths", matrix.scenario_paths)
        variants = _variants(_listed_files(document, "optimization_paths", matrix.optimization_paths))
    else:
        paths, variants = [_find_scenario(line.scenario or "")], []
        document, name = Document(paths[0], None, {(): 1}), read_scenario(paths[0]).id
        matrix = _Matrix(scenario_paths=(name,))
    folder = line.output or Path("results", name if re.fullmatch(r"\w[\w.-]*", name) else slug(name))
    _require_ours(folder)
    scenarios, files = _copies(paths)
    data: dict[str, Any] = {
        "name": name,
        "description": matrix.description.strip(),
        "scenarios": list(files),
        "models": [_model(line, matrix, folder)],
        "variants": variants,
        "judge": None if pattern_only else {"model": line.judge_model or matrix.judge_model or DEFAULT_JUDGE},
        **{key: value for key, value in matrix if key in _SAMPLING},
    }
    data = {key: value for key, value in data.items() if value not in (None, "", [])}
    file = Document(document.path, data, document.lines).validate(ExperimentFile)
    entries: dict[str, tuple[str, ...]] = {
        digest(entry): (id_,) for entry, id_ in zip(files, scenarios, strict=True)
    }
    files[EXPERIMENT_FILE] = _signed(dump_yaml(data)).encode("utf-8")
    return Translation(Experiment(folder, file, scenarios, entries, {}), files)


def _model(line: SafeShiftArgs, matrix: _Matrix, folder: Path) -> dict[str, str]:
    executor, model = line.executor or matrix.executor, line.model or matrix.model
    if model is None and executor != "mock":
        raise Refusal(f"The executor `{executor}` needs a model. Name one with --model.")
    model = model_id = model or "mock-model"
    if executor in ("llama.cpp", "vllm") and not line.base_url and os.path.exists(model):
        folder.mkdir(parents=True, exist_ok=True)  # the relative path leads through it
        model_id, model = Path(model).name, os.path.relpath(Path(model).resolve(), folder.resolve())
    entry = {
        "id": public_name(model_id),  # a server may name its model by a path, and ids are published
        "executor": vendor_executor(model) if executor == "api" else executor,
        "model": model,
        "base_url": line.base_url,
        "api_key_env": line.api_key_env,
    }
    return {key: value for key, value in entry.items() if value is not None}


def _listed_files(document: Document, field: str, entries: tuple[str, ...]) -> list[Path]:
    # SafeShift's paths start at configs/, which holds the folder of matrices.
    beside = Path(os.path.abspath(document.path)).parent
    found = []
    for position, entry in enumerate(entries):
        roots = [root for root in (beside.parent, beside, Path()) if user_path(entry, root).exists()]
        try:
            found += scenario_files(entry, roots[0] if roots else beside.parent)
        except MissingEntry as missing:
            raise document.refusal((field, position), str(missing)) from None
    return list(dict.fromkeys(found))


def _find_scenario(reference: str) -> Path:
    if Path(reference).is_file():
        return Path(reference)
    for folder in _SCENARIO_FOLDERS:
        for path in visible_files(folder, YAML_SUFFIXES):
            data = read_yaml(path).data
            if isinstance(data, dict) and str(data.get("id")).casefold() == reference.casefold():
                return path
    try:
        shipped = scenario_files(BUILTIN + reference.removeprefix(BUILTIN), Path())
    except MissingEntry:
        shipped = []
    if len(shipped) != 1:
        raise Refusal(
            f"--scenario: `{reference}` is no file, no id in {_SCENARIO_FOLDERS[0].as_posix()} and no "
            "shipped scenario's id. Name the scenario's file."
        )
    return shipped[0]


def _copies(paths: list[Path]) -> tuple[dict[str, Scenario], dict[str, bytes]]:
    scenarios: dict[str, Scenario] = {}
    files = {}
    for path in paths:
        document = read_yaml(path)
        scenario = document.validate(Scenario)
        if scenarios.setdefault(scenario.id, scenario).digest != scenario.digest:
            raise document.refusal(("id",), f"another scenario of the matrix is `{scenario.id}`. Rename one.")
        files[f"{_COPIES}/{slug(scenario.id)}.yaml"] = read_limited(path, limits.YAML_BYTES)
    return scenarios, files


def _variants(paths: list[Path]) -> list[dict[str, Any]]:
    variants: dict[str, dict[str, Any]] = {}
    baseline = None
    for path in paths:
        document = read_yaml(path)
        for position, entry in enumerate(document.validate(_OptimizationFile).optimizations):
            at = ("optimizations", position)
            settings: dict[str, str] = {axis.name: axis.value for axis in entry.axes}
            if len(settings) < len(entry.axes):
                raise document.refusal((*at, "axes"), "names an axis twice. Keep one of them.")
            data = {"id": entry.id, "description": entry.name or entry.description.strip()} | settings
            variant = Document(path, data, {(): document.lines.get(at, 1)}).validate(Variant).as_data()
            if variants.setdefault(entry.id, variant) != variant:
                raise document.refusal((*at, "id"), f"another optimization is `{entry.id}`. Rename one.")
            baseline = baseline or (entry.id if entry.is_baseline else None)
    return sorted(variants.values(), key=lambda variant: variant["id"] != baseline)


def _signed(body: str) -> str:
    return f"{_HEADING}({digest(body)[:8]})\n{body}"


def _require_ours(folder: Path) -> None:
    if (path := experiment_file_in(folder)) is None:
        return
    text = path.read_text(encoding="utf-8", errors="replace")
    if text != _signed(text.partition("\n")[2]):
        raise Refusal(
            f"{shown(path)} was written or edited by you, and this line would replace it. "
            f"Run it as it is with `driftboard run {shown(folder)}`, or choose another --output."
        )
