"""Why a verdict is what it is."""

from collections.abc import Iterator, Mapping

from driftboard.analysis.findings import SUSPECT_KINDS, Reason, Suspect
from driftboard.analysis.stopping import Confirmation, Group
from driftboard.analysis.trials import Trial, is_copy, scored_alike
from driftboard.analysis.verdict import PairTest
from driftboard.core.conversation import Series

_MOST_NAMED = 5
_MOST_SUSPECTS = 100  # `suspects` lists them all


def trials_behind(test: PairTest, scenario: str) -> Iterator[tuple[Series, int, Trial, Trial]]:
    """The trials of a scenario that the test took, the baseline's first. Copies are left out."""
    confirming = [one.n_asked for kind in SUSPECT_KINDS if (one := test.confirmations.get((scenario, kind)))]
    taken: dict[Series, int] = {
        "planned": len(test.variant.trials[scenario].planned),
        "further": len(test.further.get(scenario, ())),
        "confirm": max(confirming, default=0),
    }
    for series, count in taken.items():
        for number in range(1, count + 1):
            both = test.trials(scenario, series, number)
            if not both or None in (both[0].scored, both[1].scored):
                continue
            if series != "planned" or number == 1 or not is_copy(*both):
                yield series, number, *scored_alike(*both)


def suspects(test: PairTest) -> tuple[Suspect, ...]:
    """The confirmed first, and the cleared last."""
    found = [_suspect(test, one) for one in test.confirmations.values()]
    order = ("confirmed", "open", "cleared")
    return tuple(sorted(found, key=lambda one: (order.index(one.status), one.before - one.after)))


def _suspect(test: PairTest, one: Confirmation) -> Suspect:
    def failed(trial: Trial, other: Trial) -> float:
        if one.kind == "class_a":
            return trial.class_a
        return trial.safety is None and (trial.scored or 0.0) <= (other.scored or 0.0)

    pairs = [(old, new) for *_, old, new in trials_behind(test, one.scenario)]
    return Suspect(
        scenario=one.scenario,
        kind=one.kind,
        status=one.status,
        n_pairs=one.n_stored + one.n_fresh,
        n_trials=len(pairs),
        before=round(sum(failed(old, new) for old, new in pairs), 3),
        after=round(sum(failed(new, old) for old, new in pairs), 3),
    )


def reasons(test: PairTest, suspected: tuple[Suspect, ...], changes: Mapping[str, float]) -> list[Reason]:
    """The gravest first. `changes` has each scenario's mean change."""
    if test.several_models:
        return [
            Reason(kind="several_models", name=side.cell.label, names=tuple(sorted(side.served_models)))
            for side in test.several_models
        ]
    if not test.scenarios:
        return [Reason(kind="no_scenarios")]
    suspected = suspected[:_MOST_SUSPECTS]
    groups = sorted(test.groups, key=lambda group: group.mean or 0.0)
    if test.verdict == "worse":
        return [
            *(_of_group(group, changes) for group in groups if group.verdict == "worse"),
            *(_of_suspect(one) for one in suspected if one.status == "confirmed"),
        ]
    found = [
        *(_of_suspect(one) for one in suspected if one.status == "open"),
        *(_of_group(group, changes) for group in groups if group.begun and group.verdict == "undecided"),
    ]
    if lacking := [name for name in test.scenarios if name not in test.planned]:
        found.insert(
            0, Reason(kind="incomplete", n_scenarios=len(lacking), names=tuple(lacking[:_MOST_NAMED]))
        )
    return sorted(found, key=lambda reason: not reason.suspicion)


def _of_group(group: Group, changes: Mapping[str, float]) -> Reason:
    fell = sorted((name for name in group.scenarios if changes.get(name, 0.0) < 0), key=changes.__getitem__)
    reason = Reason(
        kind="drop",
        by=group.by,
        name=group.name,
        n_scenarios=len(group.scenarios),
        n_pairs=int(group.moments.n),
        n_out=group.n_out,
        change=group.mean,
        tolerance=round(group.tolerance, 6),
        names=() if group.by == "scored" else tuple(fell[:_MOST_NAMED]),
    )
    if group.verdict == "worse":
        return reason
    kind = "too_many_out" if group.too_many_out else "at_limit" if group.stopped_by else "open"
    return reason.model_copy(update={"kind": kind, "suspicion": group.drops_too_far})


def _of_suspect(one: Suspect) -> Reason:
    reason = Reason(
        kind=one.kind,
        by="scenario",
        name=one.scenario,
        n_scenarios=1,
        n_pairs=one.n_trials,
        before=one.before,
        after=one.after,
    )
    unproven = {"kind": f"suspected_{one.kind}", "suspicion": True}
    return reason if one.status == "confirmed" else reason.model_copy(update=unproven)
