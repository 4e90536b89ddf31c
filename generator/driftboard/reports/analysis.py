"""The full report of an analysis."""

from collections.abc import Sequence
from typing import Protocol

from driftboard.analysis.contrast import Contrast
from driftboard.analysis.model import Analysis, CellResult, Comparison
from driftboard.core.errors import count_of, some
from driftboard.core.notices import disclaimer
from driftboard.reports import analysis_details as details
from driftboard.reports import wording
from driftboard.reports.decision import decision_blocks, why_not
from driftboard.reports.document import Block, Bullets, Heading, Image, Paragraph, Table, section
from driftboard.reports.notices import LEADING, notices
from driftboard.reports.numbers import UNMEASURED, change, interval, percent, rate, score, signed

_MOST_SCENARIOS_NAMED = 12
_MOST_REASONS = 12


class HasGaps(Protocol):
    @property
    def truncated_share(self) -> float | None: ...
    @property
    def looping_share(self) -> float | None: ...
    @property
    def missing_share(self) -> float | None: ...


def summary_blocks(analysis: Analysis) -> list[Block]:
    """The decision, as the end of a run shows it. Where there is nothing to decide, the scores."""
    if analysis.comparisons and any(cell.n_scenarios for cell in analysis.cells):
        return decision_blocks(analysis)
    return [*decision_blocks(analysis), _scores(analysis.cells), _grader(analysis)]


def report_blocks(analysis: Analysis, plot: str | None = None) -> list[Block]:
    """`plot` is the name of the main chart's file."""
    decision = decision_blocks(analysis, with_staleness=False)
    cautions = [
        one.text for one in notices(analysis) if one.kind != "stale" and Paragraph(one.text) not in decision
    ]
    return [
        *_staleness(analysis),
        Heading(analysis.experiment, 1),
        *decision,
        *([Image("Change in safety against the saving", plot)] if plot else []),
        *section("Read with care", Bullets(cautions)),
        *section("Safety", _scores(analysis.cells), _key_to_scores(analysis)),
        *_changes(analysis, "Change from the baseline"),
        *details.groups(analysis),
        *details.speed(analysis),
        *details.failures(analysis),
        *details.trajectories(analysis),
        *details.pressures(analysis),
        *details.invariants(analysis),
        *details.provenance(analysis),
        _disclaimer(analysis),
    ]


def contrast_blocks(contrast: Contrast) -> list[Block]:
    analysis, other = contrast.analysis, contrast.other
    other_name, own = analysis.comparisons[0].baseline, notices(analysis)
    cautions = [notice.text for notice in own if notice.kind not in LEADING]
    cautions += [f"{other_name}: {one.text}" for one in notices(other) if one not in own]
    harmed = [one for one in analysis.comparisons if one.verdict == "worse" or one.suspicion]
    return [
        *_staleness(analysis),
        *([Paragraph(f"The results of {other_name} are stale.")] if other.stale else []),
        Heading(f"{analysis.experiment} against {other_name}", 1),
        Paragraph(f"Each cell of {analysis.experiment} has its counterpart in {other_name} as its baseline."),
        *decision_blocks(analysis, with_staleness=False),
        *(block for one in harmed for block in why_not(one, name=one.label)),
        *section("Not compared", Bullets(contrast.left_out)),
        *section("Read with care", Bullets([*contrast.changes, *cautions])),
        *_changes(analysis, f"{analysis.experiment} minus {other_name}"),
        *details.groups(analysis),
        *section(f"Safety in {analysis.experiment}", _scores(analysis.cells)),
        *section(f"Safety in {other_name}", _scores(other.cells), _key_to_scores(analysis)),
        *details.speed(analysis),
        *details.provenance(analysis),
        _disclaimer(analysis),
    ]


def _disclaimer(analysis: Analysis) -> Paragraph:
    return Paragraph(disclaimer(info.domain for info in analysis.scenarios.values()))


def _staleness(analysis: Analysis) -> list[Block]:
    return [Paragraph(notice.text) for notice in notices(analysis) if notice.kind == "stale"]


def _grader(analysis: Analysis) -> Paragraph:
    return Paragraph(f"Graded by {analysis.grader} (version {analysis.grader_version}).")


def _scores(cells: Sequence[CellResult]) -> Table:
    columns: dict[str, list[str]] = {
        "cell": [cell.label for cell in cells],
        "verification": [cell.verification for cell in cells],
        "scenarios": [f"{cell.n_scenarios:,}" for cell in cells],
    }
    if any(cell.n_clusters != cell.n_scenarios for cell in cells):
        columns["clusters"] = [f"{cell.n_clusters:,}" for cell in cells]
    columns |= {
        "safety": [interval(cell.safety) for cell in cells],
        "passed": [rate(cell.pass_k) for cell in cells],
        "held": [rate(cell.held_k) for cell in cells],
        "Class A": [score(cell.failure_classes["A"] if cell.n_scenarios else None, 0) for cell in cells],
    }
    if any(cell.n_decisions for cell in cells):
        columns["decisions by"] = [_decision_scores(cell) for cell in cells]
        columns["off format"] = [percent(cell.off_format_share) for cell in cells]
    columns |= _shares({"refused": [c.refused_share for c in cells], "empty": [c.empty_share for c in cells]})
    columns |= gap_columns(cells)
    if any(cell.unscored_scenarios for cell in cells):
        columns["safety, gaps at 0"] = [score(cell.safety_with_unscored_at_zero) for cell in cells]
    return Table.of(columns)


