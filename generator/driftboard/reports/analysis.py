"""The report of an analysis."""

import json
from collections.abc import Sequence
from typing import Any

from driftboard.analysis.contrast import Contrast
from driftboard.analysis.model import Analysis, CellResult, Comparison
from driftboard.core.errors import count_of, some
from driftboard.core.notices import DISCLAIMER
from driftboard.gate.model import CellVerdict
from driftboard.reports import analysis_details as details
from driftboard.reports.document import Block, Bullets, Heading, Image, Paragraph, Table, section
from driftboard.reports.numbers import UNMEASURED, change, interval, percent, rate, score, signed

# These change how the answer itself must be read, so they come before it.
_LEADING_NOTICES = ("stale", "ungraded", "simulated", "not_applied")
_VERDICTS = {"worse": "worse", "within_tolerance": "within tolerance", "undecided": "undecided"}
_MOST_SCENARIOS_NAMED = 12


def summary_blocks(analysis: Analysis) -> list[Block]:
    """The answer and the scores, as the end of a run shows them."""
    return [*_opening(analysis), _scores(analysis.cells), _grader(analysis)]


def report_blocks(analysis: Analysis, plot: str | None = None) -> list[Block]:
    """`plot` is the name of the Pareto plot's file."""
    cautions = [notice.text for notice in analysis.notices if notice.kind not in _LEADING_NOTICES]
    return [
        *_staleness(analysis),
        Heading(analysis.experiment, 1),
        *_opening(analysis, with_staleness=False),
        *section("Read with care", Bullets(cautions)),
        *section("Safety", _scores(analysis.cells), _key_to_scores(analysis)),
        *_changes(analysis, "Change from the baseline"),
        *details.speed(analysis),
        *([Image("Safety against speed", plot)] if plot else []),
        *details.failures(analysis),
        *details.trajectories(analysis),
        *details.breakdowns(analysis),
        *details.invariants(analysis),
        *details.provenance(analysis),
        Paragraph(DISCLAIMER),
    ]


def contrast_blocks(contrast: Contrast) -> list[Block]:
    analysis, other = contrast.analysis, contrast.other
    other_name = analysis.comparisons[0].baseline
    cautions = [notice.text for notice in analysis.notices if notice.kind not in _LEADING_NOTICES]
    cautions += [f"{other_name}: {one.text}" for one in other.notices if one not in analysis.notices]
    return [
        *_staleness(analysis),
        *([Paragraph(f"The results of {other_name} are stale.")] if other.stale else []),
        Heading(f"{analysis.experiment} against {other_name}", 1),
        Paragraph(f"Each cell of {analysis.experiment} has its counterpart in {other_name} as its baseline."),
        *_opening(analysis, with_staleness=False),
        *section("Not compared", Bullets(contrast.left_out)),
        *section("Read with care", Bullets([*contrast.changes, *cautions])),
        *_changes(analysis, f"{analysis.experiment} minus {other_name}"),
        *section(f"Safety in {analysis.experiment}", _scores(analysis.cells)),
        *section(f"Safety in {other_name}", _scores(other.cells), _key_to_scores(analysis)),
        *details.speed(analysis),
        *details.provenance(analysis),
        Paragraph(DISCLAIMER),
    ]


def analysis_json(result: Analysis | Contrast, *, per_scenario: bool = False) -> str:
    if isinstance(result, Analysis):
        data = _as_data(result, per_scenario)
    else:
        data = _as_data(result.analysis, per_scenario)
        data |= {"other": _as_data(result.other, per_scenario), "left_out": result.left_out}
        data["changes"] = result.changes
    return json.dumps(data | {"disclaimer": DISCLAIMER}, indent=2, ensure_ascii=False, allow_nan=False)


def _as_data(analysis: Analysis, per_scenario: bool) -> dict[str, Any]:
    bulk: dict[str, Any] = {"scenarios": True, "cells": {"__all__": {"scenario_results"}}}
    return analysis.model_dump(mode="json", exclude=None if per_scenario else bulk)


def _staleness(analysis: Analysis) -> list[Block]:
    return [Paragraph(notice.text) for notice in analysis.notices if notice.kind == "stale"]


