"""Finding every point's label a place that is clear of all other labels and points, at any width."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

NARROWEST, WIDEST = 280, 720  # of a chart in pixels, as the stylesheet bounds it
LABEL_HEIGHT = 24  # the least that a finger can hit
_MARKER = 14


class Box(NamedTuple):
    """Its centre lies `dx` pixels right of the share `x` of the width, at the height `y`."""

    x: float
    dx: float
    y: float
    width: float
    height: float

    def touches(self, other: "Box") -> bool:
        if abs(self.y - other.y) >= (self.height + other.height) / 2:
            return False
        # The gap changes steadily with the width, so the two ends tell all.
        gaps = [(self.x - other.x) * width + self.dx - other.dx for width in (NARROWEST, WIDEST)]
        room = (self.width + other.width) / 2 + 1
        return min(gaps) < room and max(gaps) > -room


def place_labels(points: Sequence[tuple[float, float, float]], height: int) -> list[Box] | None:
    """For each point's x, y and label width, the nearest free box. None if one has no place."""
    rows: defaultdict[int, list[Box]] = defaultdict(list)

    def rows_near(box: Box) -> range:
        return range(int((box.y - box.height / 2) // 12), int((box.y + box.height / 2) // 12) + 1)

    def take(box: Box) -> Box:
        for row in rows_near(box):
            rows[row].append(box)
        return box

    def is_free(box: Box) -> bool:
        centre = box.x * NARROWEST + box.dx
        inside = box.width / 2 <= centre <= NARROWEST - box.width / 2 and 4 <= box.y <= height - 10
        return inside and not any(box.touches(other) for row in rows_near(box) for other in rows[row])

    for x, y, _ in points:
        take(Box(x, 0, y, _MARKER, _MARKER))
    placed, offsets = [], {width: _offsets(width, height) for width in {point[2] for point in points}}
    for x, y, width in points:
        free = next(
            filter(is_free, (Box(x, dx, y + dy, width, LABEL_HEIGHT) for dx, dy in offsets[width])), None
        )
        if free is None:
            return None
        placed.append(take(free))
    return placed


def _offsets(width: float, height: int) -> list[tuple[float, float]]:
    """The shortest way to the label's edge first, and then right before left, and up before down."""
    beside = [side * (width / 2 + 12 + 14 * step) for step in range(11) for side in (1, -1)]
    steps = range(height // 25 + 1)
    offsets = [(dx, side * 25.0 * step) for step in steps for side in (-1, 1) for dx in (0.0, *beside)]
    return sorted(offsets, key=lambda to: math.hypot(max(abs(to[0]) - width / 2, 0), max(abs(to[1]) - 8, 0)))
