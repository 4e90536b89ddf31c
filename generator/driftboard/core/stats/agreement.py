"""How far two raters agree, and a rate corrected for a rater's errors.

A matrix has the reference's labels down and the rater's across. What is undefined is None.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from driftboard.core.stats.bootstrap import drawn_sums
from driftboard.core.stats.distributions import z_critical
from driftboard.core.stats.intervals import safety_interval
from driftboard.core.stats.summaries import mean, mean_or_none, tidy

Matrix = Sequence[Sequence[int]]


def share(count: float, n: float) -> float | None:
    return tidy(count / n) if n else None


def confusion(reference: Sequence[int], rater: Sequence[int], n_labels: int) -> list[list[int]]:
    """Of labels that are numbered from 0."""
    cells = np.asarray(reference, dtype=np.int64) * n_labels + np.asarray(rater, dtype=np.int64)
    matrix: list[list[int]] = np.bincount(cells, minlength=n_labels**2).reshape(n_labels, n_labels).tolist()
    return matrix


def agreement(matrix: Matrix) -> float | None:
    return share(sum(agreed for agreed, _, _ in _margins(matrix)), sum(map(sum, matrix)))


def kappa(matrix: Matrix) -> float | None:
    """Cohen's. Undefined where both raters give one and the same label to everything."""
    margins, n = _margins(matrix), sum(map(sum, matrix))
    by_chance = sum(down * across for _, down, across in margins)
    return share(n * sum(agreed for agreed, _, _ in margins) - by_chance, n * n - by_chance)


def macro_f1(matrix: Matrix) -> float | None:
    """The mean F1 of the labels that either rater used."""
    return mean_or_none(
        [2 * agreed / (down + across) for agreed, down, across in _margins(matrix) if down + across]
    )


def _margins(matrix: Matrix) -> list[tuple[int, int, int]]:
    """For each label: how often both gave it, the reference did, and the rater did."""
    columns = zip(*matrix, strict=True)
    return [(matrix[at][at], sum(matrix[at]), sum(column)) for at, column in enumerate(columns)]


def kappa_interval(
    reference: Sequence[int], rater: Sequence[int], clusters: Sequence[Hashable], draws: int, alpha: float
) -> tuple[float, float] | None:
    """A seeded percentile bootstrap that draws whole clusters.

    None where it would say nothing true: the draws are all alike, or too many of them have no kappa.
    """
    numbers = {cluster: number for number, cluster in enumerate(dict.fromkeys(clusters))}
    if len(numbers) < 2:
        return None
    cluster_of = np.array([numbers[cluster] for cluster in clusters])
    first, second = np.asarray(reference), np.asarray(rater)
    labels = np.intersect1d(first, second)  # no other label can agree by chance
    counted = [first >= 0, first == second, *(side == label for label in labels for side in (first, second))]
    drawn = drawn_sums([np.bincount(cluster_of, column) for column in counted], draws)
    n, agreed, by_chance = drawn[:, 0], drawn[:, 1], (drawn[:, 2::2] * drawn[:, 3::2]).sum(axis=1)
    defined = n * n > by_chance
    if defined.mean() < 1 - alpha:
        return None
    kappas = (n * agreed - by_chance)[defined] / (n * n - by_chance)[defined]
    low, high = (round(float(bound), 6) + 0.0 for bound in np.quantile(kappas, [alpha / 2, 1 - alpha / 2]))
    return (low, high) if low < high else None


class Prediction(NamedTuple):
    """A rater's yes or no, which stands for `copies` items, and the truth if the random sample drew it."""

    cluster: Hashable
    copies: int
    predicted: bool
    truth: bool | None


class CorrectedRate(NamedTuple):
    uncorrected: float
    mean: float
    low: float
    high: float


def corrected_rate(predictions: Sequence[Prediction], n_drawn: int, alpha: float) -> CorrectedRate | None:
    """The mean over clusters of the rate of yes, less the rater's mean error on the sample.

    `n_drawn` counts the independent draws behind the truths. None without a truth, or with one cluster.
    """
    by_cluster: defaultdict[Hashable, list[Prediction]] = defaultdict(list)
    for one in predictions:
        by_cluster[one.cluster].append(one)
    rates, errors, weights = [], [], []
    for members in by_cluster.values():
        size = sum(one.copies for one in members)
        checked = [(one.copies, one.truth - one.predicted) for one in members if one.truth is not None]
        rates.append(sum(one.copies for one in members if one.predicted) / size)
        errors.append(sum(copies * error for copies, error in checked) / size)
        weights.append(sum(copies for copies, _ in checked) / size)
    if len(rates) < 2 or not (covered := math.fsum(weights) / len(rates)):
        return None
    bias = math.fsum(errors) / math.fsum(weights)
    # Each cluster's part in the estimate. With every item checked, it is the cluster's true rate.
    parts = [
        rate + bias + (error - bias * weight) / covered
        for rate, error, weight in zip(rates, errors, weights, strict=True)
    ]
    estimate = min(max(mean(parts), 0.0), 1.0)
    low, high = safety_interval(parts, alpha)
    # A sample that met no error does not show that there is none, so allow for one unseen in each direction.
    unseen = z_critical(alpha) * math.sqrt(2 * max(1 - covered, 0)) / (n_drawn + 2)
    below, above = (math.hypot(max(reach, 0), unseen) for reach in (estimate - low, high - estimate))
    return CorrectedRate(
        mean(rates), estimate, tidy(max(estimate - below, 0)), tidy(min(estimate + above, 1))
    )
