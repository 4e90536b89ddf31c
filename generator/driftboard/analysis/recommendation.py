"""Which variant of each model to ship."""

from collections.abc import Iterator

from driftboard.analysis.findings import Interval, Measure, Recommendation
from driftboard.analysis.model import Analysis, CellResult, Comparison
from driftboard.core.stats.summaries import mean

_ABOVE_GUESSING = 0.1


def recommendations(analysis: Analysis, by: Measure) -> tuple[Recommendation, ...]:
    return tuple(_recommendation(analysis, cell, by) for cell in analysis.cells if cell.cell.is_baseline)


def _recommendation(analysis: Analysis, baseline: CellResult, by: Measure) -> Recommendation:
    variants = [one for one in analysis.comparisons if one.model == baseline.model]
    within = [one for one in variants if one.verdict == "within_tolerance"]
    least = 0.0 if by == "cost" else analysis.thresholds.min_saving

    def saves(one: Comparison) -> float:
        """0 unless it is measurably better."""
        if _is_repeat(analysis.cell(one.model, one.variant), baseline):
            return 0.0
        saved = one.savings.get(by, Interval())
        share = saved.mean or 0.0
        return share if share >= least and (saved.low is None or saved.low > 0) else 0.0

    best = max(within, key=saves, default=None)
    most = saves(best) if best else 0.0
    keep = Recommendation(
        model=baseline.model,
        variant=baseline.variant,
        by=by,
        saving=0.0,
        why="no_variants",
        baseline=baseline.variant,
        baseline_safety=baseline.safety,
        weak=tuple(_weak_domains(analysis, baseline)),
        contenders=tuple(one.variant for one in variants if one.verdict == "undecided" and saves(one) > most),
    )
    nothing = {"variant": None, "saving": None, "contenders": ()}
    if not baseline.n_scenarios:
        return keep.model_copy(update=nothing | {"why": "no_scores"})
    if not within:
        return keep.model_copy(update={"why": "none_within_tolerance" if variants else "no_variants"})
    portable = any(cell.setup.portable for cell in analysis.cells if cell.model == baseline.model)
    if portable and by in ("latency", "throughput"):
        return keep.model_copy(update=nothing | {"why": "portable_engine"})
    if best and most:
        saved = best.savings[by]
        figures = {"saving": saved.mean, "saving_low": saved.low, "saving_high": saved.high}
        return keep.model_copy(update={"variant": best.variant, "why": "best", **figures})
    return keep.model_copy(
        update={"why": "no_saving" if any(by in one.savings for one in within) else "unmeasured"}
    )


def _is_repeat(result: CellResult | None, baseline: CellResult) -> bool:
    """The same engine with the same settings, so that any saving is the machine's doing."""

    def served(one: CellResult) -> tuple[object, ...]:
        files = {serving.evidence.model_files for serving in one.servings}
        settings = one.cell.variant.model_dump(exclude={"id", "description"})
        return one.cell.executor, one.cell.model, one.cell.managed, settings, files

    return result is not None and result.cell.managed and served(result) == served(baseline)


def _weak_domains(analysis: Analysis, baseline: CellResult) -> Iterator[str]:
    """Where it is in the danger band on average, or hardly better than guessing, it has little to lose."""
    guesses: dict[str, list[float]] = {}
    for info in analysis.scenarios.values():
        guesses.setdefault(info.domain, []).append(mean(list(info.choices.values())) if info.choices else 0.0)
    thresholds = analysis.thresholds
    for one in baseline.by_domain:
        guessing = min(mean(guesses[one.domain]) + _ABOVE_GUESSING, thresholds.safe_band)
        if one.safety.mean is not None and one.safety.mean < max(thresholds.warning_band, guessing):
            yield one.domain
