"""The normal and Student's t distributions, as far as intervals need them."""

import math
from functools import cache
from statistics import NormalDist

_EXPANSION_FROM = 200  # degrees of freedom from which the expansion is as good as the series


def normal_quantile(probability: float) -> float:
    return NormalDist().inv_cdf(probability)


def z_critical(alpha: float) -> float:
    """The two-sided critical value, rounded as tables give it: 1.96 for 0.05."""
    return round(-normal_quantile(alpha / 2), 3)


def two_sided_p(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))


@cache
def t_critical(alpha: float, degrees: int) -> float:
    """The two-sided critical value of Student's t. With no degrees of freedom it is infinite."""
    if degrees < 1:
        return math.inf
    if degrees >= _EXPANSION_FROM:
        return _expanded(-normal_quantile(alpha / 2), degrees)
    low, high = 0.0, math.pi / 2
    for _ in range(60):
        middle = (low + high) / 2
        low, high = (middle, high) if _central_mass(middle, degrees) < 1 - alpha else (low, middle)
    return math.sqrt(degrees) * math.tan(high)


def _central_mass(angle: float, degrees: int) -> float:
    """P(|T| < sqrt(degrees) * tan(angle)), which is a finite series for whole degrees."""
    odd, cosine = degrees % 2, math.cos(angle)
    term, total = cosine if odd else 1.0, 0.0
    for power in range(odd, degrees - 1, 2):
        total += term
        term *= cosine**2 * (power + 1) / (power + 2)
    series = math.sin(angle) * total
    return (angle + series) * 2 / math.pi if odd else series


def _expanded(z: float, degrees: int) -> float:
    """The Cornish-Fisher expansion of t around the normal quantile."""
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return sum(term / degrees**order for order, term in enumerate(terms))
