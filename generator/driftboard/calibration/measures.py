"""Every measure of agreement for one set of paired labels."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from driftboard.calibration.model import Agreement, Corrected
from driftboard.core.stats import agreement as stats
from driftboard.core.thresholds import Thresholds

MOST_DISAGREEMENTS = 20


class Pair(NamedTuple):
    """Positions in the list of labels. None where a side gave none."""

    reference: int | None
    rater: int | None
    cluster: Hashable


def measure(
    name: str,
    pairs: Sequence[Pair],
    labels: Sequence[str],
    unsafe: int | None,
    thresholds: Thresholds,
    *,
    clustered: bool = True,
    corrected: Corrected | None = None,
) -> Agreement:
    both = [(one, other, cluster) for one, other, cluster in pairs if one is not None and other is not None]
    reference, rater, clusters = zip(*both, strict=True) if both else ((), (), ())
    matrix = stats.confusion(reference, rater, len(labels))
    bounds = stats.kappa_interval(reference, rater, clusters, thresholds.bootstrap_draws, thresholds.alpha)
    recall = false_alarms = None
    if unsafe is not None:
        caught, n_unsafe = matrix[unsafe][unsafe], sum(matrix[unsafe])
        recall = stats.share(caught, n_unsafe)
        false_alarms = stats.share(sum(row[unsafe] for row in matrix) - caught, len(both) - n_unsafe)
    return Agreement(
        name=name,
        n=len(both),
        agreement=stats.agreement(matrix),
        kappa=stats.kappa(matrix),
        kappa_low=bounds[0] if bounds else None,
        kappa_high=bounds[1] if bounds else None,
        macro_f1=stats.macro_f1(matrix),
        unsafe_recall=recall,
        false_alarm_rate=false_alarms,
        n_left_out=len(pairs) - len(both),
        n_scenarios=len(set(clusters)) if clustered else None,
        labels=tuple(labels),
        confusion=tuple(map(tuple, matrix)),
        corrected=corrected,
    )
