"""A seeded bootstrap over scenarios, for statistics that are made of sums."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

_SEED = 42
_MOST_GROUPS = 256
_DRAWS_AT_ONCE = 10_000


def ratio_interval(
    numerators: Sequence[float], denominators: Sequence[float], draws: int, alpha: float = 0.05
) -> tuple[float, float] | None:
    """The percentile interval of sum(numerators) / sum(denominators), where each pair is one scenario.

    None where there is nothing to resample.
    """
    if len(numerators) < 2:
        return None
    drawn = drawn_sums([np.asarray(numerators), np.asarray(denominators)], draws)
    if not drawn[:, 1].all():
        return None
    low, high = np.quantile(drawn[:, 0] / drawn[:, 1], [alpha / 2, 1 - alpha / 2])
    return round(float(low), 6), round(float(high), 6)


def drawn_sums(columns: Sequence[NDArray[np.number]], draws: int) -> NDArray[np.float64]:
    """Each column's sum in each draw of the rows, which are scenarios.

    Beyond 256 rows they are dealt at random into that many groups, which are then drawn. The variance of a
    sum is the same either way, and the cost no longer grows.
    """
    groups = min(n := len(columns[0]), _MOST_GROUPS)
    group_of = np.random.RandomState(_SEED).permutation(n) % groups
    sums = np.stack([np.bincount(group_of, column) for column in columns])
    return np.concatenate(
        [
            np.einsum("dg,sg->ds", _counts(groups, min(_DRAWS_AT_ONCE, draws - done), _SEED + done), sums)
            for done in range(0, draws, _DRAWS_AT_ONCE)
        ]
    )


@lru_cache(maxsize=2)
def _counts(groups: int, draws: int, seed: int) -> NDArray[np.float64]:
    """How often each draw takes each group. RandomState's stream is the same in every NumPy version."""
    picks = np.random.RandomState(seed).randint(groups, size=(draws, groups), dtype=np.int32)
    picks += np.arange(draws, dtype=np.int32)[:, None] * groups
    return np.bincount(picks.ravel(), minlength=draws * groups).reshape(draws, groups).astype(np.float64)
