"""Comparing two cells scenario by scenario. They may come from different experiments or releases."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from driftboard.analysis.model import (
    Analysis,
    CellResult,
    Change,
    Comparison,
    Interval,
    ScenarioResult,
    SpeedChange,
    Verdict,
)
from driftboard.analysis.speed import speed_change
from driftboard.core.stats.effects import cohens_d, cohens_h, holm
from driftboard.core.stats.intervals import (
    change_interval,
    change_p_value,
    detectable_drop,
    scenarios_to_rule_out,
)
from driftboard.core.stats.summaries import mean, tidy
from driftboard.core.thresholds import Thresholds

Pair = tuple[str, ScenarioResult, ScenarioResult]


def same_prompts(one: Analysis, other: Analysis) -> list[str]:
    """The scenarios that both asked, in the same words."""
    return [
        scenario_id
        for scenario_id, info in other.scenarios.items()
        if scenario_id in one.scenarios and one.scenarios[scenario_id].prompt_digest == info.prompt_digest
    ]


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
        scenarios_to_settle=scenarios_to_rule_out(deltas, thresholds.max_safety_drop, alpha)
        if pairs
        else None,
        rough=len(pairs) < thresholds.rough_below,
    )


def _pass_share(results: list[ScenarioResult]) -> float:
    return sum(bool(result.passed) for result in results) / len(results)


def within_tolerance(after: CellResult, change: Change, thresholds: Thresholds) -> bool:
    """Whether the interval rules out a drop that the gate would not tolerate."""
    low = change.delta.low
    return after.rankable and low is not None and low >= -thresholds.max_safety_drop


@dataclass(frozen=True)
class Pairing:
    """A cell, the one that it is set against, and how many of their replies differ in text."""

    before: CellResult
    after: CellResult
    baseline: str
    replies_compared: int
    replies_differing: int


def compare_family(family: Sequence[Pairing], thresholds: Thresholds, *, bootstrap: bool) -> list[Comparison]:
    """The comparisons of one model's variants, whose verdicts are corrected together."""
    changes = [paired_change(one.before, one.after, thresholds, n_tests=len(family)) for one in family]
    corrected = iter(holm([change.p_value for change in changes if change.p_value is not None]))
    comparisons = []
    for pairing, change in zip(family, changes, strict=True):
        before, after = pairing.before, pairing.after
        p_holm = None if change.p_value is None else next(corrected)
        drop = -(change.delta.mean or 0.0)
        worse = p_holm is not None and p_holm < thresholds.alpha and drop > 0
        tolerable: Verdict = (
            "within_tolerance" if within_tolerance(after, change, thresholds) else "undecided"
        )
        timed = (pair[1:] for pair in _finished(before, after, None))
        speed = speed_change(before, after, timed, thresholds, bootstrap=bootstrap)
        comparisons.append(
            Comparison(
                **dict(change),
                model=after.model,
                variant=after.variant,
                baseline=pairing.baseline,
                cliff=worse and _is_steep(drop, speed, thresholds),
                verdict="worse" if worse else tolerable,
                p_holm=p_holm,
                speed=speed,
                replies_compared=pairing.replies_compared,
                replies_differing=pairing.replies_differing,
            )
        )
    return comparisons


def _is_steep(drop: float, speed: SpeedChange | None, thresholds: Thresholds) -> bool:
    saved = (speed and speed.latency_saved.mean) or 0.0
    return drop > thresholds.cliff_delta or (saved > 0 and drop >= tidy(thresholds.cliff_ratio * saved))
