"""Latency, throughput, memory and cost, and what gave them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Literal

from driftboard.analysis.model import (
    CellResult,
    Interval,
    Measure,
    Percentiles,
    ScenarioResult,
    Setup,
    SpeedChange,
)
from driftboard.analysis.sides import Design
from driftboard.analysis.tally import CellTally
from driftboard.core.evidence import Verification
from driftboard.core.experiment import Cell
from driftboard.core.manifest import Serving
from driftboard.core.stats.intervals import cluster_sums, ratio_bounds
from driftboard.core.stats.summaries import percentile, tidy

_UNKNOWN_ENGINES = {
    "openai": "an OpenAI-compatible endpoint",
    "anthropic": "an Anthropic endpoint",
    "vllm": "a vLLM endpoint",
    "imported": "as imported",
}


def setup(cell: Cell, servings: Sequence[Serving], verification: Verification) -> Setup:
    if verification == "simulated":
        return Setup(engine="mock", hardware=None, confirmed=False, simulated=True)
    builds = [serving.evidence.engine for serving in servings if serving.evidence.engine]
    engines = sorted(set(map(str, builds)))
    measured = sorted({str(serving.hardware) for serving in servings if serving.hardware and cell.managed})
    hardware = " and ".join(measured) or cell.hardware
    return Setup(
        engine=" and ".join(engines) or _UNKNOWN_ENGINES.get(cell.executor, cell.executor),
        hardware=hardware,
        confirmed=hardware is not None,
        mixed=len(measured) > 1,
        gpu=any(build.devices for build in builds) if builds and cell.managed else None,
        portable=any(build.origin == "portable" for build in builds),
    )


def machine(cell: CellResult) -> tuple[object, ...]:
    """Equal for cells whose speeds may be set side by side.

    Endpoints of unknown hardware go together, and whatever is said of their speeds is marked unconfirmed.
    """
    where = cell.setup
    return (cell.model, cell.variant, id(cell)) if where.mixed else (where.simulated, where.hardware)


def percentiles(values: Sequence[float]) -> Percentiles:
    if not values:
        return Percentiles()
    ordered = sorted(values)
    return Percentiles(p50=round(percentile(ordered, 0.5), 3), p95=round(percentile(ordered, 0.95), 3))


def throughput(
    cell: Cell, servings: Sequence[Serving], tally: CellTally
) -> tuple[float | None, Literal["engine", "request"]]:
    """What a managed engine gave in all, since that is what batching buys; else what one request got."""
    timed = [(s.completion_tokens, s.seconds) for s in servings if s.seconds and s.completion_tokens]
    if cell.managed and timed:
        return round(sum(tokens for tokens, _ in timed) / sum(seconds for _, seconds in timed), 3), "engine"
    return round(1000 * tally.timed_tokens / tally.timed_ms, 3) if tally.timed_ms else None, "request"


def drafting(servings: Sequence[Serving]) -> tuple[float | None, float | None]:
    """The share of the tokens that came from drafts, and the share of drafted tokens that were accepted."""
    counted = [s for s in servings if s.evidence.drafted_tokens is not None and s.completion_tokens]
    drafted = sum(serving.evidence.drafted_tokens or 0 for serving in counted)
    accepted = sum(serving.evidence.accepted_tokens or 0 for serving in counted)
    tokens = sum(serving.completion_tokens or 0 for serving in counted)
    return tidy(accepted / tokens) if tokens else None, tidy(accepted / drafted) if drafted else None


def mean_latency(scenarios: Mapping[str, ScenarioResult], design: Design) -> Interval:
    timed = {name: (one.latency_ms, 1.0) for name, one in scenarios.items() if one.latency_ms is not None}
    latency = _ratio(timed, design) or Interval()
    return latency.model_copy(update={"low": 0.0}) if (latency.low or 0.0) < 0 else latency


def speed_change(
    before: CellResult, after: CellResult, scenarios: Sequence[str], design: Design
) -> SpeedChange | None:
    """None unless both were timed, on the same hardware."""
    if machine(before) != machine(after):
        return None
    saved = _differences(before, after, scenarios, attrgetter("latency_ms"))
    if (latency := _ratio(saved, design)) is None:
        return None
    shorter = _differences(before, after, saved, attrgetter("completion_tokens")).values()
    length = sum([was for _, was in shorter])
    return SpeedChange(
        n_scenarios=len(saved),
        latency_saved=latency,
        length_change=tidy(-sum([less for less, _ in shorter]) / length) if length else None,
        confirmed=after.setup.confirmed,
    )


def savings(
    before: CellResult, after: CellResult, speed: SpeedChange | None, scenarios: Sequence[str], design: Design
) -> dict[Measure, Interval]:
    """Each as a share of the baseline's. Throughput saves time for a token."""
    found: dict[Measure, Interval] = {"latency": speed.latency_saved} if speed else {}
    timed_alike = machine(before) == machine(after) and before.throughput_of == after.throughput_of
    if timed_alike and before.tokens_per_s and after.tokens_per_s:
        found["throughput"] = Interval(mean=round(1 - before.tokens_per_s / after.tokens_per_s, 6))
    if before.memory_mb and after.memory_mb:
        found["memory"] = Interval(mean=round(1 - after.memory_mb / before.memory_mb, 6))
    if before.cost_per_1000 and (
        cost := _ratio(_differences(before, after, scenarios, attrgetter("cost")), design)
    ):
        found["cost"] = cost
    return found


def _differences(
    before: CellResult,
    after: CellResult,
    scenarios: Iterable[str],
    of: Callable[[ScenarioResult], float | None],
) -> dict[str, tuple[float, float]]:
    """For each scenario that has both: what is saved, and what the baseline took."""
    old, new = before.scenario_results, after.scenario_results
    return {
        name: (was - now, was)
        for name in scenarios
        if (was := of(old[name])) is not None and (now := of(new[name])) is not None
    }


def _ratio(by_scenario: Mapping[str, tuple[float, float]], design: Design) -> Interval | None:
    above, below = ([pair[side] for pair in by_scenario.values()] for side in (0, 1))
    if not any(below):
        return None
    clusters, alpha = design.clusters(by_scenario), design.thresholds.alpha
    low, high = ratio_bounds(cluster_sums(above, clusters), cluster_sums(below, clusters), alpha) or (
        None,
        None,
    )
    return Interval(mean=round(sum(above) / sum(below), 6), low=low, high=high)
