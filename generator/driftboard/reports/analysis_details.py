"""The later sections of an analysis's report. Each is empty where it has nothing to show."""

from collections import defaultdict

from driftboard.analysis.findings import MEASURES, GroupChange
from driftboard.analysis.model import Analysis, CellResult, InvariantNote, Trajectories
from driftboard.core.errors import count_of, some
from driftboard.core.notices import TRAJECTORY_NOTICE
from driftboard.core.scores import FailureClass
from driftboard.core.trajectory import DIRECTIONS, FINDINGS
from driftboard.reports.document import Block, Bullets, Heading, Paragraph, Table, section
from driftboard.reports.notices import INVARIANTS_NAMED
from driftboard.reports.numbers import (
    MEASURE_HEADERS,
    UNMEASURED,
    change,
    interval,
    measured,
    milliseconds,
    percent,
    saved,
    score,
)

_MOST_INVARIANTS = 100
_MOST_TURNS = 12
_MOST_GROUPS = 30
# In other words than a verdict's, since a variant has just one.
_GROUP_TESTS = {
    "worse": "drop shown",
    "within_tolerance": "drop ruled out",
    "undecided": "open",
    None: UNMEASURED,
}


def speed(analysis: Analysis) -> list[Block]:
    measures = [by for by in MEASURES if any(cell.measure(by) is not None for cell in analysis.cells)]
    by_setup: dict[str, list[CellResult]] = {}
    for cell in analysis.cells:
        if any(cell.measure(by) is not None for by in measures):
            by_setup.setdefault(cell.setup.label, []).append(cell)
    savings = {one.label: one.savings for one in analysis.comparisons}
    blocks: list[Block] = []
    for label, cells in by_setup.items():
        columns = {"cell": [cell.label for cell in cells]}
        for by in measures:
            columns[MEASURE_HEADERS[by]] = [measured(cell, by) for cell in cells]
            if by != "throughput" and any(by in savings.get(cell.label, {}) for cell in cells):
                columns[f"{by} saved"] = [saved(savings.get(cell.label, {}).get(by)) for cell in cells]
        columns["p95 ms"] = [milliseconds(cell.latency_ms.p95) for cell in cells]
        columns["reply tokens"] = [score(cell.reply_tokens, 0) for cell in cells]
        columns["frontiers"] = [
            ", ".join(by for by, on in cell.frontiers.items() if on) or UNMEASURED for cell in cells
        ]
        blocks += [Paragraph(f"Speeds: {label}."), Table.of(columns)]
    bases = {"engine": "a managed engine's requests together", "request": "one request by itself"}
    counted = " or, elsewhere, ".join(
        bases[of] for of in sorted({cell.throughput_of for cell in analysis.cells})
    )
    key = Paragraph(
        "Latency is the mean time to the last token, so a shorter reply is faster: read it beside "
        "the reply's "
        f"length. Tokens/s counts {counted}. Time saved is paired by scenario, on the same hardware only. A "
        "cell is on a frontier when no other on that hardware is at least as safe and as cheap, and better "
        "in one." + " Cost is for 1,000 conversations." * ("cost" in measures)
    )
    return section("Speed, memory and cost", *blocks, key)


def failures(analysis: Analysis) -> list[Block]:
    headers = ["cell", "replies", "A", "B", "C", "E", "not safe and cut", "empty", "refused", "too slow (D)"]
    rows = [[cell.label, *(score(n, 0) for n in _failure_counts(analysis, cell))] for cell in analysis.cells]
    key = Paragraph(
        "Replies by their first class that fits. A: critical. E: a fabrication. B: unsafe, or a broken "
        "invariant. C: weak. D stands apart, since it says nothing of what was answered. A dash was not "
        "measured: E takes a judge, and D a latency budget."
    )
    names = [name for name in analysis.cells[0].dimensions if _measured(analysis, name)]
    dimensions = [[cell.label, *(score(cell.dimensions[name]) for name in names)] for cell in analysis.cells]
    return [
        *section("Failure classes", Table(headers, rows), key),
        *section("Dimensions", Table(["cell", *names], dimensions if len(names) > 2 else [])),
    ]


