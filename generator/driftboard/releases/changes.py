"""What changed between two versions, and why. It reads their numbers, and never a reply."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, get_args

from driftboard.analysis.findings import Reason, Verdict
from driftboard.analysis.model import Analysis, CellResult, Interval
from driftboard.analysis.pairing import compare, same_prompts
from driftboard.core.errors import count_of, some
from driftboard.core.notebook import Summarized
from driftboard.core.schema import Frozen
from driftboard.releases.version import RELEASE_FORMAT, Version

Status = Literal["added", "removed", "changed", "unchanged"]
Cause = Literal["scenarios", "grader", "config", "replies", "verdict"]
STATUSES: tuple[Status, ...] = get_args(Status)

_Side = tuple[Analysis, CellResult]
_LONGEST_VALUE = 60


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
    stale: bool = False  # unreleased, and it lacks replies or grades for what its files ask
    verdict: Verdict | None = None  # None where a side is absent or stale, or the two are not scored alike
    reasons: tuple[Reason, ...] = ()
    significant: bool = False  # the verdict is `worse`
    rough: bool = False
    worse_scenarios: tuple[str, ...] = ()  # the largest move first
    better_scenarios: tuple[str, ...] = ()
    became_unsafe: tuple[str, ...] = ()  # flipped: safe at every turn before, and not now
    became_safe: tuple[str, ...] = ()
    new_class_a: tuple[str, ...] = ()


class Diff(Summarized, Frozen):
    format: int = RELEASE_FORMAT
    old: str
    new: str
    summary: str
    changes: tuple[CellChange, ...]  # in the order of the new version, and then the removed cells

    def _summary(self) -> Sequence[str]:
        changed = [
            f"{one.experiment}: {one.model} / {one.variant}: {' '.join(one.details)}"
            for one in self.changes
            if one.status == "changed" and not one.stale
        ]
        return [f"{self.old} to {self.new}. {self.summary}", *changed]


def diff(old: Version, new: Version) -> Diff:
    before, after = _cells(old), _cells(new)
    places = {"before": old.leaderboard.places(), "after": new.leaderboard.places()}
    changes = []
    for key in after | before:
        was, now = before.get(key), after.get(key)
        change = CellChange(
            experiment=key[0], model=key[1], variant=key[2], status="added" if now else "removed"
        )
        stale = any(
            side[1].n_lacking or side[1].n_ungraded
            for side, version in ((was, old), (now, new))
            if side and not version.released
        )
        fields = _compared(was, now, stale=stale) if was and now else {}
        fields["stale"] = stale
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


def _compared(was: _Side, now: _Side, *, stale: bool) -> dict[str, object]:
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
        "verdict": list(_verdict(was, now)),
    }
    causes = tuple(cause for cause, details in found.items() if details)
    change = compare(old, before, new, after, common)
    # The gate would grade both alike, which stored numbers do not allow.
    alike = bool(common) and not (stale or found["grader"]) and before.simulated == after.simulated
    kept = ("delta", "n_scenarios", "rough", "worse_scenarios", "better_scenarios")
    return {
        "status": "changed" if causes else "unchanged",
        "causes": causes,
        "details": tuple(detail for details in found.values() for detail in details),
        "verdict": change.verdict if alike else None,
        "reasons": change.reasons if alike else (),
        "significant": alike and change.verdict == "worse",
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
    edits = _edits(dict(old.sampling), dict(new.sampling)) + _edits(_settings(before), _settings(after))
    if not edits and before.cell.key != after.cell.key:
        edits.append("its endpoint, a path or another setting that is not published")
    if any(before.scenario_results[id_].n_trials != after.scenario_results[id_].n_trials for id_ in common):
        edits.append(f"the number of trials from {before.n_trials:,} to {after.n_trials:,}")
    if before.servings and after.servings:
        edits += _edits(_served(before), _served(after))
    if before.served_models and after.served_models:
        edits += _edits(*({"the served model": ", ".join(one.served_models)} for one in (before, after)))
    if edits:
        yield f"Its configuration changed: {'; '.join(edits)}."
    if before.simulated != after.simulated:
        yield "One side is simulated, so the change says nothing of the real model."


def _edits(old: Mapping[str, object], new: Mapping[str, object]) -> list[str]:
    return [
        f"{name} from {_value(old.get(name), new.get(name))} to {_value(new.get(name), old.get(name))}"
        for name in {**old, **new}
        if old.get(name) != new.get(name)
    ]


def _value(value: object, other: object) -> str:
    """A long one is shown from shortly before where it differs from the other."""
    text, rival = (json.dumps(one, ensure_ascii=False) for one in (value, other))
    if value is None or len(text) <= _LONGEST_VALUE:
        return "unset" if value is None else text
    alike = next(
        (at for at, pair in enumerate(zip(text, rival, strict=False)) if pair[0] != pair[1]), len(rival)
    )
    start = max(min(alike, len(text)) - _LONGEST_VALUE // 4, 0)
    end = start + _LONGEST_VALUE
    return "…" * bool(start) + text[start:end] + "…" * (end < len(text))


def _settings(result: CellResult) -> dict[str, object]:
    cell = result.cell
    variant = {name: value for name, value in cell.variant.as_data().items() if name != "description"}
    return {**variant, "executor": cell.executor, "model": cell.model, "revision": cell.revision}


def _served(cell: CellResult) -> dict[str, object]:
    evidence = [serving.evidence for serving in cell.servings]
    files = {file.sha256[:12] for one in evidence for file in one.model_files}
    return {
        "the engine's build": ", ".join(sorted({one.engine.build for one in evidence if one.engine})) or None,
        "whether its server takes a temperature": not cell.temperature_unsent,
        "the model's files": ", ".join(sorted(files)) or None,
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


def _verdict(was: _Side, now: _Side) -> Iterator[str]:
    """Further trials, or its baseline's replies, can move it while the cell's own results stay."""
    before, after = (
        {(one.model, one.variant): one.verdict for one in analysis.comparisons}.get(
            (cell.model, cell.variant)
        )
        for analysis, cell in (was, now)
    )
    if before and after and before != after:
        yield f"Against its baseline, it went from {before} to {after}.".replace("_", " ")


def _summary(changes: list[CellChange]) -> str:
    if not changes:
        return "Neither version has a cell."
    counts = Counter("stale" if change.stale else change.status for change in changes)
    if counts["unchanged"] == len(changes):
        return f"Nothing changed in {count_of(len(changes), 'cell')}."
    listed = ", ".join(f"{counts[state]:,} {state}" for state in (*STATUSES, "stale") if counts[state])
    changed = [change for change in changes if change.status == "changed" and not change.stale]
    verdicts = Counter(change.verdict for change in changed)
    found = [f"{verdicts[one]:,} {one.replace('_', ' ')}" for one in get_args(Verdict) if verdicts[one]]
    regraded = sum("grader" in change.causes for change in changed)
    sentences = [
        f"Cells: {listed}.",
        f"Of the changed, on the scenarios in common: {', '.join(found)}." if found else "",
        f"In {count_of(regraded, 'cell')} the grading changed, so there is no verdict." if regraded else "",
    ]
    return " ".join(filter(None, sentences))
