"""What all charts share: elements, markers and axes.

Across, a place is a share of the width; down, it is in pixels. So a chart fits any screen, and its text
keeps its size. Colours are the page's own variables, so it follows the page from light to dark.
"""

import math
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from markupsafe import Markup, escape

INK, MUTED, RULE, PAPER = "var(--ink)", "var(--muted)", "var(--rule)", "var(--paper)"
SHAPES = {
    "circle": "M-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",
    "square": "M-5-5h10v10h-10z",
    "diamond": "M0-6.5l6.5 6.5l-6.5 6.5l-6.5-6.5z",
    "up": "M0-6.5l6.5 11.5h-13z",
    "down": "M0 6.5l6.5-11.5h-13z",
    "cross": "M-2-6h4v4h4v4h-4v4h-4v-4h-4v-4h4z",
}


@dataclass(frozen=True)
class Chart:
    svg: Markup
    height: int
    legend: Sequence[tuple[Markup, str]] = ()  # a marker, and what it means
    key: Sequence[str] = ()  # the names of the points, where the chart only numbers them
    has_intervals: bool = False


def element(tag: str, *children: str, **attributes: object) -> Markup:
    """Strings that are not `Markup` are escaped. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f' {name.strip("_").replace("_", "-")}="{_written(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    inside = "".join(map(escape, children))
    return Markup(f"<{tag}{written}>{inside}</{tag}>" if children else f"<{tag}{written}/>")


def _written(value: object) -> str:
    if isinstance(value, float):
        return f"{round(value, 1):g}"
    return str(escape(value)).replace("\n", "&#10;")  # XML reads a bare line break as a space


def across(share: float) -> str:
    return f"{100 * share:.4g}%"


def at(x: float, y: float, *children: str) -> Markup:
    """Children whose pixels count from this place."""
    return element("svg", *children, x=across(x), y=y, overflow="visible")


def marker(shape: str, colour: str, *, hollow: bool = False) -> Markup:
    fill, stroke = (PAPER, colour) if hollow else (colour, PAPER)
    return element("path", d=SHAPES[shape], fill=fill, stroke=stroke, stroke_width=2 if hollow else 1)


def printable(text: str) -> str:
    """XML allows no control character."""
    return "".join(character if character.isprintable() else "\ufffd" for character in text)


def columns(text: str) -> int:
    """Its width in a monospaced font."""
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)


@dataclass(frozen=True)
class Axis:
    title: str
    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    @classmethod
    def spanning(
        cls, title: str, values: Iterable[float], write: Callable[[float], str], margin: float
    ) -> "Axis":
        """With round ticks, and a `margin` on either side as a share of the span."""
        ordered = sorted(values)
        span = ordered[-1] - ordered[0] or 1.0
        low, high = ordered[0] - margin * span, ordered[0] + (1 + margin) * span
        power = 10 ** math.floor(math.log10((high - low) / 6))
        step = next(power * factor for factor in (1, 2, 5, 10) if (high - low) / (power * factor) <= 6)
        ticks = [number * step for number in range(math.ceil(low / step), math.floor(high / step) + 1)]
        return cls(title, low, high, [(tick, write(tick)) for tick in ticks])

    def share(self, value: float) -> float:
        """A value beyond an end is drawn at that end."""
        return min(max((value - self.low) / (self.high - self.low), 0.0), 1.0)


@dataclass(frozen=True)
class Frame:
    x: Axis
    y: Axis
    height: int

    def down(self, value: float) -> float:
        return self.height * (1 - self.y.share(value))

    def place(self, x: float, y: float) -> tuple[float, float]:
        return self.x.share(x), self.down(y)

    def level(self, y: float, colour: str, dashes: str | None = None) -> Markup:
        """A line right across."""
        return element(
            "line", x2="100%", y1=self.down(y), y2=self.down(y), stroke=colour, stroke_dasharray=dashes
        )

    def drawn(self, description: str, *layers: str) -> Markup:
        """The layers over the axes, whose text lies outside the picture's own box."""
        texts = [
            element("text", self.y.title, x=-46, y=-16),
            element("text", self.x.title, x="50%", y=self.height + 38, text_anchor="middle"),
            *(element("text", text, x=-7, y=self.down(y) + 4, text_anchor="end") for y, text in self.y.ticks),
            *(
                element("text", text, x=across(self.x.share(x)), y=self.height + 18, text_anchor="middle")
                for x, text in self.x.ticks
            ),
        ]
        grid = [self.level(y, RULE) for y, _ in self.y.ticks]
        return element(
            "svg",
            element("g", *grid, *texts, fill=MUTED, aria_hidden="true"),
            *layers,
            width="100%",
            height=self.height,
            overflow="visible",
            font_size=12,
            role="group",
            aria_label=description,
        )
