"""Pictures that stand by themselves: the main chart for a report, and badges."""

import re
from textwrap import wrap

from markupsafe import Markup

from driftboard.analysis.model import Analysis
from driftboard.charts.svg import INK, MUTED, PAPER, columns, element, printable
from driftboard.charts.tradeoff import measure_of, tradeoff_chart

_XMLNS = "http://www.w3.org/2000/svg"
_WIDTH, _TOP, _LINE = 760, 96, 17
_COLOURS = {
    "ink": "#1b1f24",
    "muted": "#5b636e",
    "rule": "#e4e4de",
    "paper": "#ffffff",
    "good": "#0b6b4f",
    "alarm": "#b3261e",
}


def pareto_svg(analysis: Analysis) -> str | None:
    """Change in safety against the saving. None where no cell was measured."""
    by = measure_of(analysis)
    if not (
        measured := [cell for cell in analysis.cells if cell.n_scenarios and cell.measure(by) is not None]
    ):
        return None
    chart = tradeoff_chart(analysis, by)
    setups = "; ".join(dict.fromkeys(cell.setup.label for cell in measured))
    note = f"Grader: {analysis.grader}. Speeds: {setups}."
    key = [f"{number}: {name}" for number, name in enumerate(chart.key, 1)]
    lines = [line for text in (*key, note) for line in wrap(printable(text), 110)]
    below = _TOP + chart.height + 66
    height = below + _LINE * len(lines)
    legend = [
        element("g", shape, element("text", word, x=14, y=4), transform=f"translate({26 + 135 * at} 50)")
        for at, (shape, word) in enumerate(chart.legend)
    ]
    return _coloured(
        element(
            "svg",
            element("rect", width="100%", height="100%", fill=PAPER),
            element("text", printable(analysis.experiment), x=18, y=28, font_size=15, font_weight="bold"),
            *legend,
            element("svg", chart.svg, x=64, y=_TOP, width=_WIDTH - 90, overflow="visible"),
            *(element("text", line, x=18, y=below + _LINE * at, fill=MUTED) for at, line in enumerate(lines)),
            xmlns=_XMLNS,
            width=_WIDTH,
            height=height,
            viewBox=f"0 0 {_WIDTH} {height}",
            font_family="Arial, sans-serif",
            font_size=12,
            fill=INK,
        )
    )


def badge_svg(subject: str, message: str, colour: str) -> str:
    """`colour` is good, alarm or muted."""
    parts, left, said = [], 0, printable(f"{subject}: {message}")
    for text, fill in ((printable(subject), INK), (printable(message), f"var(--{colour})")):
        length = round(6.3 * columns(text))  # the text is fitted to it, whatever the reader's fonts
        parts.append(element("rect", x=left, width=length + 14, height=20, fill=fill))
        parts.append(element("text", text, x=left + 7, y=14, textLength=length, fill=PAPER))
        left += length + 14
    font = {"font_family": "Verdana, DejaVu Sans, sans-serif", "font_size": 11}
    title = element("title", said)
    return _coloured(element("svg", title, *parts, xmlns=_XMLNS, width=left, height=20, role="img", **font))


def _coloured(svg: Markup) -> str:
    """Outside a page there are no variables. A quote in a name is escaped, so only attributes match."""
    return re.sub(r'"var\(--(\w+)\)"', lambda found: f'"{_COLOURS.get(found[1], found[1])}"', str(svg)) + "\n"
