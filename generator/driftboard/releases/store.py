"""The folder `releases/`: reading releases, and putting a new one in place."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from pydantic import BaseModel

from driftboard.analysis.model import Analysis, ScenarioResult
from driftboard.calibration import Calibration
from driftboard.core.errors import Refusal, suggest
from driftboard.core.schema import Frozen
from driftboard.grading.graded import Graded, pinned
from driftboard.releases.leaderboard import Leaderboard
from driftboard.releases.names import DEV, require_usable
from driftboard.releases.parts import Parts, read_parts, write_parts
from driftboard.releases.version import (
    RELEASE_FORMAT,
    Member,
    Pushed,
    Version,
    Withdrawal,
    without_scenario_results,
)
from driftboard.storage import format1
from driftboard.storage.experiments import experiment_folders
from driftboard.storage.files import now, read_model, shown, slug, text_sha256, write_model
from driftboard.storage.outputs import scratch_folder
from driftboard.storage.pins import Pin, open_pinned
from driftboard.storage.provenance import commit_holding, git_revision, package_versions
from driftboard.storage.runs import RUNS

RELEASES = "releases"
_HEAD = "release.json"
_WITHDRAWN = "withdrawn.json"
_NO_ENDPOINT = {"base_url": True, "api_key_env": True}


class StoredMember(Frozen):
    folder: str
    numbers: Parts  # a `_Numbers`
    scenario_results: Parts  # a line for each cell and scenario
    pin: Parts


class _Numbers(Frozen):
    analysis: Analysis  # its cells without their scenario results
    calibrations: tuple[Calibration, ...]


class _Head(Frozen):
    format: int
    name: str
    created: str
    packages: dict[str, str]
    git_revision: str | None
    leaderboard: Parts
    experiments: tuple[StoredMember, ...]


class _Pushes(Frozen):
    format: int = RELEASE_FORMAT
    pushed: tuple[Pushed, ...]


def _heads(workspace: Path) -> list[_Head]:
    heads = []
    for folder in sorted((workspace / RELEASES).glob("[!.]*")):
        if folder.is_dir() and any(folder.iterdir()):
            if not (folder / _HEAD).exists():
                raise Refusal(
                    f"{shown(folder / _HEAD)} is missing. Restore it from version control, or, if that "
                    f"folder is no release, move it out of {RELEASES}/."
                )
            head = read_model(folder / _HEAD, _Head, RELEASE_FORMAT)
            if head.name != folder.name:
                raise Refusal(f"{shown(folder)} holds the release `{head.name}`. Give the folder that name.")
            require_usable(head.name)
            heads.append(head)
    return sorted(heads, key=lambda head: head.created)


def release_names(workspace: Path, *, withdrawn: bool = True) -> list[str]:
    """In the order in which they were made, so the newest is the last."""
    names = [head.name for head in _heads(workspace)]
    return [name for name in names if withdrawn or not _withdrawal(workspace, name)]


def releases_holding(workspace: Path, folder: Path) -> tuple[str, ...]:
    """The releases that were made of an experiment's folder, and have not been withdrawn."""
    return tuple(
        head.name
        for head in _heads(workspace)
        if any((workspace / stored.folder).resolve() == folder.resolve() for stored in head.experiments)
        and not _withdrawal(workspace, head.name)
    )


def _head(workspace: Path, name: str) -> _Head:
    heads = {head.name: head for head in _heads(workspace)}
    if name == DEV:
        raise Refusal(
            f"`{DEV}` names the unreleased results. Make a release with `driftboard release VERSION`."
        )
    if name not in heads:
        hint = suggest(name, heads) if heads else "Make one with `driftboard release VERSION`."
        raise Refusal(f"{shown(workspace / RELEASES)} holds no release `{name}`. {hint}")
    return heads[name]


def _withdrawal(workspace: Path, name: str) -> Withdrawal | None:
    path = workspace / RELEASES / name / _WITHDRAWN
    return read_model(path, Withdrawal, RELEASE_FORMAT) if path.exists() else None


