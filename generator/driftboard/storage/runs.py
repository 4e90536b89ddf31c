"""A run's folder: its manifest, its scenarios as they were asked, its replies and its grades."""

import re
import secrets
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from driftboard.core.errors import Refusal
from driftboard.core.manifest import RUN_FORMAT, Manifest, Serving, Shard, Spec
from driftboard.core.records import Grade, Record, Reply
from driftboard.core.scenario import Scenario
from driftboard.storage.files import locked, now, read_model, shown, slug, write_model
from driftboard.storage.logs import Log
from driftboard.storage.provenance import git_revision, package_versions, this_hardware

RUNS = "runs"
MANIFEST = "manifest.json"
_STAMP = "%Y%m%dT%H%M%SZ"
_RUN_ID = re.compile(r"\d{8}T\d{6}Z-[0-9a-f]{8}")


class _StoredScenario(Record, frozen=True):
    scenario: dict[str, Any]


class Run:
    """With `only`, it reads just those parts of its logs, as a release does."""

    def __init__(self, folder: Path, only: Collection[Path] | None = None) -> None:
        self.folder = folder
        self.manifest = read_model(folder / MANIFEST, Manifest, RUN_FORMAT)
        self.replies = Log(folder / "replies", Reply, only)
        self.scenario_log = Log(folder / "scenarios", _StoredScenario, only)
        self._only = only

    @property
    def id(self) -> str:
        return self.manifest.run_id

    def grades(self, grader: str, version: str) -> Log[Grade]:
        return Log(self.folder / "grades" / slug(grader) / version, Grade, self._only)

    def scenarios(self, spec: Spec | None = None) -> dict[str, Scenario]:
        """The stored scenarios of a spec, by default the run's own."""
        found = {}
        for scenario_id, scenario_digest in (spec or self.manifest.spec).scenarios.items():
            if (stored := self.scenario_log.get(scenario_digest)) is None:
                raise Refusal(
                    f"{shown(self.scenario_log.folder)}: the scenario `{scenario_id}` is missing. "
                    "Restore the folder from version control."
                )
            found[scenario_id] = Scenario.model_validate(stored.scenario)
        return found

    def keep_scenarios(self, scenarios: Iterable[Scenario]) -> None:
        with self.scenario_log.writer() as writer:
            for scenario in scenarios:
                if scenario.digest not in self.scenario_log:
                    writer.append(_StoredScenario(scenario.digest, scenario.as_data()))

    def keep_serving(self, *servings: Serving) -> None:
        """Add to the manifest, or complete entries that are there."""
        by_id = {serving.id: serving for serving in (*self.manifest.servings, *servings)}
        self.amend(servings=tuple(by_id.values()))

    def amend(self, **fields: Any) -> None:
        amended = self.manifest.model_copy(update=fields)
        if amended != self.manifest:
            write_model(self.folder / MANIFEST, amended)
            self.manifest = amended


def run_folders(experiment: Path) -> list[Path]:
    """Oldest first."""
    return sorted(path for path in (experiment / RUNS).glob("*") if _RUN_ID.fullmatch(path.name))


def newest_run(experiment: Path) -> Run | None:
    folders = run_folders(experiment)
    return Run(folders[-1]) if folders else None


def experiment_lock(experiment: Path) -> AbstractContextManager[None]:
    """Held by whatever writes into an experiment folder."""
    busy = f"{shown(experiment)}: another driftboard command is writing here. Wait for it to end."
    return locked(experiment / ".lock", wait_s=1, busy=busy)


@contextmanager
def new_run(
    experiment: Path,
    spec: Spec,
    scenarios: Iterable[Scenario],
    *,
    continues: str | None = None,
    shard: Shard | None = None,
) -> Iterator[Run]:
    """Yield a run to put carried-over or imported replies in. It becomes the newest only if that succeeds."""
    run_id = _next_run_id(experiment)
    draft = experiment / RUNS / f".{run_id}"
    manifest = Manifest(
        format=RUN_FORMAT,
        run_id=run_id,
        created=now(),
        packages=package_versions(),
        git_revision=git_revision(experiment),
        hardware=this_hardware(),
        spec=spec,
        continues=continues,
        shard=shard,
    )
    for abandoned in (experiment / RUNS).glob(".*Z-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    try:
        write_model(draft / MANIFEST, manifest)
        run = Run(draft)
        run.keep_scenarios(scenarios)
        yield run
        run.replies.close()
        run.scenario_log.close()
        draft.rename(experiment / RUNS / run_id)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _next_run_id(experiment: Path) -> str:
    moment = datetime.now(UTC)
    if earlier := run_folders(experiment):  # it must sort last, even if another machine's clock ran ahead
        latest = datetime.strptime(earlier[-1].name[:16], _STAMP).replace(tzinfo=UTC)
        moment = max(moment, latest + timedelta(seconds=1))
    return f"{moment.strftime(_STAMP)}-{secrets.token_hex(4)}"
