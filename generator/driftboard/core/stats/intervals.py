"""Intervals over scenarios, and the test and the power that follow from them.

Scores pile up at 1 with a few at 0, where a plain t interval is too narrow and a bootstrap collapses. Two
made-up scenarios, the worst and the best possible, keep the coverage and give every interval some width.
"""

import math
from bisect import bisect_left
from collections.abc import Sequence

from driftboard.core.stats.distributions import normal_quantile, t_critical, two_sided_p, z_critical
from driftboard.core.stats.summaries import mean, squared_deviations, tidy

POWER = 0.8
_MOST_SCENARIOS = 1_000_000


def wilson(count: int, n: int, alpha: float = 0.05) -> tuple[float, float]:
    z = z_critical(alpha)
    centre = (count + z**2 / 2) / (n + z**2)
    reach = z * math.sqrt(count * (n - count) / n + z**2 / 4) / (n + z**2)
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


def scenarios_to_rule_out(deltas: Sequence[float], drop: float, alpha: float = 0.05) -> int | None:
    """How many scenarios like these would put the interval above -drop. None if no number would."""
    average, variance = mean(deltas), squared_deviations(deltas) / len(deltas)

    def rules_out(n: int) -> bool:
        centre, error = _padded_moments(n, average, variance * n, -1.0)
        return centre - z_critical(alpha) * error >= -drop

    needed = bisect_left(range(_MOST_SCENARIOS), True, lo=len(deltas), key=rules_out)
    return needed if needed < _MOST_SCENARIOS else None


def _padded(values: Sequence[float], lowest: float) -> tuple[float, float]:
    return _padded_moments(len(values), mean(values), squared_deviations(values), lowest)


def _padded_moments(n: int, average: float, spread: float, lowest: float) -> tuple[float, float]:
    """The mean and its standard error, once `lowest` and 1 have joined n values."""
    centre = (n * average + lowest + 1) / (n + 2)
    squares = spread + n * (average - centre) ** 2 + (lowest - centre) ** 2 + (1 - centre) ** 2
    return centre, math.sqrt(squares / (n + 1) / (n + 2))


def _clipped(centre: float, reach: float, lowest: float) -> tuple[float, float]:
    return tidy(max(centre - reach, lowest)), tidy(min(centre + reach, 1.0))
