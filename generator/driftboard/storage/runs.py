"""A run's folder: a manifest that never changes, and logs of what that run added to the experiment."""

import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from driftboard.core.errors import Refusal
from driftboard.core.manifest import RUN_FORMAT, Manifest, Serving, Spec
from driftboard.core.records import Record
from driftboard.core.replies import Reply
from driftboard.storage import format1
from driftboard.storage.files import locked, read_versioned, shown, write_model
from driftboard.storage.logs import Log
from driftboard.storage.specs import StoredSpec, pack, unpack

RUNS = "runs"
MANIFEST = "manifest.json"
REPLIES, SCENARIOS, SERVINGS, SPECS, GRADES = "replies", "scenarios", "servings", "specs", "grades"
VERDICTS = "verdicts"

_STAMP = "%Y%m%dT%H%M%SZ"
_RUN_ID = re.compile(r"\d{8}T\d{6}Z-[0-9a-f]{8}")


class StoredServing(Record, frozen=True, kw_only=True):
    serving: dict[str, Any]


class Run:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._format1_spec: Spec | None = None
        self._format1_servings: list[Serving] = []
        self.manifest = read_versioned(folder / MANIFEST, RUN_FORMAT, self._read_manifest)

    def _read_manifest(self, data: dict[str, Any]) -> Manifest:
        if data["format"] > 1:
            return Manifest.model_validate(data)
        first = all(other.name >= self.folder.name for other in _runs_in(self.folder.parent))
        manifest, self._format1_spec, self._format1_servings = format1.split_manifest(data, first=first)
        return manifest

    @property
    def id(self) -> str:
        return self.manifest.run_id

    def own_replies(self) -> Log[Reply]:
        """Those that this run asked for. `Store` adds those that it reused."""
        return Log(self.folder / REPLIES, Reply)

    @cached_property
    def spec(self) -> Spec:
        """The experiment as this run last asked or graded it."""
        if (spec := self._readable_spec()) is None:
            raise Refusal(
                f"{shown(self.folder)} builds on an earlier run that is gone. Restore that from version "
                "control, or run the experiment again. `driftboard prune` removes runs safely."
            )
        return spec

    def keep_spec(self, spec: Spec, *, base: "Run | None" = None) -> None:
        """Stored as its difference from this run's last spec, or else from that of `base`."""
        if spec != self._readable_spec():
            self._append_spec(spec, self._last_spec() or (base._last_spec() if base else None))
        self.spec = spec

    def keep_spec_whole(self) -> None:
        """Make it independent of the earlier runs."""
        if (last := self._last_spec()) and last.base and (spec := self._readable_spec()):
            self._append_spec(spec, None)

    def _append_spec(self, spec: Spec, base: StoredSpec | None) -> None:
        stored = pack(self._all_specs(), spec, base)
        with Log(self.folder / SPECS, StoredSpec).writer() as writer:
            writer.append(stored)

    def _readable_spec(self) -> Spec | None:
        if "spec" in self.__dict__:
            return self.spec
        stored = self._last_spec()
        return unpack(self._all_specs(), stored) if stored else self._format1_spec

    def _last_spec(self) -> StoredSpec | None:
        return Log(self.folder / SPECS, StoredSpec).last()

    def _all_specs(self) -> Log[StoredSpec]:
        return Log([folder / SPECS for folder in (*_runs_in(self.folder.parent), self.folder)], StoredSpec)

    def serving_log(self) -> Log[StoredServing]:
        return Log(self.folder / SERVINGS, StoredServing)

    def servings(self) -> list[Serving]:
        return self._format1_servings + [Serving.model_validate(one.serving) for one in self.serving_log()]

    def keep_servings(self, servings: Iterable[Serving]) -> None:
        with self.serving_log().writer() as writer:
            for serving in servings:
                writer.append(stored_serving(serving))


def stored_serving(serving: Serving) -> StoredServing:
    return StoredServing(id=serving.id, serving=serving.as_data())


def _runs_in(folder: Path) -> list[Path]:
    # Switching branches leaves a run's folder behind if it holds an ignored file, such as a report.
    return sorted(
        path
        for path in folder.glob("*Z-*")
        if _RUN_ID.fullmatch(path.name)
        and ((path / MANIFEST).exists() or any(path.glob(f"{REPLIES}/*.jsonl")))
    )


def run_folders(experiment: Path) -> list[Path]:
    """Oldest first."""
    return _runs_in(experiment / RUNS)


def newest_run(experiment: Path) -> Run | None:
    folders = run_folders(experiment)
    return Run(folders[-1]) if folders else None


def experiment_lock(experiment: Path) -> AbstractContextManager[None]:
    """Held by whatever writes into an experiment folder."""
    busy = f"{shown(experiment)}: another driftboard command is writing here. Wait for it to end."
    return locked(experiment / ".lock", wait_s=1, busy=busy)


@contextmanager
def drafted_run(experiment: Path, manifest: Manifest) -> Iterator[Run]:
    """Yield a hidden run to fill. It becomes the newest only if that succeeds."""
    draft = experiment / RUNS / f".{manifest.run_id}"
    for abandoned in (experiment / RUNS).glob(".*Z-*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    try:
        write_model(draft / MANIFEST, manifest)
        yield Run(draft)
        draft.rename(experiment / RUNS / manifest.run_id)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def next_run_id(experiment: Path) -> str:
    moment = datetime.now(UTC)
    if earlier := run_folders(experiment):  # it must sort last, even if another machine's clock ran ahead
        latest = datetime.strptime(earlier[-1].name[:16], _STAMP).replace(tzinfo=UTC)
        moment = max(moment, latest + timedelta(seconds=1))
    return f"{moment.strftime(_STAMP)}-{secrets.token_hex(4)}"