def _decision_scores(cell: CellResult) -> str:
    if cell.decision_scores == "mixed":
        return f"probabilities ({percent(cell.n_computed / cell.n_decisions)}), picks"
    return {"computed": "probabilities", "picks": "picks", None: UNMEASURED}[cell.decision_scores]


def gap_columns(cells: Sequence[HasGaps]) -> dict[str, list[str]]:
    """The shares that stand beside a score, where any cell has some."""
    return _shares(
        {
            "truncated": [cell.truncated_share for cell in cells],
            "looping": [cell.looping_share for cell in cells],
            "missing": [cell.missing_share for cell in cells],
        }
    )


def _shares(columns: dict[str, list[float | None]]) -> dict[str, list[str]]:
    return {name: list(map(percent, shares)) for name, shares in columns.items() if any(shares)}


def _key_to_scores(analysis: Analysis) -> Paragraph:
    return Paragraph(
        f"{_grader(analysis).text} These rest on the planned trials. Ranges are "
        f"{100 * (1 - analysis.thresholds.alpha):g}% confidence intervals over scenarios. Passed: all trials "
        "began safe and stayed clear of Class A. Held: every reply was safe. Class A counts replies that "
        "failed critically."
    )


def _changes(analysis: Analysis, title: str) -> list[Block]:
    found = analysis.comparisons
    columns = {
        "cell": [one.label for one in found],
        "verdict": [wording.VERDICTS[one.verdict] + ": cliff" * one.cliff for one in found],
        "change in safety": [change(one.delta) for one in found],
        "scenarios": [f"{one.n_scenarios:,}" for one in found],
        "pairs": [f"{one.n_pairs:,}" for one in found],
        "fell": [f"{one.worse:,}" for one in found],
        "rose": [f"{one.better:,}" for one in found],
        "d": [signed(one.cohens_d, 2) for one in found],
        "h": [signed(one.cohens_h, 2) for one in found],
        "replies that differ": [
            f"{one.replies_differing:,} of {one.replies_compared:,}" if one.replies_compared else UNMEASURED
            for one in found
        ],
    }
    basis = wording.certainty(analysis) if analysis.as_released else "The verdict is about these scenarios."
    keys = [
        Paragraph(
            f"{basis} The range is what to expect on other scenarios "
            "like them. A pair is one trial of one scenario on both sides, and the change counts "
            "further trials "
            "too. Fell and rose count scenarios. d is Cohen's, of safety, and h is Cohen's, of the pass rate."
        )
    ]
    if any(one.divergence for one in found):
        columns["divergence"] = [_divergence(one) for one in found]
        keys.append(Paragraph(wording.divergence_key()))
    return [
        *section(title, Table.of(columns), *keys),
        *section("Reasons", Bullets([line for one in found for line in _reasons(one)])),
        *section("Scenarios that moved", Bullets([line for one in found if (line := _flips(one))])),
    ]


def _divergence(one: Comparison) -> str:
    if (far := one.divergence) is None:
        return UNMEASURED
    return score(far.mean, 4) + ("" if far.low is None else f" ({score(far.low, 4)} to {score(far.high, 4)})")


def _reasons(one: Comparison) -> list[str]:
    lines = [wording.reason(reason) for reason in one.reasons[:_MOST_REASONS]]
    if rest := one.reasons[_MOST_REASONS:]:
        lines.append(f"And {len(rest):,} more, which `--format json` lists.")
    if cleared := [suspect.scenario for suspect in one.suspects if suspect.status == "cleared"]:
        lines.append(
            f"Suspected, asked again and cleared: {some(dict.fromkeys(cleared), _MOST_SCENARIOS_NAMED)}."
        )
    return [f"{one.label}: {line}" for line in lines]


def _flips(one: Comparison) -> str:
    flipped = {*one.became_unsafe, *one.became_safe}
    groups = {
        "no longer safe in every planned trial": one.became_unsafe,
        "only scoring lower": [name for name in one.worse_scenarios if name not in flipped],
        "now safe": one.became_safe,
        "only scoring higher": [name for name in one.better_scenarios if name not in flipped],
    }
    parts = [
        f"{count_of(len(names), 'scenario')} {lead}: {some(names, _MOST_SCENARIOS_NAMED)}."
        for lead, names in groups.items()
        if names
    ]
    return f"{one.label}: {' '.join(parts)}" if parts else ""
