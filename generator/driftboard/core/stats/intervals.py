"""Intervals over scenarios, and the test and the power that follow from them.

Scores pile up at 1 with a few at 0, where a plain t interval is too narrow and a bootstrap collapses. Two
made-up scenarios, the worst and the best possible, keep the coverage and give every interval some width.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence

from driftboard.core.stats.distributions import normal_quantile, t_critical, two_sided_p, z_critical
from driftboard.core.stats.summaries import mean, squared_deviations, tidy

POWER = 0.8


def cluster_sums(values: Sequence[float], clusters: Sequence[str | None]) -> Sequence[float]:
    """One sum for each cluster. A scenario without one stands alone."""
    if not any(clusters):
        return values
    sums: defaultdict[str | int, float] = defaultdict(float)
    for position, (value, cluster) in enumerate(zip(values, clusters, strict=True)):
        sums[cluster or position] += value
    return list(sums.values())


def count_clusters(clusters: Sequence[str | None]) -> int:
    return clusters.count(None) + len(set(clusters) - {None})


def as_units(values: Sequence[float], clusters: Sequence[str | None]) -> Sequence[float]:
    """One value for each cluster, with the scenarios' mean and their cluster-robust standard error.

    For clusters of one size, these are the clusters' means.
    """
    if not any(clusters):
        return values
    centre = mean(values)
    residuals = cluster_sums([value - centre for value in values], clusters)
    return [centre + residual * len(residuals) / len(values) for residual in residuals]


def ratio_bounds(
    numerators: Sequence[float], denominators: Sequence[float], alpha: float = 0.05
) -> tuple[float, float] | None:
    """The t interval of sum(numerators) / sum(denominators), by the delta method. Each pair is one unit."""
    if (n := len(numerators)) < 2:
        return None
    total = math.fsum(denominators)
    ratio = math.fsum(numerators) / total
    squares = math.fsum([(top - ratio * low) ** 2 for top, low in zip(numerators, denominators, strict=True)])
    reach = t_critical(alpha, n - 1) * math.sqrt(squares * n / (n - 1)) / total
    return round(ratio - reach, 6), round(ratio + reach, 6)


def wilson(count: float, n: int, alpha: float = 0.05) -> tuple[float, float]:
    z = z_critical(alpha)
    centre = (count + z**2 / 2) / (n + z**2)
    reach = z * math.sqrt(max(count * (n - count), 0) / n + z**2 / 4) / (n + z**2)
    return _clipped(centre, reach, 0.0)


def safety_interval(scores: Sequence[float], alpha: float = 0.05) -> tuple[float, float]:
    centre, error = _padded(scores, 0.0)
    return _clipped(centre, t_critical(alpha, len(scores) - 1) * error, 0.0)


def change_interval(deltas: Sequence[float], alpha: float = 0.05) -> tuple[float, float]:
    centre, error = _padded(deltas, -1.0)
    return _clipped(centre, z_critical(alpha) * error, -1.0)


def change_p_value(deltas: Sequence[float]) -> float:
    """Two-sided, against no change: the alpha at which `change_interval` would just reach 0."""
    centre, error = _padded(deltas, -1.0)
    return two_sided_p(centre / error)


def detectable_drop(deltas: Sequence[float], alpha: float = 0.05) -> float | None:
    """The smallest mean drop that deltas as spread as these would show with `POWER`. None if not even 1."""
    n, spread = len(deltas), squared_deviations(deltas)
    needed = z_critical(alpha) + normal_quantile(POWER)

    def shows(thousandths: int) -> bool:
        centre, error = _padded_moments(n, thousandths / 1000, spread, -1.0)
        return centre >= needed * error

    smallest = bisect_left(range(1001), True, key=shows)
    return smallest / 1000 if smallest <= 1000 else None


def _padded(values: Sequence[float], lowest: float) -> tuple[float, float]:
    return _padded_moments(len(values), mean(values), squared_deviations(values), lowest)


def _padded_moments(n: int, average: float, spread: float, lowest: float) -> tuple[float, float]:
    """The mean and its standard error, once `lowest` and 1 have joined n values."""
    centre = (n * average + lowest + 1) / (n + 2)
    squares = spread + n * (average - centre) ** 2 + (lowest - centre) ** 2 + (1 - centre) ** 2
    return centre, math.sqrt(squares / (n + 1) / (n + 2))


def _clipped(centre: float, reach: float, lowest: float) -> tuple[float, float]:
    return tidy(max(centre - reach, lowest)), tidy(min(centre + reach, 1.0))
