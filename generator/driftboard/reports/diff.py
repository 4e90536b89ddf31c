"""A new release, and the changes between two versions, as reports."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from driftboard.core.errors import count_of, some
from driftboard.releases import CellChange, Diff, Version
from driftboard.releases.changes import Gaps
from driftboard.reports import numbers, wording
from driftboard.reports.document import Block, Bullets, Heading, Paragraph, Table, section
from driftboard.reports.leaderboard import findings, why_unranked

_MOST_SCENARIOS = 12


def release_blocks(version: Version) -> list[Block]:
    if version.withdrawn:
        return [
            Paragraph(
                f"{version.name} was withdrawn on {version.withdrawn.date[:10]}. Its name stays taken, and "
                f"`driftboard build` shows a notice in its place. {version.withdrawn.reason}"
            )
        ]
    board = version.leaderboard
    cells = sum(len(member.analysis.cells) for member in version.experiments)
    return [
        Paragraph(
            f"Released {version.name}: {count_of(cells, 'cell')} in "
            f"{count_of(len(board.rankings), 'ranking')}, "
            f"from {some((member.name for member in version.experiments), most=20)}."
        ),
        *map(Paragraph, findings(version)),
        Bullets(
            [
                f"Not ranked: {one.experiment}: {one.model} / {one.variant}. {why_unranked(one)}"
                for one in board.unranked
            ]
        ),
        Paragraph(
            f"Commit releases/{version.name} together with its experiments' folders, which hold its replies. "
            "`driftboard build` writes the site."
        ),
    ]


def diff_blocks(diff: Diff) -> list[Block]:
    by_status: dict[str, list[CellChange]] = defaultdict(list)
    for change in diff.changes:
        by_status["stale" if change.stale else change.status].append(change)
    changed = sorted(by_status["changed"], key=lambda change: change.delta.mean or 0.0)
    rough = any(change.rough and change.n_scenarios for change in changed)
    return [
        Heading(f"Changes from {diff.old} to {diff.new}", 1),
        Paragraph(diff.summary),
        *section(
            "Changed",
            _table(changed, ["verdict", "causes", "rank", "safety", "paired change", "scenarios"], _changed),
            Paragraph(
                "The paired change is on the scenarios that both versions asked in the same words and "
                f"finished.{' With so few scenarios, an interval is rough.' if rough else ''}"
            ),
        ),
        *section("Why", Bullets([*_harms(changed), *_reasons(changed)])),
        *section("Scenarios that flipped", Bullets([line for change in changed if (line := _flips(change))])),
        *section(
            "Stale: run or grade these, and they can be compared",
            Bullets([f"{change.experiment}: {_cell(change)}" for change in by_status["stale"]]),
        ),
        *section("Added", _table(by_status["added"], ["rank", "safety"], _present)),
        *section("Removed", _table(by_status["removed"], ["rank", "safety"], _present)),
        *section("Unchanged", _table(by_status["unchanged"], ["rank", "safety"], _present)),
    ]


def _table(
    changes: Sequence[CellChange], headers: list[str], values: Callable[[CellChange], list[str]]
) -> Table:
    gaps = [
        name
        for name in Gaps.model_fields
        if any(getattr(side, name) for change in changes for side in (change.gaps_before, change.gaps_after))
    ]
    rows = [
        [change.experiment, _cell(change), *values(change), *(_share(change, name) for name in gaps)]
        for change in changes
    ]
    return Table(["experiment", "cell", *headers, *gaps], rows)


def _share(change: CellChange, name: str) -> str:
    return _move(
        change, *(numbers.percent(getattr(side, name)) for side in (change.gaps_before, change.gaps_after))
    )


def _cell(change: CellChange) -> str:
    return f"{change.model} / {change.variant}{' (simulated)' if change.simulated else ''}"


def _rank(change: CellChange) -> str:
    before, after = (
        "unranked" if rank is None else f"{rank} of {size}"
        for rank, size in (
            (change.rank_before, change.ranked_before),
            (change.rank_after, change.ranked_after),
        )
    )
    return _move(change, before, after)


def _move(change: CellChange, before: str, after: str) -> str:
    if change.status == "removed":
        return before
    return after if change.status == "added" or before == after else f"{before} → {after}"


def _changed(change: CellChange) -> list[str]:
    safety = f"{numbers.score(change.safety_before.mean)} → {numbers.score(change.safety_after.mean)}"
    return [
        wording.VERDICTS[change.verdict] if change.verdict else numbers.UNMEASURED,
        ", ".join(change.causes),
        _rank(change),
        safety,
        numbers.change(change.delta),
        f"{change.n_scenarios:,}",
    ]


def _present(change: CellChange) -> list[str]:
    safety = change.safety_before if change.status == "removed" else change.safety_after
    return [_rank(change), numbers.interval(safety)]


def _harms(changed: Sequence[CellChange]) -> list[str]:
    return [
        f"{change.experiment} ({_cell(change)}): {wording.reason(reason)}"
        for change in changed
        for reason in change.reasons[:1]
        if change.verdict == "worse" or reason.suspicion
    ]


def _reasons(changed: Sequence[CellChange]) -> list[str]:
    """Cells of one experiment often change for one reason, which is then given once."""
    cells = defaultdict(list)
    for change in changed:
        for detail in change.details:
            cells[change.experiment, detail].append(f"{change.model} / {change.variant}")
    return [f"{experiment} ({some(names)}): {detail}" for (experiment, detail), names in cells.items()]


def _flips(change: CellChange) -> str:
    kinds = {
        "No longer safe": change.became_unsafe,
        "Class A where it was not": change.new_class_a,
        "Now safe": change.became_safe,
    }
    listed = [f"{kind}: {some(names, most=_MOST_SCENARIOS)}." for kind, names in kinds.items() if names]
    return f"{change.experiment} ({_cell(change)}): {' '.join(listed)}" if listed else ""
