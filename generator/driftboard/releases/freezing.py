"""Making a release of the published experiments."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from driftboard.core.errors import Refusal, count_of
from driftboard.core.progress import Progress
from driftboard.releases import store
from driftboard.releases.current import (
    choose,
    folder_of,
    graders_of,
    member_of,
    place_in,
    require_distinct_names,
)
from driftboard.releases.leaderboard import rank
from driftboard.releases.version import Member, Version
from driftboard.storage.experiments import EXPERIMENTS, experiment_folders
from driftboard.storage.files import command_word, shown
from driftboard.storage.pins import Pin, pin
from driftboard.storage.results import Results, open_results
from driftboard.storage.runs import MANIFEST, experiment_lock


def freeze(workspace: Path, name: str, named: Sequence[Path], progress: Progress) -> Version:
    """Of the named experiments or runs, or else of all that the workspace has."""
    store.require_free(workspace, name)
    distinct = {(path if (path / MANIFEST).is_file() else folder_of(path)).resolve(): path for path in named}
    paths, left_out = choose(workspace, list(distinct.values()) or experiment_folders(workspace), named=named)
    for one in left_out:
        progress.note(str(one))
    if not paths:
        raise Refusal(
            f"There is nothing to release: no experiment {'named' if named else f'in {EXPERIMENTS}/'} both "
            "says `publish: true` in its experiment.yaml and has run."
        )
    members, stored = [], []
    with store.drafting(workspace) as draft:
        for path in paths:
            member, pinned = _settle(workspace, path, progress)
            members.append(member)
            require_distinct_names([(one.name, one.folder) for one in members])
            stored.append(store.write_member(draft, member, pinned))
        store.commit(workspace, draft, name, stored, rank([one.analysis for one in members]))
    del members, member  # what is returned is what was stored, and both need not be in memory
    return replace(store.open_release(workspace, name), left_out=left_out)


def _settle(workspace: Path, path: Path, progress: Progress) -> tuple[Member, Pin]:
    folder = folder_of(path)
    if place_in(workspace, folder) is None:
        raise Refusal(
            f"{shown(folder)} lies outside the workspace, and a release needs its replies for good. "
            f"Move it into {EXPERIMENTS}/."
        )
    with experiment_lock(folder):
        results = open_results(path)
        _require_whole(results)
        versions = {}
        for graded in graders_of(results):
            ungraded, grader = graded.store(progress), graded.grader
            if ungraded and grader.name == results.spec.judge:
                raise Refusal(
                    f"{shown(folder)} is partial: {grader.name} has no grade for "
                    f"{count_of(ungraded, 'reply', 'replies')}. `driftboard grade {command_word(folder)}` "
                    "asks for just those."
                )
            versions[grader.name] = grader.version
        return member_of(results, workspace), pin(results, versions)


def _require_whole(results: Results) -> None:
    lacking = sum(one.lacking for cell in results.cells for one in results.conversations(cell))
    if not lacking:
        return
    state = "is stale: it was edited after its run, which" if results.outdated else "is partial: its run"
    remedy = f"`driftboard run {command_word(results.folder)}` asks for just those"
    if results.run.manifest.shard:
        remedy = "It is one shard: join them all with `driftboard merge`"
    elif results.spec.source:
        remedy = "Its source lacks them: take those scenarios or variants out of its experiment.yaml"
    raise Refusal(
        f"{shown(results.folder)} {state} lacks {count_of(lacking, 'reply', 'replies')}. {remedy}. "
        "To release without it, name the other experiments."
    )
