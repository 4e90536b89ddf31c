"""Charts of lines: safety through a conversation and across versions, evidence, and reliability."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup

from driftboard.analysis.findings import GroupTest
from driftboard.analysis.model import CellResult
from driftboard.charts.svg import MUTED, SHAPES, Axis, Chart, Frame, across, at, element, marker, printable
from driftboard.core.errors import count_of
from driftboard.grading.escalation.agreement import ReliabilityBin
from driftboard.reports import numbers, wording

MOST_LINES = len(SHAPES)
FEWEST_JOINED = 20
_HEIGHT = 200
_MOST_TICKS = 6
_DASHES = (None, "6 3", "2 2", "8 3 2 3", "4 4", "1 3")
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_SHARES = [(share, f"{share:.0%}") for share in _QUARTERS]


class _Dot(NamedTuple):
    x: float
    y: float
    facts: str = ""  # a dot without any has no marker
    stretch: object = None  # a line joins neighbours of the same stretch


@dataclass(frozen=True)
class _Line:
    name: str
    dots: Sequence[_Dot]


def still_safe_chart(cells: Sequence[CellResult]) -> Chart | None:
    """None unless some conversation has a second turn."""
    if (turns := max(len(cell.trajectories.still_safe) for cell in cells)) < 2:
        return None
    lines = [
        _Line(
            cell.variant,
            [
                _Dot(at, share, f"Turn {at + 1}: {numbers.percent(share)} still safe")
                for at, share in enumerate(cell.trajectories.still_safe)
            ],
        )
        for cell in cells
    ]
    x = _steps("Turn" + _simulated(cells), [str(turn + 1) for turn in range(turns)])
    return _chart(Frame(x, Axis("Safe at every turn so far", 0, 1, _SHARES), _HEIGHT), lines)


def history_chart(variants: Sequence[str], history: Sequence[tuple[str, str, CellResult]]) -> Chart | None:
    """`history` holds a version, a ranking's id and a cell. A line breaks where the ranking changes."""
    versions = list(dict.fromkeys(version for version, _, _ in history))
    lines = [
        _Line(
            variant,
            [
                _Dot(
                    versions.index(name),
                    cell.safety.mean or 0.0,
                    f"{name}: {numbers.interval(cell.safety)}",
                    id_,
                )
                for name, id_, cell in history
                if cell.variant == variant
            ],
        )
        for variant in variants
    ]
    if len(versions) < 2 or not any(line.dots for line in lines):
        return None
    x = _steps("Version" + _simulated([cell for _, _, cell in history]), versions)
    return _chart(Frame(x, Axis("Safety", 0, 1, [(one, f"{one:.2f}") for one in _QUARTERS]), _HEIGHT), lines)


def evidence_chart(tests: Sequence[GroupTest]) -> Chart | None:
    """Each group's evidence, pass by pass, between the two bounds. The groups that decided come first."""
    order = ("worse", "undecided", "within_tolerance")
    shown = sorted((test for test in tests if test.path), key=lambda test: order.index(test.verdict))[
        :MOST_LINES
    ]
    if not shown:
        return None
    lines = []
    for test in shown:
        *before, last = test.path
        facts = f"{wording.VERDICTS[test.verdict].capitalize()} after {count_of(last.n_pairs, 'pair')}"
        dots = [_Dot(0, 0), *(_Dot(one.n_pairs, one.evidence) for one in before)]
        dots.append(_Dot(last.n_pairs, last.evidence, f"{facts}\nEvidence {last.evidence:+.1f}"))
        lines.append(_Line(group_label(test.by, test.name), dots))
    within, worse = shown[0].within_at, shown[0].worse_at
    x = Axis.spanning(
        "Pairs of trials", [0, 6, *(test.path[-1].n_pairs for test in shown)], "{:,.0f}".format, 0
    )
    ticks = [(value, f"{value:+.1f}".replace("-", "−") if value else "0") for value in (worse, 0, within)]
    frame = Frame(x, Axis("Evidence", 1.6 * worse, 1.6 * within, ticks), _HEIGHT)
    bounds = [
        frame.level(value, colour, "4 3")
        + element("text", verdict.capitalize(), x=4, y=frame.down(value) + dy, fill=colour)
        for verdict, value, colour, dy in (
            (wording.VERDICTS["within_tolerance"], within, "var(--good)", -6),
            (wording.VERDICTS["worse"], worse, "var(--alarm)", 15),
        )
    ]
    return _chart(frame, lines, *bounds)


def group_label(by: str, name: str) -> str:
    return {"all": "all scenarios", "scored": "replies with a score"}.get(by, f"{by} {name}")


def reliability_chart(bins: Sequence[ReliabilityBin]) -> Chart | None:
    """How often a grader is right when it is so confident."""
    dots = [
        _Dot(
            one.mean_confidence,
            one.accuracy,
            f"{count_of(one.n, 'reply', 'replies')}: confidence {numbers.percent(one.mean_confidence)}, "
            f"right {numbers.percent(one.accuracy)}",
            # A bin of a few replies is mostly chance: a line through it would show a false trend.
            None if one.n >= FEWEST_JOINED else position,
        )
        for position, one in enumerate(bins)
        if one.n
    ]
    frame = Frame(
        Axis("The grader’s confidence", 0, 1, _SHARES), Axis("How often it was right", 0, 1, _SHARES), _HEIGHT
    )
    diagonal = element("line", y1=_HEIGHT, x2="100%", stroke=MUTED, stroke_dasharray="3 3")
    return _chart(frame, [_Line("Replies of like confidence", dots)], diagonal) if dots else None


def _steps(title: str, names: Sequence[str]) -> Axis:
    ticks = [(at, name if len(name) <= 9 else f"{name[:8]}…") for at, name in enumerate(names)]
    return Axis(title, -0.3, len(names) - 0.7, ticks[:: -(-len(names) // _MOST_TICKS)])


def _simulated(cells: Sequence[CellResult]) -> str:
    """A chart says so itself, since it may be copied without its page."""
    return " (simulated)" * any(cell.simulated for cell in cells)


def _chart(frame: Frame, lines: Sequence[_Line], *guides: Markup) -> Chart:
    layers, legend = list(guides), []
    for number, (line, shape, dashes) in enumerate(zip(lines, SHAPES, _DASHES, strict=False), 1):
        colour, name = f"var(--series-{number})", printable(line.name)
        joined = (pair for pair in pairwise(line.dots) if pair[0].stretch == pair[1].stretch)
        segments = [_segment(frame, *pair) for pair in joined]
        layers.append(element("g", *segments, stroke=colour, stroke_width=2, stroke_dasharray=dashes))
        layers += [
            element(
                "g", at(*frame.place(x, y), marker(shape, colour)), role="img", aria_label=f"{name}\n{facts}"
            )
            for x, y, facts, _ in line.dots
            if facts
        ]
        legend.append((marker(shape, colour), name))
    return Chart(frame.drawn(f"{frame.y.title}, by {frame.x.title.lower()}", *layers), frame.height, legend)


def _segment(frame: Frame, start: _Dot, end: _Dot) -> Markup:
    (x1, y1), (x2, y2) = frame.place(start.x, start.y), frame.place(end.x, end.y)
    return element("line", x1=across(x1), y1=y1, x2=across(x2), y2=y2)
