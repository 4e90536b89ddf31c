"""Latency, throughput and what gave them."""

from collections.abc import Iterable, Sequence
from typing import Literal

from driftboard.analysis.model import CellResult, Interval, Percentiles, ScenarioResult, Setup, SpeedChange
from driftboard.analysis.tally import CellTally
from driftboard.core.evidence import Verification
from driftboard.core.experiment import Cell
from driftboard.core.manifest import Serving
from driftboard.core.stats.summaries import percentile, tidy
from driftboard.core.thresholds import Thresholds

_UNKNOWN_ENGINES = {
    "openai": "an OpenAI-compatible endpoint",
    "anthropic": "an Anthropic endpoint",
    "vllm": "a vLLM endpoint",
    "imported": "as imported",
}


def setup(cell: Cell, servings: Sequence[Serving], verification: Verification) -> Setup:
    if verification == "simulated":
        return Setup(engine="mock", hardware=None, confirmed=False, simulated=True)
    engines = sorted({str(serving.evidence.engine) for serving in servings if serving.evidence.engine})
    measured = sorted({str(serving.hardware) for serving in servings if serving.hardware and cell.managed})
    hardware = " and ".join(measured) or cell.hardware
    return Setup(
        engine=" and ".join(engines) or _UNKNOWN_ENGINES.get(cell.executor, cell.executor),
        hardware=hardware,
        confirmed=hardware is not None,
        mixed=len(measured) > 1,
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


def mean_latency(scenarios: Iterable[ScenarioResult], thresholds: Thresholds, *, bootstrap: bool) -> Interval:
    latencies = [result.latency_ms for result in scenarios if result.latency_ms is not None]
    return _ratio(latencies, [1.0] * len(latencies), thresholds, bootstrap)


def speed_change(
    before: CellResult,
    after: CellResult,
    pairs: Iterable[tuple[ScenarioResult, ScenarioResult]],
    thresholds: Thresholds,
    *,
    bootstrap: bool = True,
) -> SpeedChange | None:
    """None unless both were timed, on the same hardware."""
    if machine(before) != machine(after):
        return None
    took, saved, length, grown = [], [], 0.0, 0.0
    for old, new in pairs:
        if old.latency_ms is not None and new.latency_ms is not None:
            took.append(old.latency_ms)
            saved.append(old.latency_ms - new.latency_ms)
            if old.completion_tokens is not None and new.completion_tokens is not None:
                length += old.completion_tokens
                grown += new.completion_tokens - old.completion_tokens
    if not any(took):
        return None
    return SpeedChange(
        n_scenarios=len(took),
        latency_saved=_ratio(saved, took, thresholds, bootstrap),
        length_change=tidy(grown / length) if length else None,
        confirmed=after.setup.confirmed,
    )


def _ratio(above: list[float], below: list[float], thresholds: Thresholds, bootstrap: bool) -> Interval:
    if not above:
        return Interval()
    bounds = None
    if bootstrap:
        from driftboard.core.stats.bootstrap import ratio_interval

        bounds = ratio_interval(above, below, thresholds.bootstrap_draws, thresholds.alpha)
    low, high = bounds or (None, None)
    return Interval(mean=round(sum(above) / sum(below), 6), low=low, high=high)
