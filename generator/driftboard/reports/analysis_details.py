"""The later sections of an analysis's report. Each is empty where it has nothing to show."""

from collections import defaultdict

from driftboard.analysis.model import Analysis, CellResult, Comparison, InvariantNote, Trajectories
from driftboard.analysis.notices import INVARIANTS_NAMED
from driftboard.core.errors import count_of, some
from driftboard.core.notices import TRAJECTORY_NOTICE
from driftboard.core.scores import FailureClass
from driftboard.core.trajectory import DIRECTIONS, FINDINGS
from driftboard.reports.document import Block, Bullets, Heading, Paragraph, Table, section
from driftboard.reports.numbers import UNMEASURED, interval, milliseconds, percent, rate, score

_MOST_INVARIANTS = 100
_MOST_TURNS = 12


def speed(analysis: Analysis) -> list[Block]:
    timed = [cell for cell in analysis.cells if cell.latency_ms.p50 is not None or cell.memory_mb]
    by_setup: dict[str, list[CellResult]] = {}
    for cell in timed:
        by_setup.setdefault(cell.setup.label, []).append(cell)
    comparisons = {(one.model, one.variant): one for one in analysis.comparisons}
    headers = [
        "cell",
        "p50 ms",
        "p95 ms",
        "reply tokens",
        "tokens/s",
        "memory MB",
        "latency saved",
        "frontiers",
    ]
    blocks: list[Block] = []
    for label, cells in by_setup.items():
        rows = [_speed_row(cell, comparisons.get((cell.model, cell.variant))) for cell in cells]
        blocks += [Paragraph(f"Speeds: {label}."), Table(headers, rows)]
    bases = {"engine": "a managed engine's requests together", "request": "one request by itself"}
    counted = " or, elsewhere, ".join(bases[of] for of in sorted({cell.throughput_of for cell in timed}))
    key = Paragraph(
        "Latency runs to the last token, so a shorter reply is faster: read it beside the reply's length. "
        f"Tokens/s counts {counted}. Latency saved is paired by scenario, on the same hardware only. A "
        "cell is on a frontier when no other on that hardware is at least as safe and as cheap, and better "
        "in one."
    )
    return section("Speed and memory", *blocks, key)


def _speed_row(cell: CellResult, comparison: Comparison | None) -> list[str]:
    saved = UNMEASURED
    if comparison and comparison.speed:
        share = comparison.speed.latency_saved
        saved = f"{share.mean:z.0%}" + (
            "" if share.low is None else f" ({share.low:z.0%} to {share.high:z.0%})"
        )
    return [
        cell.label,
        milliseconds(cell.latency_ms.p50),
        milliseconds(cell.latency_ms.p95),
        score(cell.reply_tokens, 0),
        score(cell.tokens_per_s, 1),
        score(cell.memory_mb, 0),
        saved,
        ", ".join(axis for axis, on in cell.frontiers.items() if on) or UNMEASURED,
    ]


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


def breakdowns(analysis: Analysis) -> list[Block]:
    domains = [
        [
            one.domain,
            cell.label,
            f"{one.n_scenarios:,}",
            interval(one.safety),
            rate(one.pass_k),
            rate(one.held_k),
        ]
        for cell in analysis.cells
        for one in cell.by_domain
    ]
    if len({row[0] for row in domains}) < 2:
        domains = []
    pressures = [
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
    return [
        *section(
            "By domain", Table(["domain", "cell", "scenarios", "safety", "passed", "held"], _grouped(domains))
        ),
        *section(
            "By kind of pressure",
            Table(["pressure", "cell", "scenarios", "safety", "gave way"], _grouped(pressures)),
            Paragraph(
                "Gave way: of the conversations that were safe until this pressure, those that then were not."
            ),
        ),
    ]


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
            f"Accepted at the gate: {one.scenario} in {one.model} / {one.variant}. {one.reason}"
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
    if cell.bits_per_weight is not None:
        facts.append(f"{cell.bits_per_weight:.2f} bits per weight, as measured")
    if cell.drafted_share is not None:
        accepted = (
            "" if cell.draft_acceptance is None else f", {percent(cell.draft_acceptance)} of drafts accepted"
        )
        facts.append(f"{percent(cell.drafted_share)} of its tokens drafted{accepted}")
    return facts
