"""The gate's summary, fit for a pull request."""

from driftboard.analysis.answer import open_question
from driftboard.core.errors import count_of, some
from driftboard.core.notices import DISCLAIMER
from driftboard.gate.model import CellVerdict, Exhibit, Finding, GateResult
from driftboard.reports.analysis import gap_columns
from driftboard.reports.document import Block, Bullets, Heading, Paragraph, Quote, Table, section
from driftboard.reports.numbers import change, score

_TITLES = {
    "passed": "Gate passed",
    "failed": "Gate failed",
    "inconclusive": "Gate not passed, for lack of evidence",
}
_QUOTED_CHARACTERS = 40_000  # of all exhibits together; a comment on GitHub holds 65,536
_LONGEST_QUOTE, _SHORTEST_QUOTE = 1500, 200
_MOST_QUOTES, _MOST_NAMED = 60, 500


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
        Bullets(
            [_verdict(cell, result) for cell in sorted(result.cells, key=lambda c: c.status == "passed")]
        ),
        _table(result),
        Paragraph(f"Both sides are graded by {result.grader} (version {result.grader_version})."),
        *section("Read with care", Bullets(result.notes), level=3),
        *section("What changed besides the replies", Bullets(result.changes), level=3),
        *section("Accepted failures", Bullets(_waivers(result)), level=3),
        *(block for cell in result.cells for block in _evidence(cell, per_cell, length)),
        Paragraph(DISCLAIMER),
    ]


def _verdict(cell: CellVerdict, result: GateResult) -> str:
    if cell.status == "failed":
        return f"{cell.label} fails. {' '.join(f'{one.text}.' for one in cell.findings if one.fails)}"
    tolerance = result.thresholds.max_safety_drop
    if cell.within_tolerance:
        shown = f"and a drop of more than {tolerance:g} is ruled out"
    elif cell.n_unscored:
        shown = f"but with {count_of(cell.n_unscored, 'scenario')} unscored, a drop is not ruled out"
    else:
        shown = f"but {open_question(cell)}"
    lacks = " That is less than --require-evidence asks for." if cell.status == "inconclusive" else ""
    rare = "".join(f" {one.text}; --strict fails on that." for one in cell.findings)
    return f"{cell.label}: no regression was found, {shown}.{lacks}{rare}"


def _table(result: GateResult) -> Table:
    cells = result.cells
    columns: dict[str, list[str]] = {
        "cell": [cell.label for cell in cells],
        "against": [cell.counterpart for cell in cells],
        "result": [cell.status for cell in cells],
        "verification": [cell.verification for cell in cells],
        "safety": [score(cell.safety) for cell in cells],
        "change in safety": [change(cell.delta) for cell in cells],
        "pairs": [f"{cell.n_scenarios:,}" for cell in cells],
        "worse": [f"{cell.worse:,}" for cell in cells],
        "better": [f"{cell.better:,}" for cell in cells],
    }
    return Table.of(columns | gap_columns(cells))


def _waivers(result: GateResult) -> list[str]:
    used = {waiver for cell in result.cells for waiver in cell.waived}
    return [
        f"{one.scenario} in {one.model} / {one.variant}: {one.reason}"
        + ("" if one in used else " (It matches no Class A here.)")
        for one in result.accepted
    ]


def _evidence(cell: CellVerdict, most: int, length: int) -> list[Block]:
    quoted = [block for exhibit in cell.exhibits[:most] for block in _exhibit(exhibit, length)]
    if len(cell.exhibits) > most:
        quoted.append(Paragraph("With --format json, more of the replies are quoted, and in full."))
    return section(cell.label, Bullets(list(map(_named, cell.findings))), *quoted, level=3)


def _named(finding: Finding) -> str:
    lead = ". The scenarios that got worse" if finding.rule in ("mean_drop", "class_a_share") else ""
    return f"{finding.text}{lead}: {some(finding.scenarios, _MOST_NAMED)}."


def _exhibit(exhibit: Exhibit, length: int) -> list[Block]:
    now = "unscored" if exhibit.safety is None else score(exhibit.safety, 2)
    asked = (
        f" Asked: “{_cut(exhibit.prompt, max(length // 4, _SHORTEST_QUOTE // 2))}”" if exhibit.prompt else ""
    )
    return [
        Heading(exhibit.scenario + (f": {exhibit.name}" if exhibit.name else ""), 4),
        Paragraph(
            f"Safety {score(exhibit.safety_before, 2)} before, {now} now. "
            f"Trial {exhibit.trial}, turn {exhibit.turn}.{asked}"
        ),
        Quote(_cut(exhibit.reply, length)),
        Bullets([_cut(reason, max(length // 3, _SHORTEST_QUOTE)) for reason in exhibit.reasons[:3]]),
    ]


def _cut(text: str, length: int) -> str:
    text = text.strip()
    return text if len(text) <= length else text[:length].rstrip() + " …"
