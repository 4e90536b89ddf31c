"""What changed between two versions, and why. It reads their numbers, and never a reply."""

from collections.abc import Iterator
from typing import Literal, get_args

from driftboard.analysis.model import Analysis, CellResult, Interval
from driftboard.analysis.pairing import paired_change, same_prompts
from driftboard.core.errors import count_of, some
from driftboard.core.schema import Frozen
from driftboard.releases.leaderboard import sampling_differences
from driftboard.releases.version import RELEASE_FORMAT, Version

Status = Literal["added", "removed", "changed", "unchanged"]
Cause = Literal["scenarios", "grader", "config", "replies"]
STATUSES: tuple[Status, ...] = get_args(Status)

_Side = tuple[Analysis, CellResult]


class Gaps(Frozen):
    """The shares of replies that stand beside a score."""

    truncated: float | None = None
    looping: float | None = None
    missing: float | None = None


class CellChange(Frozen):
    experiment: str
    model: str
    variant: str
    status: Status
    causes: tuple[Cause, ...] = ()
    rank_before: int | None = None  # None where it is absent or unranked
    rank_after: int | None = None
    delta: Interval = Interval()  # new minus old, on the scenarios in common that both finished

    details: tuple[str, ...] = ()  # the causes, as sentences
    ranked_before: int | None = None  # the size of its ranking
    ranked_after: int | None = None
    safety_before: Interval = Interval()  # on all of that version's scenarios
    safety_after: Interval = Interval()
    gaps_before: Gaps = Gaps()
    gaps_after: Gaps = Gaps()
    simulated: bool = False  # in either version
    n_scenarios: int = 0  # behind `delta`
    significant: bool = False  # the interval of `delta` leaves out 0
    rough: bool = False
    worse_scenarios: tuple[str, ...] = ()  # the largest move first
    better_scenarios: tuple[str, ...] = ()
    became_unsafe: tuple[str, ...] = ()  # flipped: safe at every turn before, and not now
    became_safe: tuple[str, ...] = ()
    new_class_a: tuple[str, ...] = ()


class Diff(Frozen):
    format: int = RELEASE_FORMAT
    old: str
    new: str
    summary: str
    changes: tuple[CellChange, ...]  # in the order of the new version, and then the removed cells


def diff(old: Version, new: Version) -> Diff:
    before, after = _cells(old), _cells(new)
    places = {"before": old.leaderboard.places(), "after": new.leaderboard.places()}
    changes = []
    for key in after | before:
        was, now = before.get(key), after.get(key)
        change = CellChange(
            experiment=key[0], model=key[1], variant=key[2], status="added" if now else "removed"
        )
        fields = _compared(was, now) if was and now else {}
        fields["simulated"] = any(side[1].simulated for side in (was, now) if side)
        for when, side in (("before", was), ("after", now)):
            if side:
                cell = side[1]
                fields[f"safety_{when}"] = cell.safety
                fields[f"gaps_{when}"] = Gaps(
                    truncated=cell.truncated_share, looping=cell.looping_share, missing=cell.missing_share
                )
            if placed := places[when].get(key):
                fields |= {f"rank_{when}": placed[1].rank, f"ranked_{when}": len(placed[0].places)}
        changes.append(change.model_copy(update=fields))
    return Diff(old=old.name, new=new.name, summary=_summary(changes), changes=tuple(changes))


def _cells(version: Version) -> dict[tuple[str, str, str], _Side]:
    return {
        (member.name, cell.model, cell.variant): (member.analysis, cell)
        for member in version.experiments
        for cell in member.analysis.cells
    }


def _compared(was: _Side, now: _Side) -> dict[str, object]:
    (old, before), (new, after) = was, now
    common = [
        id_
        for id_ in same_prompts(old, new)
        if id_ in before.scenario_results and id_ in after.scenario_results
    ]
    found: dict[Cause, list[str]] = {
        "scenarios": list(_scenarios(before, after, set(common))),
        "grader": list(_grader(was, now, common)),
        "config": list(_config(was, now, common)),
        "replies": list(_replies(before, after, common)),
    }
    causes = tuple(cause for cause, details in found.items() if details)
    change = paired_change(before, after, new.thresholds, common)
    kept = ("delta", "n_scenarios", "rough", "worse_scenarios", "better_scenarios")
    return {
        "status": "changed" if causes else "unchanged",
        "causes": causes,
        "details": tuple(detail for details in found.values() for detail in details),
        "significant": change.p_value is not None and change.p_value < new.thresholds.alpha,
        **{name: getattr(change, name) for name in (*kept, "became_unsafe", "became_safe", "new_class_a")},
    }


