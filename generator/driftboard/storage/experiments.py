"""Reading an experiment folder's own files."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from driftboard.core import limits
from driftboard.core.digests import digest
from driftboard.core.errors import Refusal
from driftboard.core.experiment import Cell, ExperimentFile, Sampling
from driftboard.core.manifest import Source, Spec
from driftboard.core.scenario import Scenario
from driftboard.storage.files import read_limited, shown
from driftboard.storage.runs import Run, newest_run
from driftboard.storage.scenarios import MissingEntry, read_scenario, scenario_files, user_path
from driftboard.storage.store import store_as_of
from driftboard.storage.yaml_files import Document, read_yaml

EXPERIMENT_FILE = "experiment.yaml"
EXPERIMENTS = "experiments"


@dataclass(frozen=True)
class Experiment:
    """An experiment as its files now describe it. Its cells hold endpoints; those of its `spec` do not."""

    folder: Path
    file: ExperimentFile
    scenarios: dict[str, Scenario]
    entries: dict[str, tuple[str, ...]]
    rubrics: dict[str, str]
    source: Source | None = None
    notes: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.file.name or Path(os.path.abspath(self.folder)).name

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return self.file.cells()

    @cached_property
    def spec(self) -> Spec:
        file, sampling = self.file, self.file.sampling
        if file.imported:  # the defaults say nothing of how others sampled
            sampling = Sampling(**{k: v if k in file.model_fields_set else None for k, v in sampling})
        return Spec(
            name=self.name,
            description=file.description,
            cells=tuple(cell.public() for cell in self.cells),
            scenarios={scenario.id: scenario.digest for scenario in self.scenarios.values()},
            prompts={scenario.id: scenario.prompt_digest for scenario in self.scenarios.values()},
            entries=self.entries,
            n_trials=file.n_trials,
            sampling=sampling,
            thresholds=file.thresholds,
            accepted=file.accepted,
            gate_tags=file.gate_tags,
            judge=file.judge.grader if file.judge else None,
            judge_key=file.judge.key if file.judge else None,
            rubrics=self.rubrics,
            publish=file.publish,
            source=self.source,
        )


def experiment_file_in(folder: Path) -> Path | None:
    if not folder.is_dir():
        return None
    names = (EXPERIMENT_FILE, "experiment.yml")
    return next((path for path in sorted(folder.iterdir()) if path.name.lower() in names), None)


def find_experiment_file(path: Path) -> Path:
    """The file for a path that names it or its folder, or for the name of an experiment of the workspace."""
    if path.is_file() and experiment_file_in(path.parent) == path:
        return path
    if found := experiment_file_in(path) or experiment_file_in(EXPERIMENTS / path):
        return found
    problem = f"holds no {EXPERIMENT_FILE}" if path.is_dir() else "is not an experiment"
    raise Refusal(
        f"{shown(path)} {problem}. Name an experiment's folder, or make one with `driftboard init`."
    )


def experiment_folders(workspace: Path) -> list[Path]:
    """The experiments of a workspace, however they are grouped in folders."""
    found: list[Path] = []
    for parent, folders, _ in os.walk(workspace / EXPERIMENTS):
        if is_experiment := experiment_file_in(Path(parent)):
            found.append(Path(parent))
        folders[:] = [] if is_experiment else [name for name in folders if not name.startswith(".")]
    return sorted(found, key=Path.as_posix)


def read_experiment_file(path: Path) -> ExperimentFile:
    """Only the file itself, without its scenarios."""
    return read_yaml(find_experiment_file(path)).validate(ExperimentFile)


def read_experiment(path: Path, *, stored_copies: bool = False) -> Experiment:
    """With `stored_copies`, the newest run stands in for scenario and rubric files that are not there."""
    document = read_yaml(find_experiment_file(path))
    file, folder = document.validate(ExperimentFile), document.path.parent
    run = newest_run(folder) if stored_copies or file.imported else None
    resolver = _Resolver(document, run if stored_copies else None)
    for position, entry in enumerate(file.scenarios):
        resolver.add_entry(position, entry)
    rubrics = {name: resolver.rubric(name, entry) for name, entry in file.rubrics.items()}
    scenarios, source = resolver.scenarios, run.spec.source if run and file.imported else None
    if run and source and not source.has_prompts:
        # Such results name their scenarios, and a stand-in serves for each until its file is listed.
        scenarios = {
            id_: scenarios.get(id_, stored) for id_, stored in store_as_of(run).scenarios(run.spec).items()
        }
    return Experiment(folder, file, scenarios, resolver.entries, rubrics, source, tuple(resolver.notes))


class _Resolver:
    def __init__(self, document: Document, run: Run | None) -> None:
        self._document, self._run = document, run
        self._origins: dict[str, Path] = {}
        self.scenarios: dict[str, Scenario] = {}
        self.entries: dict[str, tuple[str, ...]] = {}
        self.notes: list[str] = []

    def add_entry(self, position: int, entry: str) -> None:
        key, folder = digest(entry), self._document.path.parent
        try:
            found = [(path, read_scenario(path)) for path in scenario_files(entry, folder)]
        except MissingEntry as missing:
            if self._run is None or key not in self._run.spec.entries:
                raise self._document.refusal(("scenarios", position), str(missing)) from None
            stored = store_as_of(self._run).scenarios(self._run.spec)
            found = [(Path(entry), stored[id_]) for id_ in self._run.spec.entries[key] if id_ in stored]
            self._note_stored(entry)
        for origin, scenario in found:
            self._origins.setdefault(scenario.id, origin)
            if self.scenarios.setdefault(scenario.id, scenario).digest != scenario.digest:
                files = f"{shown(self._origins[scenario.id])} and {shown(origin)}"
                raise self._document.refusal(
                    ("scenarios", position),
                    f"{files} are different scenarios with the id `{scenario.id}`. Rename one.",
                )
        self.entries[key] = tuple(scenario.id for _, scenario in found)

    def rubric(self, name: str, entry: str) -> str:
        path = user_path(entry, self._document.path.parent)
        if not path.is_file():
            if self._run is None or name not in self._run.spec.rubrics:
                raise self._document.refusal(("rubrics", name), f"there is no file `{entry}`.")
            self._note_stored(entry)
            return self._run.spec.rubrics[name]
        try:
            return "\n".join(read_limited(path, limits.YAML_BYTES).decode("utf-8-sig").splitlines())
        except UnicodeDecodeError:
            raise Refusal(f"{shown(path)}: not UTF-8 text. Save it as UTF-8.") from None

    def _note_stored(self, entry: str) -> None:
        self.notes.append(
            f"{shown(self._document.path)}: `{entry}` is not here, so the run's own copy is used."
        )
