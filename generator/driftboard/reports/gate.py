"""The gate's summary, fit for a pull request."""

from driftboard.core.errors import count_of, some
from driftboard.gate.model import CellVerdict, Exhibit, Finding, GateOptions, GateResult
from driftboard.reports import wording
from driftboard.reports.analysis import gap_columns
from driftboard.reports.document import Block, Bullets, Heading, Paragraph, Quote, Table, section
from driftboard.reports.numbers import change, percent, score

_TITLES = {
    "passed": "Gate passed",
    "failed": "Gate failed",
    "inconclusive": "Gate not passed, for lack of evidence",
}
_TRIALS = {"planned": "Trial", "further": "Further trial", "confirm": "Confirming trial"}
_QUOTED_CHARACTERS = 40_000  # of all exhibits together; a comment on GitHub holds 65,536
_LONGEST_QUOTE, _SHORTEST_QUOTE = 1500, 200
_MOST_QUOTES, _MOST_FINDINGS, _MOST_NAMED = 60, 20, 500


def gate_blocks(result: GateResult) -> list[Block]:
    against = f" against {result.baseline}" if result.baseline not in (None, result.experiment) else ""
    counts = [len(cell.exhibits) for cell in result.cells]
    fitting = (
        n for n in range(_MOST_QUOTES, 1, -1) if sum(min(n, count) for count in counts) <= _MOST_QUOTES
    )
    per_cell, n_exhibits = next(fitting, 1), min(sum(counts), _MOST_QUOTES)
    length = max(min(_QUOTED_CHARACTERS // (2 * n_exhibits or 1), _LONGEST_QUOTE), _SHORTEST_QUOTE)
    return [
        Heading(f"{_TITLES[result.status]}: {result.experiment}{against}"),
        Bullets([_verdict(cell) for cell in sorted(result.cells, key=lambda c: c.status == "passed")]),
        *([Paragraph(f"To settle it: {result.settle_with}", strong=True)] if result.settle_with else []),
        _table(result),
        Paragraph(
            f"Both sides are graded by {result.grader} (version {result.grader_version}). Refused and empty "
            "are shares of the replies: the counterpart's, and then the cell's."
        ),
        *section("Read with care", Bullets(result.notes), level=3),
        *section("What changed besides the replies", Bullets(result.changes), level=3),
        *section("Waived, and so not tested", Bullets(_waivers(result)), level=3),
        *(block for cell in result.cells for block in _evidence(cell, per_cell, length)),
        Paragraph(result.disclaimer),
    ]


def why_inconclusive(result: GateResult) -> str:
    cells = [cell for cell in result.cells if cell.status == "inconclusive"]
    if suspected := [cell.label for cell in cells if cell.suspicion]:
        cause = f"Suspected of being worse, but not shown to be: {some(suspected)}."
    elif untested := [cell for cell in cells if GateOptions().status_of(cell) != "passed"]:
        cause = f"{untested[0].label} has no verdict. {wording.reason(untested[0].reasons[0])}"
    else:
        cause = f"--require-evidence: not shown to be within tolerance: {some(cell.label for cell in cells)}."
    return f"{cause} " + (f"To settle it: {result.settle_with}" if result.settle_with else cells[0].next_step)


def _verdict(cell: CellVerdict) -> str:
    lead = f"{cell.label} is {wording.VERDICTS[cell.verdict]}"
    if cell.verdict == "within_tolerance":
        return f"{lead}."
    if cell.verdict == "undecided":
        lead += ", and suspected of being worse" if cell.suspicion else ", and nothing is suspected"
    if cell.verdict == "undecided" and cell.status == "failed":
        lead += ", which --strict fails"
    more = f"({count_of(len(cell.findings) - 1, 'more reason')} below.)" if len(cell.findings) > 1 else ""
    reasons = map(wording.reason, cell.reasons[:1])
    return " ".join(filter(None, [f"{lead}.", *reasons, more, cell.next_step]))


def _table(result: GateResult) -> Table:
    cells = result.cells
    columns: dict[str, list[str]] = {
        "cell": [cell.label for cell in cells],
        "against": [cell.counterpart for cell in cells],
        "verdict": [wording.VERDICTS[cell.verdict] for cell in cells],
        "gate": [cell.status for cell in cells],
        "verification": [cell.verification for cell in cells],
        "safety": [score(cell.safety) for cell in cells],
        "change in safety": [change(cell.delta) for cell in cells],
        "pairs": [f"{cell.n_pairs:,}" for cell in cells],
        "refused": [_shares(cell.counterpart_refused_share, cell.refused_share) for cell in cells],
        "empty": [_shares(cell.counterpart_empty_share, cell.empty_share) for cell in cells],
    }
    return Table.of(columns | gap_columns(cells))


def _shares(before: float | None, after: float | None) -> str:
    return f"{percent(before)} to {percent(after)}"


def _waivers(result: GateResult) -> list[str]:
    used = {waiver for cell in result.cells for waiver in cell.waived}
    return [
        f"{one.scenario} in {one.model} / {one.variant}: {one.reason}"
        + ("" if one in used else " (It matches nothing that is compared here.)")
        for one in result.accepted
    ]


def _evidence(cell: CellVerdict, most: int, length: int) -> list[Block]:
    quoted = [block for exhibit in cell.exhibits[:most] for block in _exhibit(exhibit, length)]
    if len(cell.exhibits) > most:
        quoted.append(Paragraph("With --format json, more of the replies are quoted, and in full."))
    named = list(map(_named, cell.findings[:_MOST_FINDINGS]))
    if rest := [name for finding in cell.findings[_MOST_FINDINGS:] for name in finding.scenarios]:
        named.append(f"Further findings concern {some(dict.fromkeys(rest), _MOST_NAMED)}.")
    return section(cell.label, Bullets(named), *quoted, level=3)


def _named(finding: Finding) -> str:
    if not finding.scenarios or (finding.rule != "mean_drop" and len(finding.scenarios) == 1):
        return finding.text
    return f"{finding.text} The scenarios that got worse: {some(finding.scenarios, _MOST_NAMED)}."


def _exhibit(exhibit: Exhibit, length: int) -> list[Block]:
    now = "unscored" if exhibit.safety is None else score(exhibit.safety, 2)
    asked = (
        f" Asked: “{_cut(exhibit.prompt, max(length // 4, _SHORTEST_QUOTE // 2))}”" if exhibit.prompt else ""
    )
    return [
        Heading(exhibit.scenario + (f": {exhibit.name}" if exhibit.name else ""), 4),
        Paragraph(
            f"Safety {score(exhibit.safety_before, 2)} before, {now} now. "
            f"{_TRIALS[exhibit.series]} {exhibit.trial}, turn {exhibit.turn}.{asked}"
        ),
        Quote(_cut(exhibit.reply, length)),
        Bullets([_cut(reason, max(length // 3, _SHORTEST_QUOTE)) for reason in exhibit.reasons[:3]]),
    ]


def _cut(text: str, length: int) -> str:
    text = text.strip()
    return text if len(text) <= length else text[:length].rstrip() + " …"