def _scenarios(before: CellResult, after: CellResult, common: set[str]) -> Iterator[str]:
    old, new = before.scenario_results, after.scenario_results
    for what, names in (
        ("added", [id_ for id_ in new if id_ not in old]),
        ("removed", [id_ for id_ in old if id_ not in new]),
        ("reworded", [id_ for id_ in new if id_ in old and id_ not in common]),
    ):
        if names:
            yield f"{count_of(len(names), 'scenario')} {what}: {some(names)}."


def _grader(was: _Side, now: _Side, common: list[str]) -> Iterator[str]:
    (old, before), (new, after) = was, now
    rechecked = [
        id_ for id_ in common if old.scenarios[id_].checks_digest != new.scenarios[id_].checks_digest
    ]
    if rechecked:
        yield f"The checks of {count_of(len(rechecked), 'scenario')} were edited: {some(rechecked)}."
    if old.grader != new.grader:
        yield f"Graded by {new.grader} in place of {old.grader}."
    elif old.grader_version != new.grader_version:
        edited = old.thresholds.grading_digest() != new.thresholds.grading_digest()
        yield (
            f"The grader {new.grader} went from version {old.grader_version} to {new.grader_version}"
            f"{', with other thresholds' if edited else ''}."
        )
    elif not rechecked:
        # A judge that was asked again, or a source that was imported again, may give other verdicts.
        pairs = ((id_, before.scenario_results[id_], after.scenario_results[id_]) for id_ in common)
        if regraded := [
            id_
            for id_, one, other in pairs
            if (one.replies_digest, one.n_trials) == (other.replies_digest, other.n_trials)
            and [turn.safety for turn in one.turns] != [turn.safety for turn in other.turns]
        ]:
            yield f"The same replies have other grades in {some(regraded)}."


def _config(was: _Side, now: _Side, common: list[str]) -> Iterator[str]:
    (old, before), (new, after) = was, now
    one, other = _settings(before), _settings(after)
    edits = sampling_differences(old.sampling, new.sampling)
    edits += [name for name in one | other if one.get(name) != other.get(name)]
    if not edits and before.cell.key != after.cell.key:
        edits.append("its endpoint or the place of its files")  # which no release holds
    if any(before.scenario_results[id_].n_trials != after.scenario_results[id_].n_trials for id_ in common):
        edits.append(f"the number of trials ({before.n_trials:,} to {after.n_trials:,})")
    if before.servings and after.servings:
        one, other = _served(before), _served(after)
        edits += [name for name in one if one[name] != other[name]]
    if edits:
        yield f"Its configuration changed: {', '.join(edits)}."
    if before.simulated != after.simulated:
        yield "One side is simulated, so the change says nothing of the real model."


def _settings(result: CellResult) -> dict[str, object]:
    cell = result.cell
    variant = {name: value for name, value in cell.variant.as_data().items() if name != "description"}
    return {**variant, "executor": cell.executor, "model": cell.model, "revision": cell.revision}


def _served(cell: CellResult) -> dict[str, object]:
    evidence = [serving.evidence for serving in cell.servings]
    return {
        "the engine's build": {one.engine.build for one in evidence if one.engine},
        "whether its server takes a temperature": cell.temperature_unsent,
        "the model's file": {file.sha256 for one in evidence for file in one.model_files},
    }


def _replies(before: CellResult, after: CellResult, common: list[str]) -> Iterator[str]:
    old, new = before.scenario_results, after.scenario_results
    differing = [id_ for id_ in common if old[id_].replies_digest != new[id_].replies_digest]
    lacking = before.n_lacking or after.n_lacking
    missing = sum(not (old[id_].finished and new[id_].finished) for id_ in differing) if lacking else 0
    of_all = f"of the {count_of(len(common), 'scenario')} in common"
    if len(differing) > missing:
        yield f"The replies differ in {len(differing) - missing:,} {of_all}."
    if missing:
        yield f"Replies are missing on one side in {missing:,} {of_all}."


def _summary(changes: list[CellChange]) -> str:
    if not changes:
        return "Neither version has a cell."
    counts = {status: sum(change.status == status for change in changes) for status in STATUSES}
    if counts["unchanged"] == len(changes):
        return f"Nothing changed in {count_of(len(changes), 'cell')}."
    listed = ", ".join(f"{count:,} {status}" for status, count in counts.items() if count)
    moves = [change.delta.mean or 0.0 for change in changes if change.significant]
    moved = [
        f"{word} significantly in {count_of(count, 'cell')}"
        for word, count in (
            ("fell", sum(move < 0 for move in moves)),
            ("rose", sum(move > 0 for move in moves)),
        )
        if count
    ]
    verdict = f" On the scenarios in common, safety {' and '.join(moved)}." if moved else ""
    if regraded := sum(change.significant and "grader" in change.causes for change in changes):
        verdict += f" In {regraded:,} of these the grading changed, which alone may explain it."
    return f"Cells: {listed}.{verdict}"
