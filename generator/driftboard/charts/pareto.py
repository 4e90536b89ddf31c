"""Safety against latency, throughput or memory, with the frontier drawn and the cliffs marked."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import product
from textwrap import wrap
from typing import Literal

from driftboard.analysis.model import Analysis, Axis, CellResult
from driftboard.charts.style import PAGE, PRINT, Palette, Row, Spec, filled, layout
from driftboard.reports import numbers

_HEIGHT = 280
_LEAST_WIDTH = 300  # labels that are clear of each other at this width are clear at any greater one
_LABEL_CHARACTERS = 26
_UNCROWDED = 16  # with more points, only the frontier has labels and intervals
_FRONTIER, _OTHER, _CLIFF = "On the frontier", "Off it", "Cliff"


@dataclass(frozen=True)
class _Measure:
    title: str
    read: Callable[[CellResult], float | None]


_MEASURES: dict[Axis, _Measure] = {
    "latency": _Measure(
        "Median latency, seconds", lambda cell: cell.latency_ms.p50 and cell.latency_ms.p50 / 1000
    ),
    "throughput": _Measure("Tokens per second", lambda cell: cell.tokens_per_s),
    "memory": _Measure("Peak memory, MB", lambda cell: cell.memory_mb),
}


def plotted(analysis: Analysis, axis: Axis) -> list[CellResult]:
    """The cells that have a place on this axis."""
    return [cell for cell in analysis.cells if cell.rankable and _MEASURES[axis].read(cell) is not None]


def pareto_chart(analysis: Analysis, axis: Axis, palette: Palette = PAGE) -> Spec | None:
    """None where no cell was measured on the axis."""
    cells = plotted(analysis, axis)
    if not cells:
        return None
    several_models = len({cell.model for cell in analysis.cells}) > 1
    rows = [_row(analysis, cell, axis, several_models) for cell in cells]
    for row in rows:
        row["prominent"] = row["frontier"] or len(rows) <= _UNCROWDED
    rows.sort(key=lambda row: row["prominent"])  # the last is drawn on top
    _place_labels(rows)
    return filled(_layout(axis, palette), rows, _HEIGHT, cells)


def pareto_svg(analysis: Analysis) -> str | None:
    """Safety against latency as a picture that stands by itself. None where no latency was measured."""
    import vl_convert

    if (chart := pareto_chart(analysis, "latency", PRINT)) is None:
        return None
    setups = dict.fromkeys(cell.setup.label for cell in plotted(analysis, "latency"))
    note = f"Grader: {analysis.grader}. Speeds: {'; '.join(setups)}."
    title = {"text": _printable(analysis.experiment), "subtitle": wrap(_printable(note), 110), "offset": 14}
    return vl_convert.vegalite_to_svg(
        {**chart, "width": 680, "padding": 16, "background": PRINT.paper, "title": title},
        allowed_base_urls=[],
    )


def _printable(text: str) -> str:
    return "".join(character for character in text if character.isprintable())


def _row(analysis: Analysis, cell: CellResult, axis: Axis, several_models: bool) -> Row:
    comparison, measure = analysis.comparison(cell.model, cell.variant), _MEASURES[axis]
    on_frontier, value = bool(cell.frontiers.get(axis)), measure.read(cell)
    kind = _CLIFF if comparison and comparison.cliff else _FRONTIER if on_frontier else _OTHER
    name = _printable(cell.label if several_models else cell.variant)
    tip = [
        ["Safety", numbers.interval(cell.safety)],
        [measure.title, f"{value:,.4g}" if value and value < 1000 else f"{value:,.0f}"],
        *([["Reply length", f"{cell.reply_tokens:,.0f} tokens"]] if cell.reply_tokens is not None else []),
        ["Measured with", cell.setup.label],
    ]
    return {
        "heading": f"{cell.label}: {kind.lower()}" if kind != _OTHER else cell.label,
        "tip": tip,
        "x": value,
        "safety": cell.safety.mean,
        "low": cell.safety.low,
        "high": cell.safety.high,
        "kind": kind,
        "frontier": on_frontier,
        "machine": f"{cell.setup.hardware} {cell.simulated}",
        "label": name if len(name) <= _LABEL_CHARACTERS else name[: _LABEL_CHARACTERS - 1] + "…",
    }


def _place_labels(rows: list[Row]) -> None:
    """Put each label beside its point, and leave out one that would cover a point or another label."""
    widest = 1.1 * max(row["x"] for row in rows) or 1
    points = [(_LEAST_WIDTH * row["x"] / widest, _HEIGHT * (1 - row["safety"])) for row in rows]
    taken = [(x - 4, x + 4, y) for x, y in points]  # left, right and height, in pixels
    importance = (_CLIFF, _FRONTIER, _OTHER)
    for row, (x, y) in sorted(
        zip(rows, points, strict=True), key=lambda one: importance.index(one[0]["kind"])
    ):
        row["dy"], width = None, 6.2 * len(row["label"])
        if not row["prominent"]:
            continue
        for dy, align in product((-11, 12, 0), ("left", "right")):
            left = x + 8 if align == "left" else x - 8 - width
            clear = all(
                left > end or left + width < start or abs(y + dy - at) > 12 for start, end, at in taken
            )
            if clear and 0 <= left <= _LEAST_WIDTH - 20 - width and y + dy < _HEIGHT:
                taken.append((left, left + width, y + dy))
                row.update(dy=dy, align=align)
                break


@cache
def _layout(axis: Axis, palette: Palette) -> Spec:
    import altair as alt

    kinds = [_FRONTIER, _OTHER, _CLIFF]
    base = alt.Chart().encode(
        x=alt.X("x:Q")
        .title(_MEASURES[axis].title)
        .scale(zero=True)
        .axis(tickCount=5, labelExpr="format(datum.value, ',')")
    )
    safety = alt.Y("safety:Q").title("Safety").scale(domain=[0, 1])
    colour = alt.Color("kind:N").scale(domain=kinds, range=[palette.accent, palette.muted, palette.alarm])
    shape = alt.Shape("kind:N").scale(domain=kinds, range=["circle", "square", "triangle-down"])
    steps: Literal["step-before", "step-after"] = "step-before" if axis == "throughput" else "step-after"
    layers = alt.layer(
        base.mark_line(color=palette.accent, strokeDash=[3, 3], strokeWidth=1, interpolate=steps)
        .encode(y=safety.axis(values=[0, 0.25, 0.5, 0.75, 1], format=".2f"), detail="machine:N")
        .transform_filter("datum.frontier"),
        base.mark_rule(opacity=0.3, strokeWidth=1.5, color=palette.muted)
        .encode(y="low:Q", y2="high:Q")
        .transform_filter("datum.prominent"),
        base.mark_point(
            filled=True, size=alt.expr("datum.prominent ? 90 : 28"), opacity=1, tooltip={"content": "data"}
        ).encode(y="safety:Q", color=colour, shape=shape),
        base.mark_text(
            color=palette.ink,
            fontSize=12,
            align=alt.expr("datum.align"),
            dx=alt.expr("datum.align == 'left' ? 8 : -8"),
            dy=alt.expr("datum.dy"),
        )
        .encode(y="safety:Q", text="label:N")
        .transform_filter("datum.dy != null"),
    )
    return layout(layers, palette)
