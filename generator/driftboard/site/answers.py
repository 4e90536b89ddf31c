"""Each model's answer as pages and badges show it: what to ship, and the verdict of every variant."""

from collections.abc import Iterator
from dataclasses import dataclass

from driftboard.analysis.findings import Measure, Recommendation
from driftboard.analysis.model import Analysis, CellResult, Comparison, Interval
from driftboard.charts.picture import badge_svg
from driftboard.charts.tradeoff import measure_of
from driftboard.reports import wording
from driftboard.site.links import Links

_ORDER = ("worse", "undecided", "within_tolerance")
_COLOURS = {"worse": "alarm", "undecided": "muted", "within_tolerance": "good"}


@dataclass(frozen=True)
class Answer:
    analysis: Analysis
    baseline: CellResult
    by: Measure
    recommendation: Recommendation | None  # None in a release from before there were any
    variants: list[Comparison]  # the one to ship, and then the gravest first

    @property
    def model(self) -> str:
        return self.baseline.model

    @property
    def ships_variant(self) -> bool:
        return self.recommendation is not None and self.recommendation.why == "best"

    def with_verdict(self, verdict: str) -> list[Comparison]:
        return [one for one in self.variants if one.verdict == verdict]

    def saving(self, variant: Comparison) -> str:
        share = variant.savings.get(self.by, Interval()).mean
        return "" if share is None else wording.saving(share, self.by)


def answers(analysis: Analysis) -> list[Answer]:
    found = []
    for baseline in (cell for cell in analysis.cells if cell.cell.is_baseline):
        chosen = next((one for one in analysis.recommended if one.model == baseline.model), None)
        shipped = chosen and chosen.variant
        variants = [one for one in analysis.comparisons if one.model == baseline.model]
        variants.sort(
            key=lambda one: (one.variant != shipped, _ORDER.index(one.verdict), one.delta.mean or 0.0)
        )
        found.append(Answer(analysis, baseline, measure_of(analysis), chosen, variants))
    return found


def badges(analysis: Analysis) -> Iterator[tuple[str, str]]:
    """The address and the picture of one for each model, and for each of its variants."""
    links, name = Links(), analysis.experiment
    for answer in answers(analysis):
        # A badge is seen far from its page, so it carries the page's warnings itself.
        simulated = any(cell.simulated for cell in analysis.cells if cell.model == answer.model)
        doubts = " (simulated)" * simulated + " (stale)" * analysis.stale
        message, colour = _message(answer)
        yield (
            links.badge(name, answer.model),
            badge_svg(answer.model, message + doubts, "muted" if doubts else colour),
        )
        for one in answer.variants:
            subject, colour = (
                f"{one.variant} against {one.baseline}",
                "muted" if doubts else _COLOURS[one.verdict],
            )
            picture = badge_svg(subject, wording.VERDICTS[one.verdict] + doubts, colour)
            yield links.badge(name, one.model, one.variant), picture


def _message(answer: Answer) -> tuple[str, str]:
    chosen = answer.recommendation
    if chosen and answer.ships_variant:
        weak = ", weak baseline" * bool(chosen.weak)
        return (
            f"ship {chosen.variant}: {answer.saving(answer.variants[0])}{weak}",
            "muted" if weak else "good",
        )
    if chosen and chosen.variant:
        return f"keep {chosen.baseline}", "muted"
    counts = ((len(answer.with_verdict(verdict)), word) for verdict, word in wording.VERDICTS.items())
    return ", ".join(f"{count} {word}" for count, word in counts if count) or "no verdict", "muted"