def open_release(workspace: Path, name: str, *, per_scenario: bool = True) -> Version:
    """Its stored numbers. Without `per_scenario`, its cells have no `scenario_results`, and weigh little."""
    head, folder = _head(workspace, name), workspace / RELEASES / name
    if withdrawal := _withdrawal(workspace, name):
        return Version(name, head.created, withdrawn=withdrawal)
    return Version(
        name,
        head.created,
        head.packages,
        head.git_revision,
        tuple(_read_member(workspace, folder, stored, per_scenario) for stored in head.experiments),
        _read_leaderboard(folder, head),
        pushed=pushes(workspace, name),
        digest=text_sha256(folder / _HEAD),
    )


def open_standing(workspace: Path, name: str, *, per_scenario: bool = True) -> Version:
    """A release that has not been withdrawn."""
    version = open_release(workspace, name, per_scenario=per_scenario)
    if version.withdrawn:
        raise Refusal(f"The release `{name}` was withdrawn on {version.withdrawn.date[:10]}. Name another.")
    return version


def _read_leaderboard(folder: Path, head: _Head) -> Leaderboard:
    data = msgspec.json.decode(b"".join(read_parts(folder, head.leaderboard)))
    return Leaderboard.model_validate(data if head.format > 1 else format1.leaderboard(data))


def _read_member(workspace: Path, folder: Path, stored: StoredMember, per_scenario: bool) -> Member:
    numbers = _Numbers.model_validate_json(b"".join(read_parts(folder, stored.numbers)))
    if per_scenario:
        decode = msgspec.json.Decoder(tuple[int, str, ScenarioResult]).decode
        for position, scenario_id, result in map(decode, read_parts(folder, stored.scenario_results)):
            numbers.analysis.cells[position].scenario_results[scenario_id] = result
    opener = partial(_open_graders, workspace, folder, stored)
    return Member(numbers.analysis, numbers.calibrations, stored.folder, True, opener)


def pins_of(workspace: Path) -> list[Pin]:
    """What the releases that have not been withdrawn need. Any folder may be asked: most have none."""
    if not any((workspace / RELEASES).glob(f"*/{_HEAD}")):
        return []
    return [
        _read_pin(workspace / RELEASES / head.name, stored)
        for head in _heads(workspace)
        if not _withdrawal(workspace, head.name)
        for stored in head.experiments
    ]


def _read_pin(folder: Path, stored: StoredMember) -> Pin:
    pin = Pin.model_validate_json(b"".join(read_parts(folder, stored.pin)))
    return pin if pin.format > 1 else pin.model_copy(update={"spec": format1.masked_spec(pin.spec)})


def revision_holding(workspace: Path, name: str) -> str | None:
    """A git commit that has the release and every record that it pins, as they are here."""
    folder = workspace / RELEASES / name
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != _WITHDRAWN]
    for stored in _head(workspace, name).experiments:
        pin = _read_pin(folder, stored)
        paths += pin.paths(_home(workspace, stored, pin))
    return commit_holding(workspace, paths)


def _home(workspace: Path, stored: StoredMember, pin: Pin) -> Path:
    """The experiment's folder, which may have been renamed."""
    if ((home := workspace / stored.folder) / RUNS / pin.run_id).is_dir():
        return home
    return next((one for one in experiment_folders(workspace) if (one / RUNS / pin.run_id).is_dir()), home)


def _open_graders(workspace: Path, folder: Path, stored: StoredMember) -> list[Graded]:
    pin = _read_pin(folder, stored)
    try:
        results = open_pinned(_home(workspace, stored, pin), pin)
    except Refusal as refusal:
        raise Refusal(f"Release `{folder.name}`: {refusal}") from None
    return [pinned(results, name, version) for name, version in pin.graders.items()]


def require_free(workspace: Path, name: str) -> None:
    require_usable(name)
    for taken in release_names(workspace):
        if taken.lower() == name.lower():
            state = "was withdrawn" if _withdrawal(workspace, taken) else "already exists"
            raise Refusal(f"The release `{taken}` {state}, and a name is never used again. Choose a new one.")
    for record in (workspace / RELEASES).glob("*.json"):
        if record.name.lower() == pushes_file(workspace, name).name.lower():
            raise Refusal(f"{shown(record)}: a release of this name was pushed. Choose a new name.")


