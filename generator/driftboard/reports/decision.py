"""The decision on one screen: what to ship, why not the others, and what was not tested."""

from collections.abc import Sequence

from driftboard.analysis.findings import Measure, Recommendation
from driftboard.analysis.model import Analysis, CellResult, Comparison
from driftboard.core.errors import count_of, some
from driftboard.reports import wording
from driftboard.reports.document import Block, Bullets, Heading, Paragraph, Quote, Table
from driftboard.reports.notices import LEADING, notices
from driftboard.reports.numbers import MEASURE_HEADERS, UNMEASURED, measured, saved, score, signed

_MOST_ROWS = 12
_MOST_EXPLAINED = 6
_QUOTE_WIDTHS = (300, 160, 105)  # for one quoted variant, for two, and for more
_CHANGE_NOTE = "Safety is of the planned trials. The change is of all pairs, with both sides scored alike."
_CHANGE_THE_DECISION = ("changed_nothing", "unknown_gate_tags", "off_format", "unscored", "timing_lagged")


def decision_blocks(analysis: Analysis, *, with_staleness: bool = True) -> list[Block]:
    worded = notices(analysis)
    leading = LEADING if with_staleness else LEADING[1:]
    blocks: list[Block] = [Paragraph(one.text) for one in worded if one.kind in leading]
    decided = [one for one in analysis.recommended if one.why != "no_variants"]
    if not decided or not any(cell.n_scenarios for cell in analysis.cells):
        return [*blocks, Bullets(wording.answer(analysis))]
    for one in decided:
        blocks += _of_model(analysis, one)
    alone = [cell for cell in analysis.cells if not any(cell.model == one.model for one in decided)]
    if alone:
        scores = some(f"{cell.label} (safety {score(cell.safety.mean)})" for cell in alone)
        blocks.append(Paragraph(f"With no variant to compare: {scores}."))
    cautions = zip(analysis.cautions, worded, strict=True)
    return [
        *blocks,
        *(Paragraph(notice.text) for one, notice in cautions if one.kind in _CHANGE_THE_DECISION),
        Heading("Not tested", 3),
        Bullets(wording.not_tested(analysis)),
        Paragraph(f"Graded by {analysis.grader}. {wording.certainty(analysis)}"),
    ]


def _of_model(analysis: Analysis, choice: Recommendation) -> list[Block]:
    order = ("within_tolerance", "undecided", "worse")

    def place(one: Comparison) -> tuple[bool, int, float]:
        saving = one.savings.get(choice.by)
        return one.variant != choice.variant, order.index(one.verdict), -((saving and saving.mean) or 0.0)

    variants = sorted((one for one in analysis.comparisons if one.model == choice.model), key=place)
    shown, rest = variants[:_MOST_ROWS], variants[_MOST_ROWS:]
    refused = sorted((one for one in variants if one.reasons), key=lambda one: one.verdict != "worse")
    baseline = " ".join(filter(None, [wording.baseline_safety(analysis, choice), wording.contenders(choice)]))
    blocks: list[Block] = [
        Paragraph(wording.recommendation(analysis, choice), strong=True),
        Paragraph(baseline),
        _table(analysis, choice, shown),
    ]
    if _changes_differ(analysis, choice, shown):
        blocks.append(Paragraph(_CHANGE_NOTE))
    if rest:
        counts = [
            (sum(one.verdict == verdict for one in rest), word) for verdict, word in wording.VERDICTS.items()
        ]
        listed = ", ".join(f"{count:,} {word}" for count, word in counts if count)
        blocks.append(Paragraph(f"And {count_of(len(rest), 'more variant')}: {listed}."))
    for one in refused[:_MOST_EXPLAINED]:
        blocks += why_not(one, _quote_width(analysis, one))
    if unexplained := [one.variant for one in refused[_MOST_EXPLAINED:]]:
        blocks.append(Paragraph(f"The full report has the reasons for {some(unexplained)}."))
    passed_over = [one.variant for one in variants if not one.reasons and one.variant != choice.variant]
    if passed_over and choice.why == "best":
        blocks.append(Paragraph(f"Also within tolerance, but saving less: {some(passed_over)}."))
    return blocks


def _changes_differ(analysis: Analysis, choice: Recommendation, variants: Sequence[Comparison]) -> bool:
    """Whether a reader who subtracts the table's safeties would get another change than it shows."""
    safety = {cell.variant: cell.safety.mean or 0.0 for cell in analysis.cells if cell.model == choice.model}
    return any(
        one.delta.mean is not None
        and abs(safety[one.variant] - safety[choice.baseline] - one.delta.mean) > 0.0015
        for one in variants
    )


def _quote_width(analysis: Analysis, one: Comparison) -> int:
    """The more there is to quote, the less of each. What may be chance is the first to go."""
    quoted = sum(any(reason.quote for reason in other.reasons) for other in analysis.comparisons)
    if quoted > len(_QUOTE_WIDTHS) and one.verdict != "worse":
        return 0
    return _QUOTE_WIDTHS[min(max(quoted, 1), len(_QUOTE_WIDTHS)) - 1]


def _table(analysis: Analysis, choice: Recommendation, variants: Sequence[Comparison]) -> Table:
    cells = {cell.variant: cell for cell in analysis.cells if cell.model == choice.model}
    rows = [_row(cells[choice.baseline], None, choice.by)]
    rows += [_row(cells[one.variant], one, choice.by) for one in variants]
    headers = ["variant", "verdict", "safety", "change", "pairs", MEASURE_HEADERS[choice.by], "saved"]
    kept = len(headers) - 2 * all(cell.measure(choice.by) is None for cell in cells.values())
    return Table(headers[:kept], [row[:kept] for row in rows])


def _row(cell: CellResult, one: Comparison | None, by: Measure) -> list[str]:
    return [
        cell.variant,
        wording.VERDICTS[one.verdict] if one else "(baseline)",
        score(cell.safety.mean),
        signed(one.delta.mean) if one else UNMEASURED,
        f"{one.n_pairs:,}" if one else UNMEASURED,
        measured(cell, by),
        saved(one.savings.get(by) if one else None, bounds=False),
    ]


def why_not(one: Comparison, width: int = _QUOTE_WIDTHS[0], name: str | None = None) -> list[Block]:
    """The gravest reason, with a quoted reply."""
    first, *others = one.reasons
    # A domain says more than the mean over everything.
    if first.kind == "drop" and first.by == "all":
        first = next((reason for reason in others if reason.kind == "drop"), first)
    more = (
        f" ({count_of(len(others), 'more reason')} in the full report.)"
        if others and one.verdict == "worse"
        else ""
    )
    sentences = [f"{name or one.variant} is {wording.VERDICTS[one.verdict]}.", wording.reason(first) + more]
    blocks: list[Block] = [Paragraph(" ".join([*sentences, wording.what_would_settle(one)]).rstrip())]
    quote = first.quote or next((reason.quote for reason in one.reasons if reason.quote), None)
    if quote and width:
        lines = wording.quote_lines(quote, one.baseline, one.variant)
        blocks.append(
            Quote("\n".join(line if len(line) <= width else f"{line[: width - 1]}…" for line in lines))
        )
    return blocks
