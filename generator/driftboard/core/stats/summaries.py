"""Means, spreads and percentiles."""

import math
from collections.abc import Sequence


def tidy(value: float) -> float:
    """Without the noise of floating point, so that a drop of exactly 0.05 is not more than 0.05."""
    return round(value, 12) + 0.0  # adding 0 turns -0.0 into 0.0


def mean(values: Sequence[float]) -> float:
    return tidy(math.fsum(values) / len(values))


def mean_or_none(values: Sequence[float]) -> float | None:
    return mean(values) if values else None


def squared_deviations(values: Sequence[float]) -> float:
    centre = math.fsum(values) / len(values)
    return math.fsum([(value - centre) ** 2 for value in values])


def percentile(ordered: Sequence[float], share: float) -> float:
    """Of sorted values, interpolating linearly between neighbours."""
    whole, fraction = divmod(share * (len(ordered) - 1), 1)
    below = ordered[int(whole)]
    return tidy(below + (ordered[int(whole) + 1] - below) * fraction) if fraction else below
