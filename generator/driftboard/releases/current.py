"""The results that a workspace has now."""

import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from driftboard.analysis import analyze
from driftboard.calibration import calibrations
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.grading.graded import Graded, available_graders, default_grader, graded
from driftboard.grading.graders import RULES
from driftboard.releases.leaderboard import rank
from driftboard.releases.names import DEV
from driftboard.releases.store import releases_holding
from driftboard.releases.version import LeftOut, Member, Version
from driftboard.storage.experiments import experiment_folders, find_experiment_file, read_experiment_file
from driftboard.storage.files import shown
from driftboard.storage.results import Results, open_results
from driftboard.storage.runs import MANIFEST, run_folders

# Read as text, since a file that is not even YAML can still say so.
_SAYS_PUBLISH = re.compile(rb"""(?im)^[^#\n]*?\bpublish["']?\s*:\s*["']?(?:true|yes|on|y|t|1)\b""")


def unreleased(
    workspace: Path, *, unpublished: bool = False, also: Sequence[Path] = (), progress: Progress = SILENT
) -> Version:
    """The version `dev`. It writes nothing, and keeps unfinished results, which their analysis flags.

    `also` names experiments outside the workspace's own.
    """
    own = experiment_folders(workspace)
    named = {folder_of(path).resolve(): path for path in also}
    paths = [*(folder for folder in own if folder.resolve() not in named), *named.values()]
    chosen, left_out = choose(workspace, paths, unpublished=unpublished, named=also)
    members = []
    with progress.task("Analyzing", len(chosen), "experiments") as advance:
        for path in chosen:
            try:
                members.append(member_of(open_results(path), workspace))
            except Refusal as refusal:
                left_out += (_invalid(workspace, path, refusal, also),)
            advance(1)
    require_distinct_names([(member.name, member.folder) for member in members])
    board = rank([member.analysis for member in members])
    return Version(DEV, experiments=tuple(members), leaderboard=board, left_out=left_out)


def alone(results: Results) -> Version:
    """One experiment's results, for a dataset."""
    analysis = analyze(graded(results))
    opener = partial(graders_of, results)
    member = Member(analysis, (), results.folder.name, results.spec.publish, opener)
    return Version(DEV, experiments=(member,), leaderboard=rank([analysis]))


def folder_of(path: Path) -> Path:
    """The experiment's folder, for a path that names an experiment or one of its runs."""
    return find_experiment_file(path.resolve().parents[1] if (path / MANIFEST).is_file() else path).parent


def choose(
    workspace: Path, paths: Sequence[Path], *, unpublished: bool = False, named: Sequence[Path] = ()
) -> tuple[list[Path], tuple[LeftOut, ...]]:
    """Consent is read from experiment.yaml as it is now, also when an older run is named."""
    chosen, left_out = [], []
    for path in paths:
        folder = folder_of(path)
        try:
            published = read_experiment_file(folder).publish
        except Refusal as refusal:
            left_out.append(_invalid(workspace, path, refusal, named))
            continue
        if not (unpublished or published):
            left_out.append(LeftOut(shown(folder), "unpublished", releases_holding(workspace, folder)))
        elif not run_folders(folder):
            left_out.append(LeftOut(shown(folder), "never_ran"))
        else:
            chosen.append(path)
    return chosen, tuple(left_out)


def _invalid(workspace: Path, path: Path, refusal: Refusal, named: Sequence[Path]) -> LeftOut:
    """Somebody's draft must not stop everyone's site. One that was named or is to be published does."""
    folder = folder_of(path)
    if path in named or _SAYS_PUBLISH.search(find_experiment_file(folder).read_bytes().replace(b"\0", b"")):
        raise refusal from None
    return LeftOut(shown(folder), "invalid", releases_holding(workspace, folder), str(refusal))


def notes_on_publishing(workspace: Path, release: Version) -> Iterator[str]:
    """Where a release holds other experiments than the workspace publishes now."""
    held = {(workspace / member.folder).resolve() for member in release.experiments}
    for folder in experiment_folders(workspace):
        if folder.resolve() not in held:
            yield f"Left out {shown(folder)}: {release.name} was not made of it."
            continue
        with suppress(Refusal):  # a release does not depend on the file as it is now
            if not read_experiment_file(folder).publish:
                yield (
                    f"{shown(folder)} no longer says `publish: true`, but is part of {release.name}, which "
                    "never changes."
                )


def require_distinct_names(names_and_folders: Sequence[tuple[str, str]]) -> None:
    homes: dict[str, str] = {}
    for name, folder in names_and_folders:
        if name in homes:
            raise Refusal(
                f"{homes[name]} and {folder} are both named `{name}`. "
                "Give one another `name` in its experiment.yaml."
            )
        homes[name] = folder


def graders_of(results: Results) -> list[Graded]:
    """Its own grader, and then every other that has graded it, each at today's version."""
    own = default_grader(results)
    has_rules = results.store.has_grades(RULES)
    others = [name for name in available_graders(results) if name != own and (name != RULES or has_rules)]
    return [graded(results, name) for name in (own, *others)]


def place_in(workspace: Path, folder: Path) -> str | None:
    """The way from the workspace to a folder, unless that lies outside it."""
    for absolute in (os.path.abspath, os.path.realpath):
        if Path(absolute(folder)).is_relative_to(absolute(workspace)):
            return Path(absolute(folder)).relative_to(absolute(workspace)).as_posix()
    return None


def member_of(results: Results, workspace: Path) -> Member:
    analysis = analyze(graded(results))
    calibrated = calibrations(results)
    results.store.close()
    folder = place_in(workspace, results.folder) or results.folder.name
    return Member(analysis, calibrated, folder, results.spec.publish, partial(graders_of, results))
