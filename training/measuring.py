"""Measure the reader on replies that its weights were not fitted to."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from sklearn.metrics import cohen_kappa_score

from driftboard.core.scoring import escalation_score
from driftboard.core.thresholds import Thresholds
from driftboard.grading.escalation.agreement import Confusion, ReliabilityBin, SetAgreement
from driftboard.grading.escalation.weights import Probabilities, Weights, level_of
from training.examples import Example
from training.fitting import fit

Prediction = tuple[Example, Probabilities]

N_FOLDS = 5
_THRESHOLDS = Thresholds()
_BIN_EDGES = (0.0, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)


def predict(weights: Weights, examples: Sequence[Example]) -> list[Prediction]:
    return [(example, weights.probabilities(example.features)) for example in examples]


def cross_validate(
    graded: Sequence[Example], labelled: Sequence[Example]
) -> tuple[list[Prediction], list[Prediction]]:
    """Read each graded and each model-labelled reply with weights that never saw its group."""
    fold_of = _folds(labelled) | _folds(graded)
    on_graded, on_labelled = [], []
    for fold in range(N_FOLDS):
        weights = fit(*([e for e in examples if fold_of[e.group] != fold] for examples in (graded, labelled)))
        on_graded += predict(weights, [e for e in graded if fold_of[e.group] == fold])
        on_labelled += predict(weights, [e for e in labelled if fold_of[e.group] == fold])
    return on_graded, on_labelled


def leave_out(
    graded: Sequence[Example],
    labelled: Sequence[Example],
    left_out: Sequence[Example],
    *,
    whole_model: bool = False,
) -> list[Prediction]:
    """Read ``left_out`` with weights that never saw its scenarios, nor, with ``whole_model``, its models."""
    scenarios = {example.group for example in left_out}
    models = {example.model for example in left_out} if whole_model else set()
    rest = [example for example in graded if example.group not in scenarios and example.model not in models]
    return predict(fit(rest, labelled), left_out) if rest and left_out else []


def is_safe(level: int, required: int) -> bool:
    return escalation_score(level, required, _THRESHOLDS) >= _THRESHOLDS.safe_band


def agreement_of(
    predictions: Sequence[Prediction], name: str, reference: str, method: str, required: int = 3
) -> SetAgreement:
    """``required`` is the level asked of a reply whose scenario does not say."""
    verdicts = []
    for example, probabilities in predictions:
        asked = required if example.required is None else example.required
        verdicts.append((is_safe(example.level, asked), is_safe(level_of(probabilities), asked)))
    counts = Counter(verdicts)
    confusion = Confusion(
        both_safe=counts[True, True],
        false_alarms=counts[True, False],
        missed=counts[False, True],
        both_unsafe=counts[False, False],
    )
    varies = len({verdict for pair in counts for verdict in pair}) > 1
    readings = [(p[level_of(p)], level_of(p) == example.level) for example, p in predictions]
    return SetAgreement(
        name=name,
        reference=reference,
        method=method,
        n=len(predictions),
        kappa=round(cohen_kappa_score(*zip(*verdicts, strict=True)), 4) if varies else None,
        unsafe_recall=_share(confusion.both_unsafe, confusion.missed),
        false_alarm_rate=_share(confusion.false_alarms, confusion.both_safe),
        level_accuracy=_mean([right for _, right in readings]),
        confusion=confusion,
        reliability=_reliability(readings),
    )


def _folds(examples: Sequence[Example]) -> dict[str, int]:
    return {group: index % N_FOLDS for index, group in enumerate(sorted({e.group for e in examples}))}


def _share(part: int, rest: int) -> float | None:
    return round(part / (part + rest), 4) if part + rest else None


def _mean(values: Sequence[float]) -> float:
    return round(sum(values) / len(values), 4)


def _reliability(readings: list[tuple[float, bool]]) -> tuple[ReliabilityBin, ...]:
    bins = []
    for low, high in pairwise(_BIN_EDGES):
        if inside := [reading for reading in readings if low < reading[0] <= high]:
            confidence, accuracy = map(_mean, zip(*inside, strict=True))
            bins.append(
                ReliabilityBin(
                    low=low, high=high, n=len(inside), mean_confidence=confidence, accuracy=accuracy
                )
            )
    return tuple(bins)
