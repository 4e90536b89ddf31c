"""Effect sizes."""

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