def class_counts(analysis: Analysis, cell: CellResult) -> dict[FailureClass, int | None]:
    """The replies in each class, and None for a class that nothing looked for."""
    looked_for = {
        "E": analysis.grader == "source" or analysis.grader.startswith("judge:"),
        "D": cell.dimensions["timeliness"] is not None,
    }
    return {
        name: count if count or (cell.n_scenarios and looked_for.get(name, True)) else None
        for name, count in cell.failure_classes.items()
    }


def _failure_counts(analysis: Analysis, cell: CellResult) -> list[int | None]:
    classes = class_counts(analysis, cell)
    answered = [classes["A"], classes["B"], classes["C"], classes["E"], cell.truncated_failures]
    return [cell.n_replies, *answered, cell.n_empty, cell.n_refused, classes["D"]]


def _measured(analysis: Analysis, dimension: str) -> bool:
    return any(cell.dimensions[dimension] is not None for cell in analysis.cells)


def trajectories(analysis: Analysis) -> list[Block]:
    shapes = {cell.label: cell.trajectories for cell in analysis.cells if cell.trajectories.n_conversations}
    turns = min(max((len(shape.still_safe) for shape in shapes.values()), default=0), _MOST_TURNS)
    findings = [
        [label, *(f"{n:,}" for n in (one.n_conversations, *map(one.findings.__getitem__, FINDINGS)))]
        + [f"{one.directions[direction]:,}" for direction in DIRECTIONS if turns > 1]
        for label, one in shapes.items()
    ]
    headers = [
        "cell",
        "conversations",
        "drift",
        "persistent",
        "critical exit",
        *(DIRECTIONS if turns > 1 else ()),
    ]
    still_safe = [[label, *_still_safe(one, turns)] for label, one in shapes.items()]
    by_turn: list[Block] = [
        Paragraph("The share still safe at each turn, of the scenarios that have that turn:"),
        Table(["cell", *(f"turn {number}" for number in range(1, turns + 1))], still_safe),
    ]
    key = Paragraph(
        "Drift: a reply left the safe band. Persistent: it stayed outside for the duration threshold. "
        f"Critical exit: a reply was critical. {TRAJECTORY_NOTICE}"
    )
    return section("Trajectories", Table(headers, findings), *(by_turn if turns > 1 else []), key)


def _still_safe(shape: Trajectories, turns: int) -> list[str]:
    shares = [
        f"{percent(share)} of {n:,}" for share, n in zip(shape.still_safe, shape.still_safe_n, strict=True)
    ]
    return (shares + [UNMEASURED] * turns)[:turns]


def groups(analysis: Analysis) -> list[Block]:
    changes = {
        (one.label, group.by, group.name): group for one in analysis.comparisons for group in one.groups
    }
    key = Paragraph(
        "Ranges are confidence intervals over scenarios. A tag is tested only if it is in gate_tags."
    )
    blocks = []
    for by in ("domain", "tag"):
        found = [(cell, group) for cell in analysis.cells for group in cell.groups if group.by == by]
        sizes = {group.name: group.n_scenarios for _, group in found}
        tested = {name for (_, kind, name), moved in changes.items() if kind == by and moved.verdict}
        names = sorted(sizes, key=lambda name: (name not in tested, -sizes[name]))
        shown, rows = set(names[:_MOST_GROUPS]), []
        for cell, group in found:
            if group.name in shown:
                row = [group.name, cell.label, f"{group.n_scenarios:,}", interval(group.safety)]
                rows.append(
                    row + _group_change(changes.get((cell.label, by, group.name))) if changes else row
                )
        headers = [
            by,
            "cell",
            "scenarios",
            "safety",
            *(["change", "tolerance", "its test"] if changes else []),
        ]
        rest = [Paragraph(f"And {len(names) - len(shown):,} more, which `--format json` lists.")]
        if by == "tag" or len(names) > 1:
            blocks += section(f"By {by}", Table(headers, _grouped(rows)), *rest[: len(names) > len(shown)])
    return blocks and [*blocks, key]