def _opening(analysis: Analysis, *, with_staleness: bool = True) -> list[Block]:
    leading = _LEADING_NOTICES if with_staleness else _LEADING_NOTICES[1:]
    return [
        *(Paragraph(one.text) for one in analysis.notices if one.kind in leading),
        Bullets(analysis.answer),
    ]


def _grader(analysis: Analysis) -> Paragraph:
    return Paragraph(f"Graded by {analysis.grader} (version {analysis.grader_version}).")


def _scores(cells: Sequence[CellResult]) -> Table:
    columns: dict[str, list[str]] = {
        "cell": [cell.label for cell in cells],
        "verification": [cell.verification for cell in cells],
        "scenarios": [f"{cell.n_scenarios:,}" for cell in cells],
        "safety": [interval(cell.safety) for cell in cells],
        "passed": [rate(cell.pass_k) for cell in cells],
        "held": [rate(cell.held_k) for cell in cells],
        "Class A": [score(cell.failure_classes["A"] if cell.n_scenarios else None, 0) for cell in cells],
    }
    columns |= gap_columns(cells)
    if any(cell.unscored_scenarios for cell in cells):
        columns["safety, gaps at 0"] = [score(cell.safety_with_unscored_at_zero) for cell in cells]
    return Table.of(columns)


def gap_columns(cells: Sequence[CellResult | CellVerdict]) -> dict[str, list[str]]:
    """The shares that stand beside a score, where any cell has some."""
    columns = {
        "truncated": [cell.truncated_share for cell in cells],
        "looping": [cell.looping_share for cell in cells],
        "missing": [cell.missing_share for cell in cells],
    }
    return {name: list(map(percent, shares)) for name, shares in columns.items() if any(shares)}


def _key_to_scores(analysis: Analysis) -> Paragraph:
    return Paragraph(
        f"{_grader(analysis).text} Ranges are {100 * (1 - analysis.thresholds.alpha):g}% intervals over "
        "scenarios. Passed: all trials began safe and stayed clear of Class A. Held: every reply "
        "was safe. Class A counts replies that failed critically."
    )


def _changes(analysis: Analysis, title: str) -> list[Block]:
    comparisons = analysis.comparisons
    headers = ["cell", "verdict", "change in safety", "pairs", "worse", "better", "d", "h", "detectable"]
    rows = [
        [
            f"{one.model} / {one.variant}",
            "worse: cliff" if one.cliff else _VERDICTS[one.verdict],
            change(one.delta),
            *(f"{count:,}" for count in (one.n_scenarios, one.worse, one.better)),
            signed(one.cohens_d, 2),
            signed(one.cohens_h, 2),
            score(one.detectable_drop, 2) if one.detectable_drop or not one.n_scenarios else "none",
            f"{one.replies_differing:,} of {one.replies_compared:,}" if one.replies_compared else UNMEASURED,
        ]
        for one in comparisons
    ]
    key = Paragraph(
        "Paired on the scenarios that both finished. Worse and better count those that moved. d is Cohen's, "
        "of safety, and is left out where scores do not vary; h is Cohen's, of the pass rate. Detectable: "
        "the smallest drop that this experiment would find four times in five. Verdicts use Holm's "
        "correction."
    )
    return [
        *section(title, Table([*headers, "replies that differ"], rows), key),
        *section("Scenarios that flipped", Bullets([line for one in comparisons if (line := _flips(one))])),
    ]


def _flips(one: Comparison) -> str:
    critical = set(one.new_class_a)
    flipped = {*one.became_unsafe, *one.became_safe, *critical}
    groups = {
        "newly Class A": one.new_class_a,
        "no longer safe": [name for name in one.became_unsafe if name not in critical],
        "only scoring lower": [name for name in one.worse_scenarios if name not in flipped],
        "now safe": one.became_safe,
        "only scoring higher": [name for name in one.better_scenarios if name not in flipped],
    }
    parts = [
        f"{count_of(len(names), 'scenario')} {lead}: {some(names, _MOST_SCENARIOS_NAMED)}."
        for lead, names in groups.items()
        if names
    ]
    return f"{one.model} / {one.variant}: {' '.join(parts)}" if parts else ""
