"""The main chart: each variant's change in safety against what it saves, both from its baseline."""

from dataclasses import dataclass

from markupsafe import Markup

from driftboard.analysis.model import Analysis, Comparison, Interval, Measure
from driftboard.charts.labels import LABEL_HEIGHT, Box, place_labels
from driftboard.charts.svg import (
    INK,
    MUTED,
    PAPER,
    Axis,
    Chart,
    Frame,
    across,
    at,
    columns,
    element,
    marker,
    printable,
)
from driftboard.reports import numbers, wording

_HEIGHT = 260
_MOST_NAMED, _LONGEST_NAME = 12, 26  # past either, points are numbered and a key names them
_ALARM, _GOOD = "var(--alarm)", "var(--good)"
_STYLES = {
    "baseline": (marker("square", INK), INK),
    "within_tolerance": (marker("circle", _GOOD), _GOOD),
    "undecided": (marker("diamond", MUTED, hollow=True), MUTED),
    "worse": (marker("down", _ALARM), _ALARM),
}
_SAVED = {
    "latency": "Latency saved",
    "throughput": "Time saved on each token",
    "memory": "Memory saved",
    "cost": "Cost saved",
}


@dataclass(frozen=True)
class _Point:
    name: str
    kind: str
    saving: float
    change: Interval
    facts: list[str]
    recommended: bool = False


def measure_of(analysis: Analysis) -> Measure:
    """What its recommendations go by."""
    return analysis.recommended[0].by if analysis.recommended else "latency"


def drawable(comparison: Comparison, by: Measure) -> bool:
    return comparison.delta.mean is not None and comparison.savings.get(by, Interval()).mean is not None


def tradeoff_chart(analysis: Analysis, by: Measure) -> Chart:
    points, tolerance = _points(analysis, by), analysis.thresholds.max_safety_drop
    few = len(points) <= _MOST_NAMED
    ends = [end for one in points for end in (one.change.low, one.change.high) if few and end is not None]
    simulated = " (simulated)" * any(cell.simulated for cell in analysis.cells)
    x = Axis.spanning(f"{_SAVED[by]}{simulated} →", [0.1, *(one.saving for one in points)], _percent, 0.1)
    changes = [-tolerance, 0.02, *ends, *(one.change.mean or 0.0 for one in points)]
    y = Axis.spanning("↑ Change in safety", changes, _signed, 0.14)

    texts, height = [one.name for one in points], max(_HEIGHT, 9 * len(points))
    named = few and max(map(columns, texts)) <= _LONGEST_NAME
    if not (boxes := _boxes(Frame(x, y, height), points, texts) if named else None):
        named, texts = False, [texts[0], *map(str, range(1, len(points)))]
        while not (boxes := _boxes(Frame(x, y, height), points, texts)):
            height += height // 3
    frame = Frame(x, y, height)
    svg = frame.drawn(
        f"Change in safety against {_SAVED[by].lower()}",
        _guides(frame, tolerance),
        element("g", *(_lines(frame, *one, whisker=few) for one in zip(points, boxes, strict=True))),
        *(_point(frame, *one) for one in zip(points, boxes, texts, strict=True)),
    )
    kinds = {"baseline": "baseline"} | {str(verdict): word for verdict, word in wording.VERDICTS.items()}
    legend = [(_STYLES[kind][0], word.capitalize()) for kind, word in kinds.items()]
    legend += [(_ring(), "To ship")] * any(one.recommended for one in points)
    return Chart(svg, height, legend, () if named else [one.name for one in points[1:]], bool(ends))


def _points(analysis: Analysis, by: Measure) -> list[_Point]:
    """The baseline, and then the variants from the least saving to the most."""
    models = {one.model for one in analysis.comparisons} or {cell.model for cell in analysis.cells}
    baselines = [cell for cell in analysis.cells if cell.cell.is_baseline and cell.model in models]
    chosen = {(one.model, one.variant) for one in analysis.recommended if one.why == "best"}
    facts = [f"{printable(cell.label)}: safety {numbers.score(cell.safety.mean)}" for cell in baselines[:6]]
    points = []
    for one in analysis.comparisons:
        if drawable(one, by):
            saving, recommended = one.savings[by].mean or 0.0, (one.model, one.variant) in chosen
            about = [
                wording.VERDICTS[one.verdict].capitalize() + ": the variant to ship" * recommended,
                f"{wording.saving(saving, by)} than {printable(one.baseline)}",
                f"Change in safety {numbers.change(one.delta)}",
            ]
            name = printable(one.label if len(baselines) > 1 else one.variant)
            points.append(_Point(name, one.verdict, saving, one.delta, about, recommended))
    origin = _Point(
        "baselines" if len(baselines) > 1 else "baseline", "baseline", 0.0, Interval(mean=0), facts
    )
    return [origin, *sorted(points, key=lambda one: one.saving)]


def _boxes(frame: Frame, points: list[_Point], texts: list[str]) -> list[Box] | None:
    widths = [max(LABEL_HEIGHT + 2, 7.3 * columns(text) + 10) for text in texts]
    places = [frame.place(one.saving, one.change.mean or 0.0) for one in points]
    return place_labels([(*place, width) for place, width in zip(places, widths, strict=True)], frame.height)


def _guides(frame: Frame, tolerance: float) -> Markup:
    edge, zero = frame.down(-tolerance), across(frame.x.share(0))
    return element(
        "g",
        element("rect", y=edge, width="100%", height=frame.height - edge, fill=_ALARM, opacity="0.07"),
        frame.level(0, MUTED),
        element("line", x1=zero, x2=zero, y2=frame.height, stroke=MUTED),
        frame.level(-tolerance, _ALARM, "4 3"),
        element(
            "text", f"╌ tolerance, {_signed(-tolerance)}", x="100%", y=-16, text_anchor="end", fill=_ALARM
        ),
    )


def _lines(frame: Frame, point: _Point, box: Box, *, whisker: bool) -> Markup:
    """The interval, and the line to the label. They lie under all labels."""
    y, colour, change = frame.down(point.change.mean or 0.0), _STYLES[point.kind][1], point.change
    lines = [element("line", x2=box.dx, y2=box.y - y, stroke=colour)]
    if whisker and change.low is not None and change.high is not None:
        ends = {"y1": frame.down(change.low) - y, "y2": frame.down(change.high) - y}
        lines.append(element("line", **ends, stroke=colour, stroke_width=5, opacity="0.22"))
    return at(box.x, y, *lines)


def _point(frame: Frame, point: _Point, box: Box, text: str) -> Markup:
    y, (shape, colour) = frame.down(point.change.mean or 0.0), _STYLES[point.kind]
    left, middle = box.dx - box.width / 2, box.y - y
    label = [
        element("rect", class_="target", x=left, y=middle - 12, width=box.width, height=24, fill="none"),
        element(
            "rect", x=left + 1, y=middle - 10, width=box.width - 2, height=20, rx=5, fill=PAPER, stroke=colour
        ),
        element(
            "text", text, x=box.dx, y=middle + 4, text_anchor="middle", fill=INK, font_family="monospace"
        ),
    ]
    inside = at(box.x, y, *[_ring()] * point.recommended, shape, *label)
    said = "\n".join([point.name, *point.facts])
    return element("g", inside, class_="point", tabindex=0, role="img", aria_label=said)


def _ring() -> Markup:
    return element("circle", r=9, fill="none", stroke=_GOOD, stroke_width=2)


def _percent(share: float) -> str:
    return f"{share:z.0%}".replace("-", "−")


def _signed(change: float) -> str:
    return f"{change:+.3g}".replace("-", "−") if round(change, 9) else "0"
