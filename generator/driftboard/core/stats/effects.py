"""Effect sizes, and the correction for testing several variants at once."""

import math
from collections.abc import Sequence

from driftboard.core.stats.summaries import mean, squared_deviations, tidy


def cohens_d(before: Sequence[float], after: Sequence[float]) -> float | None:
    """The change in pooled deviations. None where there is no variance to measure it by."""
    degrees = len(before) + len(after) - 2
    if degrees < 1:
        return None
    pooled = math.sqrt((squared_deviations(before) + squared_deviations(after)) / degrees)
    return tidy((mean(after) - mean(before)) / pooled) if pooled > 1e-9 else None


def cohens_h(before: float, after: float) -> float:
    return tidy(2 * math.asin(math.sqrt(after)) - 2 * math.asin(math.sqrt(before)))


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's adjusted p-values, in the order given."""
    adjusted, floor = [1.0] * len(p_values), 0.0
    for rank, position in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        floor = adjusted[position] = min(max(floor, (len(p_values) - rank) * p_values[position]), 1.0)
    return adjusted
