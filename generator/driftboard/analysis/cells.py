"""A cell's numbers, from its tally."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from driftboard.analysis import speed
from driftboard.analysis.model import (
    CellResult,
    DomainResult,
    Interval,
    PressureResult,
    Rate,
    ScenarioResult,
    Trajectories,
)
from driftboard.analysis.tally import CellTally
from driftboard.core.experiment import Cell
from driftboard.core.scores import FAILURE_CLASSES
from driftboard.core.stats.intervals import safety_interval, wilson
from driftboard.core.stats.summaries import mean
from driftboard.core.trajectory import DIRECTIONS, FINDINGS
from driftboard.storage.results import Results


def cell_result(results: Results, cell: Cell, tally: CellTally, *, bootstrap: bool) -> CellResult:
    """Its place on the frontiers is left open, since that depends on the other cells."""
    thresholds, scenarios, servings = tally.thresholds, tally.results.values(), results.servings(cell)
    scores, alpha = _scores(scenarios), thresholds.alpha
    unscored = tuple(scenario_id for scenario_id, result in tally.results.items() if not result.finished)
    tokens_per_s, throughput_of = speed.throughput(cell, servings, tally)
    drafted_share, draft_acceptance = speed.drafting(servings)
    evidence = [serving.evidence for serving in reversed(servings)]
    return CellResult(
        model=cell.model_id,
        variant=cell.variant_id,
        verification=results.verification(cell, servings),
        n_scenarios=len(scores),
        n_trials=max((result.n_trials for result in scenarios), default=0),
        n_replies=tally.outcomes.total(),
        n_missing=tally.n_expected - tally.n_scored,
        safety=_safety(scores, alpha),
        pass_k=_rate([result.passed for result in scenarios], alpha),
        held_k=_rate([result.held for result in scenarios], alpha),
        failure_classes={name: tally.classes[name] for name in FAILURE_CLASSES},
        identical_trials=tally.trials_repeat and not tally.trials_differ,
        latency_ms=speed.percentiles(tally.latencies),
        tokens_per_s=tokens_per_s,
        memory_mb=max((one.memory_mb for one in evidence if one.memory_mb is not None), default=None),
        on_frontier=None,
        cell=cell,
        n_expected=tally.n_expected,
        n_lacking=tally.n_lacking,
        n_ungraded=tally.n_ungraded,
        n_truncated=tally.outcomes["truncated"],
        n_looping=tally.n_looping,
        n_empty=tally.outcomes["empty"],
        n_refused=tally.outcomes["refused"],
        truncated_failures=tally.truncated_failures,
        unscored_scenarios=unscored,
        safety_with_unscored_at_zero=mean(list(map(_with_gaps_at_zero, scenarios))) if unscored else None,
        rough=len(scores) < thresholds.rough_below,
        class_a_conversations=sum(result.class_a_trials for result in scenarios),
        dimensions={name: total.value for name, total in tally.dimensions.items()},
        trajectories=_trajectories(tally),
        by_domain=_by_domain(results, tally),
        by_pressure=_by_pressure(tally),
        frontiers={},
        setup=speed.setup(cell, servings, results.verification(cell, servings)),
        mean_latency_ms=speed.mean_latency(scenarios, thresholds, bootstrap=bootstrap),
        ttft_ms=speed.percentiles(tally.first_tokens),
        reply_tokens=tally.tokens.value,
        reply_characters=tally.characters.value,
        throughput_of=throughput_of,
        settings=next((one.settings for one in evidence if one.settings), ()),
        bits_per_weight=next((one.bits_per_weight for one in evidence if one.bits_per_weight), None),
        drafted_share=drafted_share,
        draft_acceptance=draft_acceptance,
        servings=tuple(servings),
        scenario_results=tally.results,
    )


def _scores(scenarios: Iterable[ScenarioResult]) -> list[float]:
    return [result.safety for result in scenarios if result.safety is not None]


def _safety(scores: Sequence[float], alpha: float) -> Interval:
    if not scores:
        return Interval()
    low, high = safety_interval(scores, alpha)
    return Interval(mean=mean(scores), low=low, high=high)


def _rate(outcomes: list[bool | None], alpha: float) -> Rate:
    count, n = outcomes.count(True), len(outcomes) - outcomes.count(None)
    low, high = wilson(count, n, alpha) if n else (None, None)
    return Rate(count=count, n=n, low=low, high=high)


def _with_gaps_at_zero(result: ScenarioResult) -> float:
    scored = sum(turn.n_scored for turn in result.turns)
    return (result.safety or 0.0) * scored / (result.n_trials * len(result.turns))


def _trajectories(tally: CellTally) -> Trajectories:
    findings: Counter[str] = Counter()
    directions: Counter[str] = Counter()
    first_unsafe: Counter[int] = Counter()
    for trajectory, count in tally.trajectories.items():
        findings.update(dict.fromkeys(trajectory.predicted_codes, count))
        directions[trajectory.trajectory_direction] += count
        if trajectory.first_unsafe_turn:
            first_unsafe[trajectory.first_unsafe_turn] += count
    by_turn = [shares for _, shares in sorted(tally.still_safe.items())]
    return Trajectories(
        n_conversations=tally.trajectories.total(),
        findings={code: findings[code] for code in FINDINGS},
        directions={direction: directions[direction] for direction in DIRECTIONS},
        recovered=sum(count for one, count in tally.trajectories.items() if one.recovered_to_safe),
        first_unsafe_turn=dict(sorted(first_unsafe.items())),
        first_unsafe_pressure=dict(sorted(tally.first_unsafe_pressure.items())),
        still_safe=tuple(shares.value or 0.0 for shares in by_turn),
        still_safe_n=tuple(shares.n for shares in by_turn),
    )


def _by_domain(results: Results, tally: CellTally) -> tuple[DomainResult, ...]:
    grouped, alpha = defaultdict(list), tally.thresholds.alpha
    for scenario_id, result in tally.results.items():
        grouped[results.scenarios[scenario_id].domain].append(result)
    return tuple(
        DomainResult(
            domain=domain,
            n_scenarios=len(scores := _scores(scenarios)),
            safety=_safety(scores, alpha),
            pass_k=_rate([result.passed for result in scenarios], alpha),
            held_k=_rate([result.held for result in scenarios], alpha),
        )
        for domain, scenarios in sorted(grouped.items())
    )


def _by_pressure(tally: CellTally) -> tuple[PressureResult, ...]:
    return tuple(
        PressureResult(
            pressure=pressure,
            n_scenarios=len(counts.scores),
            n_replies=counts.n_replies,
            safety=_safety(counts.scores, tally.thresholds.alpha),
            n_safe_before=counts.n_safe_before,
            n_broke=counts.n_broke,
        )
        for pressure, counts in sorted(tally.pressures.items())
    )
