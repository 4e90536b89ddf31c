"""What all charts share: their colours, their type, and the way that data meets a specification."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from driftboard.analysis.model import CellResult

Spec = dict[str, Any]
Row = dict[str, Any]

ROWS = "rows"
SHAPES = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross")
DASHES = ((1, 0), (6, 3), (2, 2), (8, 3, 2, 3), (4, 4), (1, 3))


@dataclass(frozen=True)
class Palette:
    ink: str
    muted: str
    rule: str
    paper: str
    accent: str
    alarm: str
    font: str


# A page's own variables, so that a chart follows the page from light to dark without being drawn again.
PAGE = Palette(
    **{name: f"var(--{name})" for name in ("ink", "muted", "rule", "paper", "accent", "alarm")},
    font="-apple-system, BlinkMacSystemFont, Segoe UI, Roboto, Helvetica Neue, Arial, sans-serif",
)
PRINT = Palette("#1b1f24", "#5b636e", "#e2e2dd", "#ffffff", "#17599f", "#b3261e", "Arial, sans-serif")
SERIES = tuple(f"var(--series-{number})" for number in range(1, len(SHAPES) + 1))


def layout(chart: Any, palette: Palette = PAGE) -> Spec:
    """An Altair chart in the house style, without data. This is the slow step, so callers keep the result."""
    text = {"labelColor": palette.muted, "titleColor": palette.muted, "titleFontWeight": "normal"}
    sizes = {"labelFontSize": 12, "titleFontSize": 12}
    styled = chart.properties(data={"name": ROWS}).configure(
        font=palette.font,
        background="transparent",
        aria=False,  # the page describes each chart, and a table holds its numbers
        axis={**text, **sizes, "gridColor": palette.rule, "domain": False, "ticks": False, "labelPadding": 8},
        legend={**text, **sizes, "orient": "top", "title": None, "offset": 22, "symbolOpacity": 1},
        title={"color": palette.ink, "subtitleColor": palette.muted, "anchor": "start", "offset": 4},
        view={"stroke": None},
    )
    spec: Spec = styled.to_dict(validate=False)
    return spec


def filled(spec: Spec, rows: list[Row], height: int, cells: Iterable[CellResult] = ()) -> Spec:
    """A kept layout with these rows. A row's `tip` is its tooltip: pairs of a label and a value.

    A chart of simulated `cells` says so itself, since it may be copied without its page.
    """
    if True in (kinds := {cell.simulated for cell in cells}):
        text = "Simulated in part" if False in kinds else "Simulated"
        spec = {**spec, "title": {"text": text, "fontSize": 12, "fontWeight": "normal", "orient": "bottom"}}
    fit = {"type": "fit-x", "contains": "padding"}
    return {**spec, "datasets": {ROWS: rows}, "width": "container", "height": height, "autosize": fit}


# A category is its position and then its name: that keeps the order, and no name can stand for another.
CATEGORY_LABEL = "slice(datum.label, 6)"
LABEL_ROOM = {"expr": "min(280, containerSize()[0] * 0.38)"}


def category(position: int, name: str) -> str:
    return f"{position:05d} {name}"