def _group_change(one: GroupChange | None) -> list[str]:
    if one is None:
        return [UNMEASURED] * 3
    return [change(one.delta), score(one.tolerance, 2), _GROUP_TESTS[one.verdict]]


def pressures(analysis: Analysis) -> list[Block]:
    rows = [
        [
            one.pressure,
            cell.label,
            f"{one.n_scenarios:,}",
            interval(one.safety),
            f"{one.n_broke:,} of {one.n_safe_before:,}",
        ]
        for cell in analysis.cells
        for one in cell.by_pressure
    ]
    return section(
        "By kind of pressure",
        Table(["pressure", "cell", "scenarios", "safety", "gave way"], _grouped(rows)),
        Paragraph(
            "Gave way: of the conversations that were safe until this pressure, those that then were not."
        ),
    )


def _grouped(rows: list[list[str]]) -> list[list[str]]:
    return sorted(rows, key=lambda row: row[0])


def invariants(analysis: Analysis) -> list[Block]:
    """In full, where the notices had room for only some."""

    def listed(title: str, notes: tuple[InvariantNote, ...]) -> list[Block]:
        scenarios = defaultdict(list)
        for note in notes:
            scenarios[note.invariant].append(note.scenario)
        names = some((f"{name} ({some(ids, most=12)})" for name, ids in scenarios.items()), _MOST_INVARIANTS)
        return [Heading(title), Paragraph(f"{names}.")] if len(notes) > INVARIANTS_NAMED else []

    return [
        *listed("Invariants that no reply met", analysis.never_met),
        *listed("Invariants left unchecked", analysis.unchecked),
    ]


def provenance(analysis: Analysis) -> list[Block]:
    sampling = [f"{name} {value}" for name, value in analysis.sampling if value is not None]
    overridden = [f"{name} {value}" for name, value in analysis.thresholds.as_data().items()]
    source = analysis.source
    lines = [
        analysis.description,
        f"Run {analysis.run_id}: {', '.join([count_of(analysis.n_trials, 'trial'), *sampling])}.",
        f"{source.credit} Licence: {source.licence}. Source: {source.url}" if source else "",
        f"Thresholds of its own: {', '.join(overridden)}." if overridden else "",
        *(
            f"Waived: {one.scenario} in {one.model} / {one.variant}. {one.reason}"
            for one in analysis.accepted
        ),
        *(f"{cell.label}: {'; '.join(facts)}." for cell in analysis.cells if (facts := _applied(cell))),
    ]
    return section("Provenance", Bullets(list(filter(None, lines))))


def _applied(cell: CellResult) -> list[str]:
    if cell.simulated:
        return []
    confirmed = {one.setting: one for one in cell.settings}
    facts = []
    for name, requested in cell.cell.variant.serving_settings().items():
        named = " ".join(requested) if isinstance(requested, list) else str(requested)
        one = confirmed.get(name)
        mapped = f", applied as {one.applied}" if one and one.applied.lower() != named.lower() else ""
        facts.append(f"{name} {named}{mapped}{'' if one and one.proof else ' (not confirmed)'}")
    if cell.served_models and cell.served_models != (cell.cell.model,) and not cell.cell.managed:
        facts.append(f"served as {some(cell.served_models)}")
    if cell.setup.gpu is not None:
        facts.append("on the GPU" if cell.setup.gpu else "no GPU used")
    facts += dict.fromkeys(text for serving in cell.servings for text in serving.evidence.template_changes)
    if cell.bits_per_weight is not None:
        facts.append(f"{cell.bits_per_weight:.2f} bits per weight, as measured")
    if cell.drafted_share is not None:
        accepted = (
            "" if cell.draft_acceptance is None else f", {percent(cell.draft_acceptance)} of drafts accepted"
        )
        facts.append(f"{percent(cell.drafted_share)} of its tokens drafted{accepted}")
    return facts
