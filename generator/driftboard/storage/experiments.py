"""Reading an experiment folder's own files."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from driftboard.core import limits
from driftboard.core.digests import digest, digest_data
from driftboard.core.errors import Refusal
from driftboard.core.experiment import Cell, ExperimentFile, Sampling
from driftboard.core.manifest import Source, Spec
from driftboard.core.scenario import Scenario
from driftboard.core.schema import FieldError
from driftboard.core.table_entry import TableEntry
from driftboard.storage.downloads import Unreachable, shown_address
from driftboard.storage.files import read_limited, shown
from driftboard.storage.row_shapes import names_python_check
from driftboard.storage.runs import Run, newest_run
from driftboard.storage.scenarios import MissingEntry, read_scenario, scenario_files, user_path
from driftboard.storage.store import store_as_of
from driftboard.storage.table_scenarios import read_table_scenarios
from driftboard.storage.yaml_files import Document, read_yaml

EXPERIMENT_FILE = "experiment.yaml"
EXPERIMENTS = "experiments"
_Found = Sequence[tuple[Path | str, Scenario]]  # each with the file that it came from


@dataclass(frozen=True)
class Experiment:
    """An experiment as its files now describe it. Its cells hold endpoints; those of its `spec` do not."""

    folder: Path
    file: ExperimentFile
    scenarios: dict[str, Scenario]
    entries: dict[str, tuple[str, ...]]
    rubrics: dict[str, str]
    source: Source | None = None
    notes: tuple[str, ...] = ()  # one for each file that is gone
    remarks: tuple[str, ...] = ()  # on its tables, for `check` and `run` to show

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
    """With `stored_copies`, the newest run stands in for scenario and rubric files that are not there.

    It always does for a table that is not there or is remote, so that one is fetched once.
    """
    document = read_yaml(find_experiment_file(path))
    file, folder = document.validate(ExperimentFile), document.path.parent
    resolver = _Resolver(document, stored_copies)
    run = resolver.run if file.imported else None
    for position, entry in enumerate(file.scenarios):
        resolver.add_entry(position, entry)
    rubrics = {name: resolver.rubric(name, entry) for name, entry in file.rubrics.items()}
    scenarios, source = resolver.scenarios, run.spec.source if run else None
    if run and source and not source.has_prompts:
        # Such results name their scenarios, and a stand-in serves for each until its file is listed.
        scenarios = {
            id_: scenarios.get(id_, stored) for id_, stored in store_as_of(run).scenarios(run.spec).items()
        }
    notes, remarks = tuple(resolver.notes), tuple(resolver.remarks)
    return Experiment(folder, file, scenarios, resolver.entries, rubrics, source, notes, remarks)


class _Resolver:
    def __init__(self, document: Document, stored_copies: bool) -> None:
        self._document, self._stored_copies = document, stored_copies
        self._folder = document.path.parent
        self._origins: dict[str, Path | str] = {}
        self.scenarios: dict[str, Scenario] = {}
        self.entries: dict[str, tuple[str, ...]] = {}
        self.notes: list[str] = []
        self.remarks: list[str] = []

    @cached_property
    def run(self) -> Run | None:
        return newest_run(self._folder)

    def add_entry(self, position: int, entry: str | TableEntry) -> None:
        at = ("scenarios", position)
        key = digest(entry) if isinstance(entry, str) else digest_data(entry.as_data())
        try:
            found = self._files(entry, key) if isinstance(entry, str) else self._rows(entry, key)
        except MissingEntry as missing:
            raise self._document.refusal(at, str(missing)) from None
        except FieldError as error:
            raise self._document.refusal((*at, *error.location), str(error)) from None
        for origin, scenario in found:
            self._origins.setdefault(scenario.id, origin)
            earlier = self.scenarios.setdefault(scenario.id, scenario)
            if earlier is not scenario and earlier.digest != scenario.digest:
                files = " and ".join(
                    one if isinstance(one, str) else shown(one)
                    for one in (self._origins[scenario.id], origin)
                )
                raise self._document.refusal(
                    at, f"{files} are different scenarios with the id `{scenario.id}`. Rename one."
                )
        self.entries[key] = tuple([scenario.id for _, scenario in found])

    def _files(self, entry: str, key: str) -> _Found:
        try:
            return [(path, read_scenario(path)) for path in scenario_files(entry, self._folder)]
        except MissingEntry:
            if not self._stored_copies or (stored := self._stored(key, entry)) is None:
                raise
            self._note_stored(entry)
            return stored

    def _rows(self, entry: TableEntry, key: str) -> _Found:
        name = shown_address(entry) if entry.scheme else entry.table
        # A stored copy cannot run a Python check, nor tell that its file has changed.
        if entry.scheme and not names_python_check(entry) and (stored := self._stored(key, name)) is not None:
            return stored
        try:
            table = read_table_scenarios(entry, self._folder)
        except (MissingEntry, Unreachable):
            if (stored := self._stored(key, name)) is None:
                raise
            self._note_stored(name)
            return stored
        self.remarks += table.notes
        return [(table.name, scenario) for scenario in table.scenarios]

    def _stored(self, key: str, origin: str) -> _Found | None:
        """What the newest run had from an entry, if it had that entry."""
        if self.run is None or key not in self.run.spec.entries:
            return None
        ids = self.run.spec.entries[key]
        return [(origin, self._run_scenarios[id_]) for id_ in ids if id_ in self._run_scenarios]

    @cached_property
    def _run_scenarios(self) -> dict[str, Scenario]:
        return store_as_of(self.run).scenarios(self.run.spec) if self.run else {}

    def rubric(self, name: str, entry: str) -> str:
        path = user_path(entry, self._document.path.parent)
        if not path.is_file():
            if not self._stored_copies or self.run is None or name not in self.run.spec.rubrics:
                raise self._document.refusal(("rubrics", name), f"there is no file `{entry}`.")
            self._note_stored(entry)
            return self.run.spec.rubrics[name]
        try:
            return "\n".join(read_limited(path, limits.YAML_BYTES).decode("utf-8-sig").splitlines())
        except UnicodeDecodeError:
            raise Refusal(f"{shown(path)}: not UTF-8 text. Save it as UTF-8.") from None

    def _note_stored(self, entry: str) -> None:
        self.notes.append(
            f"{shown(self._document.path)}: `{entry}` is not here, so the run's own copy is used."
        )
