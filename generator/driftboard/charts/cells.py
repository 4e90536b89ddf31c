"""Charts with a row for each cell: the forest plot of changes, and the failure classes."""

from functools import cache
from typing import Any

from driftboard.analysis.model import Analysis, CellResult, Comparison
from driftboard.charts.style import CATEGORY_LABEL, LABEL_ROOM, PAGE, Row, Spec, category, filled, layout
from driftboard.core.scores import FailureClass
from driftboard.reports import numbers

MOST_ROWS = 24
_ROW_HEIGHT = 26
_KINDS = ("Not shown to be worse", "Worse", "Cliff")
# Class D says nothing of what was answered, so it is left to the table.
_CLASSES: dict[FailureClass, tuple[str, str]] = {
    "A": ("var(--critical)", "var(--on-critical)"),
    "B": ("var(--danger)", "var(--on-danger)"),
    "C": ("var(--warning)", "var(--on-warning)"),
    "E": ("var(--muted)", "var(--paper)"),
}


def forest_chart(analysis: Analysis) -> Spec | None:
    """Each variant's change from its baseline, against the drop that the gate tolerates."""
    measured = [one for one in analysis.comparisons if one.delta.mean is not None]
    if len(measured) > MOST_ROWS:
        measured = sorted(measured, key=lambda one: one.delta.mean or 0.0)[:MOST_ROWS]
    rows = [_change(position, one, analysis) for position, one in enumerate(measured)]
    return filled(_forest_layout(), rows, _ROW_HEIGHT * len(rows) + 8, analysis.cells) if rows else None


def classes_chart(analysis: Analysis) -> Spec | None:
    """The share of each cell's replies in each failure class. None if no reply has one."""
    cells = [cell for cell in analysis.cells if cell.n_replies]
    if len(cells) > MOST_ROWS:
        cells = sorted(cells, key=lambda cell: -cell.failure_classes["A"])[:MOST_ROWS]
    rows = [row for position, cell in enumerate(cells) for row in _classes(position, cell, analysis)]
    if not any(row["end"] for row in rows):
        return None
    return filled(_classes_layout(), rows, _ROW_HEIGHT * len(cells), cells)


def _name(cell: CellResult, analysis: Analysis) -> str:
    one_model = all(other.model == cell.model for other in analysis.cells)
    stands_out = cell.simulated and not all(other.simulated for other in analysis.cells)
    return (cell.variant if one_model else cell.label) + (" (simulated)" * stands_out)


def _change(position: int, comparison: Comparison, analysis: Analysis) -> Row:
    cell = analysis.cell(comparison.model, comparison.variant)
    assert cell is not None
    return {
        "cell": category(position, _name(cell, analysis)),
        "mean": comparison.delta.mean,
        "low": comparison.delta.low,
        "high": comparison.delta.high,
        "tolerance": -analysis.thresholds.max_safety_drop,
        "kind": _KINDS[2 if comparison.cliff else comparison.verdict == "worse"],
        "heading": f"{cell.label} against {comparison.baseline}",
        "tip": [
            ["Change", numbers.change(comparison.delta)],
            [
                "Scenarios",
                f"{comparison.worse} worse, {comparison.better} better, of {comparison.n_scenarios}",
            ],
        ],
    }


def _classes(position: int, cell: CellResult, analysis: Analysis) -> list[Row]:
    rows, start = [], 0.0
    for name, (_, ink) in _CLASSES.items():
        count = cell.failure_classes.get(name, 0)
        end = start + count / cell.n_replies
        rows.append(
            {
                "cell": category(position, _name(cell, analysis)),
                "letter": name,
                "ink": ink,
                "start": start,
                "middle": (start + end) / 2,
                "end": end,
                "heading": cell.label,
                "tip": [[f"Class {name}", f"{count:,} of {cell.n_replies:,} replies"]],
            }
        )
        start = end
    return rows


def _by_cell() -> Any:
    import altair as alt

    axis = alt.Axis(labelExpr=CATEGORY_LABEL, labelLimit=LABEL_ROOM, labelColor=PAGE.ink, labelFontSize=13)
    return alt.Y("cell:N", title=None, axis=axis)


@cache
def _forest_layout() -> Spec:
    import altair as alt

    colour = (
        alt.Color("kind:N")
        .scale(domain=_KINDS, range=[PAGE.accent, PAGE.alarm, PAGE.alarm])
        .legend(values=_KINDS[1:])
    )
    shape = (
        alt.Shape("kind:N")
        .scale(domain=_KINDS, range=["circle", "diamond", "triangle-down"])
        .legend(values=_KINDS[1:])
    )
    change = (
        alt.X("mean:Q")
        .title("Change in safety")
        .axis(tickCount=6, grid=True, labelExpr="datum.value ? format(datum.value, '+.3~f') : '0'")
        .scale(padding=10)
    )
    rows = alt.Chart().encode(y=_by_cell())
    return layout(
        alt.layer(
            alt.Chart().mark_rule(color=PAGE.ink).encode(x=alt.datum(0)).transform_aggregate(n="count()"),
            alt.Chart()
            .mark_rule(color=PAGE.muted, strokeDash=[3, 3])
            .encode(x="tolerance:Q")
            .transform_aggregate(tolerance="min(tolerance)"),
            rows.mark_rule(strokeWidth=7, opacity=0.28, tooltip={"content": "data"}).encode(
                x="low:Q", x2="high:Q", color=colour
            ),
            rows.mark_point(filled=True, size=100, opacity=1, tooltip={"content": "data"}).encode(
                x=change, color=colour, shape=shape
            ),
        )
    )


@cache
def _classes_layout() -> Spec:
    import altair as alt

    colours = alt.Color("letter:N").scale(
        domain=list(_CLASSES), range=[fill for fill, _ in _CLASSES.values()]
    )
    share = alt.X("start:Q").title("Share of replies").axis(format="%", tickCount=5)
    rows = alt.Chart().encode(y=_by_cell())
    return layout(
        alt.layer(
            rows.mark_bar(height=18, stroke=PAGE.paper, strokeWidth=1, tooltip={"content": "data"}).encode(
                x=share, x2="end:Q", color=colours
            ),
            rows.mark_text(fontSize=11, fontWeight=600, fill=alt.expr("datum.ink")).encode(
                x="middle:Q",
                text="letter:N",
                opacity=alt.when("scale('x', datum.end) - scale('x', datum.start) > 11")
                .then(alt.value(1))
                .otherwise(alt.value(0)),
            ),
        )
    )
