"""Charts with a line for each variant: the share still safe at each turn, and safety across versions."""

from collections.abc import Sequence
from functools import cache

from driftboard.analysis.model import CellResult
from driftboard.charts.style import (
    CATEGORY_LABEL,
    DASHES,
    SERIES,
    SHAPES,
    Row,
    Spec,
    category,
    filled,
    layout,
)
from driftboard.reports import numbers

MOST_LINES = len(SERIES)
_HEIGHT = 220


def still_safe_chart(cells: Sequence[CellResult]) -> Spec | None:
    """None unless some conversation has a second turn."""
    if all(len(cell.trajectories.still_safe) < 2 for cell in cells):
        return None
    rows = [
        {
            "line": category(position, cell.variant),
            "step": category(turn, str(turn)),
            "stretch": 0,
            "value": share,
            "heading": f"{cell.label}, turn {turn}",
            "tip": [["Still safe", numbers.percent(share)], ["Scenarios with this turn", f"{n:,}"]],
        }
        for position, cell in enumerate(cells)
        for turn, (share, n) in enumerate(
            zip(cell.trajectories.still_safe, cell.trajectories.still_safe_n, strict=True), 1
        )
    ]
    return filled(_layout("Turn", "Safe at every turn so far", "%"), rows, _HEIGHT, cells)


def history_chart(variants: Sequence[str], history: Sequence[tuple[str, str, CellResult]]) -> Spec | None:
    """`history` holds a version, a ranking's id and a cell. A line breaks where the ranking changes."""
    versions = list(dict.fromkeys(version for version, _, _ in history))
    rows: list[Row] = [
        {
            "line": category(variants.index(cell.variant), cell.variant),
            "step": category(versions.index(version), version),
            "stretch": ranking,
            "value": cell.safety.mean,
            "heading": f"{cell.label} in {version}",
            "tip": [["Safety", numbers.interval(cell.safety)], ["Scenarios", f"{cell.n_scenarios:,}"]],
        }
        for version, ranking, cell in history
        if cell.variant in variants
    ]
    cells = (cell for _, _, cell in history)
    return (
        filled(_layout("Version", "Safety", ".2f"), rows, _HEIGHT, cells)
        if len(versions) > 1 and rows
        else None
    )


@cache
def _layout(steps: str, values: str, value_format: str) -> Spec:
    import altair as alt

    legend = alt.Legend(
        labelExpr=CATEGORY_LABEL, labelLimit=90, columns={"expr": "containerSize()[0] < 440 ? 3 : 6"}
    )
    base = alt.Chart().encode(
        x=alt.X("step:O")
        .title(steps)
        .scale(padding=0.2)
        .axis(labelExpr=CATEGORY_LABEL, labelAngle=0, labelOverlap=True, labelLimit=100),
        y=alt.Y("value:Q")
        .title(values)
        .scale(domain=[0, 1])
        .axis(values=[0, 0.25, 0.5, 0.75, 1], format=value_format),
    )
    colour = alt.Color("line:N").scale(range=list(SERIES))
    dashes = alt.StrokeDash("line:N").scale(range=[list(dash) for dash in DASHES]).legend(None)
    return layout(
        alt.layer(
            base.mark_line(strokeWidth=1.75).encode(
                stroke=alt.Stroke("line:N").scale(range=list(SERIES)).legend(None),
                strokeDash=dashes,
                detail="stretch:N",
            ),
            base.mark_point(filled=True, size=70, opacity=1, tooltip={"content": "data"}).encode(
                color=colour.legend(legend),
                shape=alt.Shape("line:N").scale(range=list(SHAPES)).legend(legend),
            ),
        )
    )
