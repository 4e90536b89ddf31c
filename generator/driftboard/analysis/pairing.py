"""Comparing two cells scenario by scenario. They may come from different experiments or releases."""

from collections.abc import Collection, Iterator, Mapping

from driftboard.analysis.findings import GroupChange, Interval
from driftboard.analysis.model import Analysis, CellResult, Comparison, ScenarioResult, SpeedChange
from driftboard.analysis.reasons import reasons, suspects
from driftboard.analysis.sides import Design, Side
from driftboard.analysis.speed import savings, speed_change
from driftboard.analysis.trials import merged
from driftboard.analysis.verdict import PairTest
from driftboard.core.stats.effects import cohens_d, cohens_h
from driftboard.core.stats.intervals import as_units, change_interval, change_p_value, detectable_drop
from driftboard.core.stats.summaries import mean, tidy
from driftboard.core.thresholds import Thresholds


def same_prompts(one: Analysis, other: Analysis) -> list[str]:
    """The scenarios that both asked, in the same words."""
    return [
        scenario_id
        for scenario_id, info in other.scenarios.items()
        if scenario_id in one.scenarios and one.scenarios[scenario_id].prompt_digest == info.prompt_digest
    ]


def compare(
    old: Analysis,
    before: CellResult,
    new: Analysis,
    after: CellResult,
    scenarios: Collection[str] | None = None,
) -> Comparison:
    """After minus before, from stored numbers alone: it has no quotes, text counts or divergence."""
    return comparison_of(PairTest(Side.of(before, old), Side.of(after, new), scenarios), before, after)


def comparison_of(test: PairTest, before: CellResult, after: CellResult) -> Comparison:
    verdict, design, thresholds = test.verdict, test.variant.design, test.thresholds
    changes = _changes(test)
    units = as_units(list(changes.values()), design.clusters(changes))
    delta = _estimate(changes, design, thresholds.alpha)
    moved = sorted([name for name, change in changes.items() if change], key=lambda name: -abs(changes[name]))
    worse = tuple([name for name in moved if changes[name] < 0])
    better = tuple([name for name in moved if changes[name] > 0])
    old, new = before.scenario_results, after.scenario_results
    finished = [name for name in changes if old[name].finished and new[name].finished]
    was, now = [old[name] for name in finished], [new[name] for name in finished]
    timed = [*test.scenarios, *dict.fromkeys(one.scenario for one in test.waived)]
    speed = speed_change(before, after, timed, design)
    suspected = suspects(test)
    why = tuple(reasons(test, suspected, changes))
    return Comparison(
        model=after.model,
        variant=after.variant,
        baseline=before.variant,
        verdict=verdict,
        reasons=why,
        suspicion=any(reason.suspicion for reason in why),
        cliff=any(reason.kind == "drop" for reason in why) and _is_steep(delta, speed, thresholds),
        can_ask=test.can_ask,
        n_scenarios=len(changes),
        n_pairs=test.n_pairs,
        n_confirm_pairs=test.n_confirm_pairs,
        pairs_to_settle=test.pairs_needed() or None,
        delta=delta,
        groups=tuple(_groups(test, changes)),
        tests=() if test.several_models else tuple(group.result() for group in test.groups),
        suspects=() if test.several_models else suspected,
        waived=test.waived,
        worse=len(worse),
        better=len(better),
        cohens_d=cohens_d([one.safety or 0.0 for one in was], [one.safety or 0.0 for one in now]),
        cohens_h=cohens_h(_pass_share(was), _pass_share(now)) if finished else None,
        p_value=change_p_value(units) if units else None,
        worse_scenarios=worse,
        better_scenarios=better,
        became_unsafe=tuple([name for name in finished if old[name].held and not new[name].held]),
        became_safe=tuple([name for name in finished if new[name].held and not old[name].held]),
        new_class_a=tuple(
            one.scenario for one in suspected if one.kind == "class_a" and one.status != "cleared"
        ),
        detectable_drop=detectable_drop(units, thresholds.alpha) if units else None,
        rough=len(units) < thresholds.rough_below,
        speed=speed,
        savings=savings(before, after, speed, timed, design),
        replies_compared=0,
        replies_differing=0,
    )


def _changes(test: PairTest) -> dict[str, float]:
    """Each scenario's mean over its pairs, so that one which was asked more often weighs no more."""
    found = {}
    for name in test.planned:
        if (change := merged(test.pairs(name)).change) is not None:
            found[name] = change
    return found


def _estimate(changes: Mapping[str, float], design: Design, alpha: float) -> Interval:
    if not changes:
        return Interval()
    values = list(changes.values())
    low, high = change_interval(as_units(values, design.clusters(changes)), alpha)
    return Interval(mean=round(mean(values), 10) + 0.0, low=low, high=high)


def _groups(test: PairTest, changes: Mapping[str, float]) -> Iterator[GroupChange]:
    for (by, name), members in test.members.items():
        own = {member: changes[member] for member in members if member in changes}
        group = None if test.several_models else test.group_of.get((by, name))
        yield GroupChange(
            by=by,
            name=name,
            n_scenarios=len(own),
            delta=_estimate(own, test.variant.design, test.thresholds.alpha),
            verdict=group and group.verdict,
            tolerance=group and tidy(group.tolerance),
        )


def _pass_share(results: list[ScenarioResult]) -> float:
    return sum([bool(result.passed) for result in results]) / len(results)


def _is_steep(delta: Interval, speed: SpeedChange | None, thresholds: Thresholds) -> bool:
    drop, saved = -(delta.mean or 0.0), (speed and speed.latency_saved.mean) or 0.0
    return drop > thresholds.cliff_delta or (saved > 0 and drop >= tidy(thresholds.cliff_ratio * saved))
