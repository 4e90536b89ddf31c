"""Comparing two cells scenario by scenario. They may come from different experiments or releases."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from driftboard.analysis.findings import GroupChange, Interval
from driftboard.analysis.model import Analysis, CellResult, Change, Comparison, ScenarioResult, SpeedChange
from driftboard.analysis.reasons import reasons, suspects
from driftboard.analysis.sides import Design, Side
from driftboard.analysis.speed import savings, speed_change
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
        if changes := [pair.change for pair in test.pairs(name) if pair.change is not None]:
            found[name] = changes[0] if len(changes) == 1 else round(sum(changes) / len(changes), 11)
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


# The rest serves gate/ and releases/ until they call `compare`.

Pair = tuple[str, ScenarioResult, ScenarioResult]


def shared_scenarios(before: CellResult, after: CellResult, only: Collection[str] | None) -> Iterator[Pair]:
    chosen = before.scenario_results if only is None else before.scenario_results.keys() & only
    for scenario_id, result in after.scenario_results.items():
        if scenario_id in chosen:
            yield scenario_id, before.scenario_results[scenario_id], result


def _finished(before: CellResult, after: CellResult, only: Collection[str] | None) -> list[Pair]:
    return [pair for pair in shared_scenarios(before, after, only) if pair[1].finished and pair[2].finished]


def _deltas(pairs: Sequence[Pair]) -> list[float]:
    # Coarser than the scores themselves, so that the order of a sum is never a move.
    return [round((new.safety or 0.0) - (old.safety or 0.0), 11) for _, old, new in pairs]


def estimate_change(deltas: Sequence[float], alpha: float) -> tuple[Interval, float | None]:
    if not deltas:
        return Interval(), None
    low, high = change_interval(deltas, alpha)
    return Interval(mean=round(mean(deltas), 10) + 0.0, low=low, high=high), change_p_value(deltas)


def mostly_class_a(result: ScenarioResult) -> bool:
    return 2 * result.class_a_trials > result.n_trials


def paired_change(
    before: CellResult,
    after: CellResult,
    thresholds: Thresholds,
    scenarios: Collection[str] | None = None,
    *,
    n_tests: int = 1,
) -> Change:
    """After minus before. `n_tests` is the number of variants that share the significance level."""
    pairs, alpha = _finished(before, after, scenarios), thresholds.alpha
    deltas = _deltas(pairs)
    delta, p_value = estimate_change(deltas, alpha)
    moves = [(move, pair[0]) for move, pair in zip(deltas, pairs, strict=True) if move]
    moves.sort(key=lambda move: -abs(move[0]))
    worse = tuple(scenario_id for move, scenario_id in moves if move < 0)
    better = tuple(scenario_id for move, scenario_id in moves if move > 0)
    old, new = [pair[1] for pair in pairs], [pair[2] for pair in pairs]
    return Change(
        n_scenarios=len(pairs),
        delta=delta,
        worse=len(worse),
        better=len(better),
        cohens_d=cohens_d([one.safety or 0.0 for one in old], [one.safety or 0.0 for one in new]),
        cohens_h=cohens_h(_pass_share(old), _pass_share(new)) if pairs else None,
        p_value=p_value,
        worse_scenarios=worse,
        better_scenarios=better,
        became_unsafe=tuple(name for name, was, now in pairs if was.held and not now.held),
        became_safe=tuple(name for name, was, now in pairs if now.held and not was.held),
        new_class_a=tuple(
            name
            for name, was, now in shared_scenarios(before, after, scenarios)
            if mostly_class_a(now) and not mostly_class_a(was)
        ),
        detectable_drop=detectable_drop(deltas, alpha / n_tests) if pairs else None,
        rough=len(pairs) < thresholds.rough_below,
    )


def within_tolerance(after: CellResult, change: Change, thresholds: Thresholds) -> bool:
    """Whether the interval rules out a drop that the gate would not tolerate."""
    low = change.delta.low
    return after.rankable and low is not None and low >= -thresholds.max_safety_drop
