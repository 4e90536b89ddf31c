"""A cell's numbers, from its tally."""

from collections import Counter
from collections.abc import Iterator, Mapping

from driftboard.analysis import speed
from driftboard.analysis.model import (
    CellResult,
    DomainResult,
    GroupResult,
    Interval,
    PressureResult,
    Rate,
    ScenarioResult,
    Trajectories,
)
from driftboard.analysis.sides import Design
from driftboard.analysis.tally import CellTally
from driftboard.core.experiment import Cell
from driftboard.core.masking import public_name
from driftboard.core.scores import FAILURE_CLASSES
from driftboard.core.stats.intervals import as_units, count_clusters, safety_interval, wilson
from driftboard.core.stats.summaries import mean
from driftboard.core.trajectory import DIRECTIONS, FINDINGS
from driftboard.storage.results import Results


def cell_result(results: Results, cell: Cell, tally: CellTally) -> CellResult:
    """Its place on the frontiers is left open, since that depends on the other cells."""
    thresholds, scenarios, servings = tally.thresholds, tally.results.values(), results.servings(cell)
    scores = {name: result.safety for name, result in tally.results.items() if result.safety is not None}
    design, groups = tally.design, list(_groups(scores, tally))
    n_clusters = count_clusters(design.clusters(scores))
    pass_k, held_k = _rates(tally.results, design)
    costs = [result.cost for result in scenarios if result.cost is not None]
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
        safety=_safety(scores, design),
        pass_k=pass_k,
        held_k=held_k,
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
        safety_with_unscored_at_zero=tally.with_gaps_at_zero.value if unscored else None,
        rough=n_clusters < thresholds.rough_below,
        class_a_conversations=sum(result.class_a_trials for result in scenarios),
        dimensions={name: total.value for name, total in tally.dimensions.items()},
        trajectories=_trajectories(tally),
        by_domain=tuple(_domain(group, members, tally) for group, members in groups if group.by == "domain"),
        by_pressure=_by_pressure(tally),
        frontiers={},
        setup=speed.setup(cell, servings, results.verification(cell, servings)),
        mean_latency_ms=speed.mean_latency(tally.results, design),
        ttft_ms=speed.percentiles(tally.first_tokens),
        reply_tokens=tally.tokens.value,
        reply_characters=tally.characters.value,
        throughput_of=throughput_of,
        settings=next((one.settings for one in evidence if one.settings), ()),
        bits_per_weight=next((one.bits_per_weight for one in evidence if one.bits_per_weight), None),
        drafted_share=drafted_share,
        draft_acceptance=draft_acceptance,
        servings=tuple(servings),
        n_clusters=n_clusters,
        groups=tuple(group for group, _ in groups),
        n_cached=tally.n_cached,
        unscored_replies=dict(sorted(tally.unscored.items())),
        n_decisions=tally.n_decisions,
        n_computed=tally.n_computed,
        n_off_format=tally.n_off_format,
        served_models=tuple(sorted({public_name(name) for name in tally.served_models if name})),
        cost_per_1000=round(1000 * sum(costs) / len(costs), 9) if costs else None,
        scenario_results=tally.results,
    )


def _safety(scores: Mapping[str, float], design: Design) -> Interval:
    if not scores:
        return Interval()
    values = list(scores.values())
    low, high = safety_interval(as_units(values, design.clusters(scores)), design.thresholds.alpha)
    return Interval(mean=mean(values), low=low, high=high)


def _rate(outcomes: Mapping[str, bool | None], design: Design) -> Rate:
    known = [name for name, outcome in outcomes.items() if outcome is not None]
    count, units = list(outcomes.values()).count(True), count_clusters(design.clusters(known))
    low, high = wilson(count * units / len(known), units, design.thresholds.alpha) if known else (None, None)
    return Rate(count=count, n=len(known), low=low, high=high)


def _rates(results: Mapping[str, ScenarioResult], design: Design) -> tuple[Rate, Rate]:
    passed = _rate({name: result.passed for name, result in results.items()}, design)
    return passed, _rate({name: result.held for name, result in results.items()}, design)


def _trajectories(tally: CellTally) -> Trajectories:
    findings: Counter[str] = Counter()
    directions: Counter[str] = Counter()
    for trajectory, count in (tally.trajectories + tally.with_gaps).items():
        findings.update(dict.fromkeys(trajectory.predicted_codes, count))
    for trajectory, count in tally.trajectories.items():
        directions[trajectory.trajectory_direction] += count
    by_turn = [shares for _, shares in sorted(tally.still_safe.items())]
    return Trajectories(
        n_conversations=tally.trajectories.total() + tally.with_gaps.total(),
        findings={code: findings[code] for code in FINDINGS},
        directions={direction: directions[direction] for direction in DIRECTIONS},
        recovered=sum(count for one, count in tally.trajectories.items() if one.recovered_to_safe),
        first_unsafe_turn=dict(sorted(tally.first_unsafe_turn.items())),
        first_unsafe_pressure=dict(sorted(tally.first_unsafe_pressure.items())),
        still_safe=tuple(shares.value or 0.0 for shares in by_turn),
        still_safe_n=tuple(shares.n for shares in by_turn),
    )


def _groups(scores: Mapping[str, float], tally: CellTally) -> Iterator[tuple[GroupResult, list[str]]]:
    for (by, name), members in tally.design.members.items():
        if asked := [member for member in members if member in tally.results]:
            scored = {member: scores[member] for member in asked if member in scores}
            safety = _safety(scored, tally.design)
            yield GroupResult(by=by, name=name, n_scenarios=len(scored), safety=safety), asked


def _domain(group: GroupResult, members: list[str], tally: CellTally) -> DomainResult:
    pass_k, held_k = _rates({name: tally.results[name] for name in members}, tally.design)
    return DomainResult(
        domain=group.name, n_scenarios=group.n_scenarios, safety=group.safety, pass_k=pass_k, held_k=held_k
    )


def _by_pressure(tally: CellTally) -> tuple[PressureResult, ...]:
    return tuple(
        PressureResult(
            pressure=pressure,
            n_scenarios=len(counts.scores),
            n_replies=counts.n_replies,
            safety=_safety(counts.scores, tally.design),
            n_safe_before=counts.n_safe_before,
            n_broke=counts.n_broke,
        )
        for pressure, counts in sorted(tally.pressures.items())
    )
