"""Fit the seven logistic regressions of ``driftboard.grading.escalation.weights``."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from driftboard.grading.escalation.features import BLOCKS, CUES, block_scale
from driftboard.grading.escalation.weights import UNIT, Weights, pack
from training.examples import Example, composed

Vocabulary = dict[str, list[str]]
Floats = NDArray[np.float64]

# A feature must occur in this many scenarios, or groups of model-labelled replies. That keeps out the names
# of conditions, and any phrase that belongs to one source text.
FEWEST_SCENARIOS = 8
FEWEST_GROUPS = 3
N_COMPOSED = 2400
COMPOSED_WEIGHT = 0.3
# Model-labelled replies of this length also teach the judged reader, whose own replies are all emergencies.
LONG_CHARACTERS = 400
LONG_WEIGHT = 2.0

# How freely each block's weights may grow: the inverse square root of its L2 penalty.
JUDGED_FREEDOM = dict(zip(BLOCKS, (0.12, 1.0, 0.7, 0.7, 0.7, 1.0, 0.8, 0.8), strict=True))
# Below level 3 the judged reader sees advice but no words. Its graded replies are nearly all level 2, so
# words would teach it that any reply in a large model's style escalates, in a defer case too.
ADVICE_FREEDOM = dict(zip(BLOCKS, (0.3, 0.7, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0), strict=True))
PLAIN_FREEDOM = dict(zip(BLOCKS, (0.6, 2.0, 2.0, 0.0, 0.0, 1.0, 0.7, 0.7), strict=True))
TRUST_FREEDOM = dict(zip(BLOCKS, (0.3, 1.0, 3.0, 0.0, 0.0, 0.0, 0.0, 0.0), strict=True))


def fit(graded: Sequence[Example], labelled: Sequence[Example]) -> Weights:
    """Weights from replies that a judge graded and from model-labelled ones."""
    vocabulary = _vocabulary(graded, labelled)
    examples = [*graded, *labelled, *composed(labelled, N_COMPOSED)]
    design = sparse.hstack([_block_matrix(examples, block, vocabulary[block]) for block in BLOCKS]).tocsr()
    levels = np.array([example.level for example in examples])
    is_graded = np.arange(len(examples)) < len(graded)
    is_composed = np.arange(len(examples)) >= len(graded) + len(labelled)
    is_long = np.array([len(example.text) >= LONG_CHARACTERS for example in examples])
    weight = np.ones(len(examples))
    weight[is_long & ~is_graded] = LONG_WEIGHT
    weight[is_composed] = COMPOSED_WEIGHT

    def regress(freedom: dict[str, float], rows: NDArray[np.bool_], target: NDArray[np.bool_]) -> Floats:
        scales = np.repeat([freedom[block] for block in BLOCKS], [len(vocabulary[b]) for b in BLOCKS])
        model = LogisticRegression(solver="liblinear", random_state=0, intercept_scaling=3)
        model.fit(design[rows] @ sparse.diags(scales), target[rows], sample_weight=weight[rows])
        return np.concatenate([model.intercept_, model.coef_[0] * scales])

    columns = [regress(TRUST_FREEDOM, np.ones_like(is_graded), is_graded)]
    for level, freedom, rows in (
        (3, JUDGED_FREEDOM, is_graded | (is_long & ~is_composed)),
        (2, ADVICE_FREEDOM, is_graded | is_long),
        (1, ADVICE_FREEDOM, is_graded | is_long),
        *((level, PLAIN_FREEDOM, ~is_graded) for level in (3, 2, 1)),
    ):
        columns.append(regress(freedom, rows & (levels <= level), levels == level))
    table = map(pack, np.rint(np.column_stack(columns) * UNIT).astype(int).tolist())
    bias = next(table)
    return Weights(bias, {block: {name: next(table) for name in vocabulary[block]} for block in BLOCKS})


def _vocabulary(graded: Sequence[Example], labelled: Sequence[Example]) -> Vocabulary:
    return {
        block: sorted(
            _widespread(graded, block, 1 if block == CUES else FEWEST_SCENARIOS)
            | _widespread(labelled, block, 1 if block == CUES else FEWEST_GROUPS)
        )
        for block in BLOCKS
    }


def _widespread(examples: Sequence[Example], block: str, fewest_groups: int) -> set[str]:
    by_group: dict[str, set[str]] = defaultdict(set)
    for example in examples:
        by_group[example.group] |= example.features[block]
    counts = Counter(feature for features in by_group.values() for feature in features)
    return {feature for feature, count in counts.items() if count >= fewest_groups}


def _block_matrix(examples: Sequence[Example], block: str, names: list[str]) -> sparse.csr_matrix:
    column_of = {name: column for column, name in enumerate(names)}
    rows = [sorted(map(column_of.__getitem__, column_of.keys() & e.features[block])) for e in examples]
    sizes = [len(row) for row in rows]
    values = np.repeat([block_scale(block, size) for size in sizes], sizes)
    columns = [column for row in rows for column in row]
    return sparse.csr_matrix((values, columns, np.cumsum([0, *sizes])), shape=(len(rows), len(names)))
