"""An experiment's store. Each record lies once, in the folder of the run that added it, and serves all."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from driftboard.core.errors import Refusal
from driftboard.core.experiment import Cell
from driftboard.core.manifest import EVERY_CELL, RUN_FORMAT, Manifest, Serving, Shard, Spec
from driftboard.core.records import Record
from driftboard.core.replies import Reply, after_opened_thought
from driftboard.core.scenario import Scenario
from driftboard.core.scores import Grade
from driftboard.storage.files import now, shown, slug
from driftboard.storage.logs import Log
from driftboard.storage.provenance import git_revision, package_versions, this_hardware
from driftboard.storage.runs import (
    GRADES,
    REPLIES,
    RUNS,
    SCENARIOS,
    Run,
    drafted_run,
    next_run_id,
    run_folders,
)

_AFTER_EVERY_RUN = "~"


class StoredScenario(Record, frozen=True, kw_only=True):
    scenario: dict[str, Any]


class Store:
    """The records of some runs, oldest first. With `only`, just those parts of their logs."""

    def __init__(
        self,
        folders: Sequence[Path],
        fresh_since: Mapping[str, str],
        only: Collection[Path] | None = None,
        opened_thoughts: Collection[str] | None = None,
    ) -> None:
        self.folders, self.fresh_since, self._only = folders, dict(fresh_since), only
        self._replies: dict[tuple[str, bool], Log[Reply]] = {}
        if opened_thoughts is not None:
            self.opened_thoughts = opened_thoughts

    def without(self, cell_keys: Iterable[str]) -> "Store":
        """As a run sees it that asks these cells afresh."""
        return Store(self.folders, self.fresh_since | dict.fromkeys(cell_keys, _AFTER_EVERY_RUN))

    def start_of(self, cell_key: str) -> str:
        """The id of the first run whose replies count for a cell, or "" if all do."""
        return max(self.fresh_since.get(EVERY_CELL, ""), self.fresh_since.get(cell_key, ""))

    def replies(self, cell: Cell) -> Log[Reply]:
        """The replies that still count for a cell. Cells mostly share one log."""
        start, opened = key = self.start_of(cell.key), cell.key in self.opened_thoughts
        if key not in self._replies:
            folders = [folder / REPLIES for folder in self.folders if folder.name >= start]
            self._replies[key] = Log(folders, Reply, self._only, after_opened_thought if opened else None)
        return self._replies[key]

    @cached_property
    def opened_thoughts(self) -> Collection[str]:
        """The keys of the cells whose template opens a thought, which only some of their replies show."""
        return sorted(
            {
                serving.cell
                for run_id, servings in self._servings.items()
                for serving in servings
                if serving.template_opens_thought and run_id >= self.start_of(serving.cell)
            }
        )

    def servings(self, cell: Cell) -> dict[str, list[Serving]]:
        """Those that still count for a cell, by the id of their run."""
        start = self.start_of(cell.key)
        found = {
            run_id: [serving for serving in servings if serving.cell == cell.key]
            for run_id, servings in self._servings.items()
            if run_id >= start
        }
        return {run_id: servings for run_id, servings in found.items() if servings}

    @cached_property
    def _servings(self) -> dict[str, list[Serving]]:
        start = self.fresh_since.get(EVERY_CELL, "")
        return {folder.name: Run(folder).servings() for folder in self.folders if folder.name >= start}

    def grades(self, grader: str, version: str) -> Log[Grade]:
        return Log([folder / GRADES / slug(grader) / version for folder in self.folders], Grade, self._only)

    def has_grades(self, grader: str) -> bool:
        return any((folder / GRADES / slug(grader)).is_dir() for folder in self.folders)

    @cached_property
    def scenario_log(self) -> Log[StoredScenario]:
        return Log([folder / SCENARIOS for folder in self.folders], StoredScenario, self._only)

    def scenarios(self, spec: Spec) -> dict[str, Scenario]:
        found = {}
        for scenario_id, scenario_digest in spec.scenarios.items():
            if (stored := self.scenario_log.get(scenario_digest)) is None:
                raise Refusal(
                    f"{shown(self.folders[-1].parent)}: the scenario `{scenario_id}` is missing. "
                    "Restore the folder from version control."
                )
            found[scenario_id] = Scenario.model_validate(stored.scenario)
        return found

    def keep_scenarios(self, scenarios: Iterable[Scenario]) -> None:
        with self.scenario_log.writer() as writer:
            for scenario in scenarios:
                if scenario.digest not in self.scenario_log:
                    writer.append(StoredScenario(id=scenario.digest, scenario=scenario.as_data()))

    def close(self) -> None:
        """Free the files and the indexes."""
        self.scenario_log.close()
        for log in self._replies.values():
            log.close()


def open_store(experiment: Path) -> Store:
    """Every run of an experiment. After a merge of branches, the last `--fresh` of either holds."""
    folders = run_folders(experiment)
    fresh_since: dict[str, str] = {}
    for folder in reversed(folders):
        if folder.name < fresh_since.get(EVERY_CELL, ""):
            break
        for key, run_id in Run(folder).manifest.fresh_since.items():
            fresh_since[key] = max(run_id, fresh_since.get(key, ""))
    return Store(folders, fresh_since)


def store_as_of(run: Run) -> Store:
    """What a run asked and what it reused, without anything later."""
    earlier = [folder for folder in run_folders(run.folder.parent.parent) if folder.name < run.folder.name]
    in_experiment = run.folder.parent.name == RUNS
    return Store([*earlier, run.folder] if in_experiment else [run.folder], run.manifest.fresh_since)


@contextmanager
def new_run(
    experiment: Path,
    spec: Spec,
    scenarios: Iterable[Scenario],
    *,
    afresh: Collection[str] = (),
    shard: Shard | None = None,
) -> Iterator[Run]:
    """Yield a run to put replies in. For the cell keys in `afresh`, no earlier reply counts any more."""
    earlier, run_id = open_store(experiment), next_run_id(experiment)
    fresh = EVERY_CELL in afresh
    manifest = Manifest(
        format=RUN_FORMAT,
        run_id=run_id,
        created=now(),
        packages=package_versions(),
        git_revision=git_revision(experiment),
        hardware=this_hardware(),
        asks=spec.asks,
        fresh_since=({} if fresh else earlier.fresh_since) | dict.fromkeys(afresh, run_id),
        shard=shard,
    )
    # A shard travels alone, and all that came before a fresh run may be deleted.
    builds_on = [] if fresh or shard else earlier.folders
    with drafted_run(experiment, manifest) as run:
        run.keep_spec(spec, base=Run(builds_on[-1]) if builds_on else None)
        Store([*builds_on, run.folder], {}).keep_scenarios(scenarios)
        yield run