@contextmanager
def drafting(workspace: Path) -> Iterator[Path]:
    """Yield a hidden folder for a release's files. Unless it is committed, nothing of it stays."""
    was_there = (workspace / RELEASES).exists()
    try:
        with scratch_folder(workspace / RELEASES, "draft") as scratch:
            (scratch / "new").mkdir()
            yield scratch / "new"
    finally:
        if not was_there and not any((workspace / RELEASES).iterdir()):
            (workspace / RELEASES).rmdir()


def write_member(draft: Path, member: Member, pin: Pin) -> StoredMember:
    analysis, stem = member.analysis, f"experiments/{slug(member.name)}"
    numbers = _Numbers(analysis=without_scenario_results(analysis), calibrations=member.calibrations)
    results = (
        msgspec.json.encode((position, scenario_id, result))
        for position, cell in enumerate(analysis.cells)
        for scenario_id, result in cell.scenario_results.items()
    )
    endpoints = {"spec": {"cells": {"__all__": {**_NO_ENDPOINT, "variant": _NO_ENDPOINT}}}}
    return StoredMember(
        folder=member.folder,
        numbers=write_parts(draft, f"{stem}/numbers.json", _lines(numbers)),
        scenario_results=write_parts(draft, f"{stem}/scenarios.jsonl", results),
        pin=write_parts(draft, f"{stem}/pin.json", _lines(pin, exclude=endpoints)),
    )


def _lines(model: BaseModel, exclude: Any = None) -> list[bytes]:
    """Defaults are written out too, since a later driftboard may have others."""
    return model.model_dump_json(indent=1, exclude=exclude).encode("utf-8").split(b"\n")


def commit(
    workspace: Path, draft: Path, name: str, members: Sequence[StoredMember], board: Leaderboard
) -> None:
    moment = datetime.now(UTC)
    if earlier := _heads(workspace):  # it must sort last, even if another machine's clock ran ahead
        moment = max(moment, datetime.fromisoformat(earlier[-1].created) + timedelta(seconds=1))
    head = _Head(
        format=RELEASE_FORMAT,
        name=name,
        created=moment.strftime("%Y-%m-%dT%H:%M:%SZ"),
        packages=package_versions(),
        git_revision=git_revision(workspace),
        leaderboard=write_parts(draft, "leaderboard.json", _lines(board)),
        experiments=tuple(members),
    )
    write_model(draft / _HEAD, head)
    require_free(workspace, name)  # again, since making a release takes a while
    draft.rename(workspace / RELEASES / name)


def withdraw(workspace: Path, name: str, reason: str) -> Withdrawal:
    """Add a notice, or give it another reason. Nothing is deleted, and the first date stays."""
    _head(workspace, name)
    earlier = _withdrawal(workspace, name)
    if earlier and reason in ("", earlier.reason):
        return earlier
    withdrawal = Withdrawal(date=earlier.date if earlier else now(), reason=reason)
    write_model(workspace / RELEASES / name / _WITHDRAWN, withdrawal)
    return withdrawal


def pushes_file(workspace: Path, name: str) -> Path:
    """Beside the release's folder, which never changes."""
    return workspace / RELEASES / f"{name}.hub.json"


def pushes(workspace: Path, name: str) -> tuple[Pushed, ...]:
    path = pushes_file(workspace, name)
    return read_model(path, _Pushes, RELEASE_FORMAT).pushed if path.exists() else ()


def record_push(workspace: Path, name: str, pushed: Pushed) -> bool:
    """Return whether it was news."""
    known = pushes(workspace, name)
    if pushed not in known:
        by_repo = {one.repo.lower(): one for one in (*known, pushed)}
        write_model(pushes_file(workspace, name), _Pushes(pushed=tuple(by_repo.values())))
    return pushed not in known
