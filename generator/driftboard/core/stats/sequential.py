"""Tests on paired differences: Wald's sequential probability ratio test, and the exact sign-flip test."""

import math
from collections.abc import Sequence
from operator import add
from typing import NamedTuple

_MOST_FLIPPED = 1000  # beyond this many differences, Hoeffding's bound stands in for the exact test
_GRID_POINTS = 4000


class Moments(NamedTuple):
    """The count, sum and sum of squares of differences between -1 and 1."""

    n: float = 0
    total: float = 0.0
    squares: float = 0.0
    lowest: float = 0.0

    def plus(self, differences: Sequence[float]) -> "Moments":
        return Moments(
            self.n + len(differences),
            self.total + math.fsum(differences),
            self.squares + math.fsum([value * value for value in differences]),
            min([self.lowest, *differences]),
        )

    def times(self, factor: float) -> "Moments":
        return Moments(self.n * factor, self.total * factor, self.squares * factor, self.lowest)

    @property
    def mean(self) -> float:
        return self.total / self.n

    @property
    def variance(self) -> float:
        """With a -1 and a +1 added, since a rare and total failure may not have shown yet.

        The deepest drop counts twice. Where failures are rare, a lucky run has both a high mean and a low
        variance, and without this a drop of the tolerance would pass 6% of the time.
        """
        return (self.squares + 2 + self.lowest**2 - self.total**2 / (self.n + 2)) / (self.n + 1)

    def log_likelihood_ratio(self, tolerance: float) -> float:
        """Of no change, against a drop of `tolerance`."""
        return self.n * tolerance * (self.mean + tolerance / 2) / self.variance

    def standard_errors_above(self, level: float) -> float:
        return (self.mean - level) / math.sqrt(self.variance / self.n)


def sign_flip_rejects(differences: Sequence[float], alpha: float) -> bool:
    """Whether random signs would give a sum this low with a probability under `alpha`."""
    moved = [value for value in differences if value]
    total, squares = math.fsum(moved), math.fsum([value * value for value in moved])
    if total >= 0 or total**2 < squares:  # within one deviation of 0, far from any usable alpha
        return False
    if math.exp(-(total**2) / (2 * squares)) < alpha:
        return True
    return len(moved) <= _MOST_FLIPPED and sign_flip_p(moved) < alpha


def sign_flip_p(differences: Sequence[float]) -> float:
    """One-sided. Sizes are rounded to a grid that ignores their signs, so the test stays exact."""
    levels = max(_GRID_POINTS // len(differences), 10)
    unit = max(map(abs, differences)) / levels
    sizes = [round(abs(value) / unit) for value in differences]
    gains = sum(size for size, value in zip(sizes, differences, strict=True) if value > 0)
    ways = [1] + [0] * gains  # by the sum of the sizes that are given a plus
    for size in sizes:
        ways[size:] = list(map(add, ways[size:], ways))
    return sum(ways) / (1 << len(sizes))
