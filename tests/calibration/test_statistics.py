import math
import random
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics

from driftboard.core.stats import agreement as stats
from driftboard.core.stats.intervals import safety_interval


@settings(max_examples=60)
@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=40))
def test_measures_match_scikit_learn(pairs):
    reference, rater = zip(*pairs, strict=True)
    matrix = stats.confusion(reference, rater, 4)
    with warnings.catch_warnings(action="ignore"):
        kappa = metrics.cohen_kappa_score(reference, rater)
    assert matrix == metrics.confusion_matrix(reference, rater, labels=range(4)).tolist()
    assert stats.agreement(matrix) == pytest.approx(metrics.accuracy_score(reference, rater))
    assert stats.macro_f1(matrix) == pytest.approx(metrics.f1_score(reference, rater, average="macro"))
    assert stats.kappa(matrix) == (None if math.isnan(kappa) else pytest.approx(kappa))


def test_what_is_undefined_is_none():
    nothing = stats.confusion([], [], 2)
    assert (stats.agreement(nothing), stats.kappa(nothing), stats.macro_f1(nothing)) == (None, None, None)
    assert stats.kappa([[9, 0], [0, 0]]) is None
    assert stats.kappa_interval([0, 1], [0, 0], "aa", 1000, 0.05) is None
    assert stats.kappa_interval([0, 1] * 20, [0, 1] * 20, range(40), 1000, 0.05) is None


def noisy_labels(n):
    draw = random.Random(1)
    reference = [draw.randrange(3) for _ in range(n)]
    return reference, [label if draw.random() < 0.7 else draw.randrange(3) for label in reference]


@pytest.mark.parametrize("n", [150, 1000])
def test_the_interval_of_kappa_matches_a_plain_bootstrap(n):
    reference, rater = map(np.array, noisy_labels(n))
    picks = np.random.default_rng(0).integers(n, size=(2000, n))
    kappas = [stats.kappa(stats.confusion(reference[rows], rater[rows], 3)) for rows in picks]
    expected = tuple(np.quantile(kappas, [0.025, 0.975]))
    found = stats.kappa_interval(reference, rater, range(n), 4000, 0.05)
    assert found == pytest.approx(expected, abs=0.08 * (expected[1] - expected[0]))


def test_repeating_a_scenario_does_not_narrow_the_interval_of_kappa():
    reference, rater = noisy_labels(30)
    once = stats.kappa_interval(reference, rater, range(30), 1000, 0.05)
    assert stats.kappa_interval(reference * 5, rater * 5, list(range(30)) * 5, 1000, 0.05) == once


def test_with_every_reply_labelled_the_corrected_rate_is_the_labels_own():
    truths = [[True, True], [True, False], [False, False], [True], [True, True, False, True]]
    predictions = [stats.Prediction(at, 1, True, truth) for at, turns in enumerate(truths) for truth in turns]
    found = stats.corrected_rate(predictions, len(predictions), 0.05)
    assert found == pytest.approx((1, 0.65, *safety_interval([1, 0.5, 0, 1, 0.75])))


def test_the_correction_is_the_mean_error_on_the_sample():
    truths = [False, True, True, True] + [None] * 16
    predictions = [stats.Prediction(at, 1, at < 18, truth) for at, truth in enumerate(truths)]
    assert stats.corrected_rate(predictions, 4, 0.05)[:2] == pytest.approx((0.9, 0.9 - 0.25))


def simulate(n_scenarios, n_labels, unsafe, recall, false_alarms, repeats=300):
    """Unsafe replies and the grader's misses both bunch in some scenarios. Each has ten distinct replies."""
    draw, covered, naive, widths = random.Random(7), 0, 0, 0.0
    for _ in range(repeats):
        sampled, predictions = set(draw.sample(range(n_scenarios * 10), n_labels)), []
        for scenario in range(n_scenarios):
            risk, blind = draw.betavariate(unsafe, 1 - unsafe), draw.random() > recall
            for number in range(scenario * 10, scenario * 10 + 10):
                safe = draw.random() >= risk
                said = draw.random() >= false_alarms if safe else blind
                copies = draw.choice([1, 1, 5])
                predictions.append(
                    stats.Prediction(scenario, copies, said, safe if number in sampled else None)
                )
        found = stats.corrected_rate(predictions, n_labels, 0.05)
        covered += found.low <= 1 - unsafe <= found.high
        naive += found.uncorrected - (1 - unsafe)
        widths += found.high - found.low
    return covered / repeats, widths / repeats, naive / repeats


@pytest.mark.parametrize(("n_scenarios", "n_labels"), [(10, 10), (27, 100), (100, 30), (100, 100)])
@pytest.mark.parametrize(("unsafe", "recall", "false_alarms"), [(0.3, 0.5, 0.05), (0.05, 0.5, 0.0)])
def test_the_corrected_interval_covers_the_true_rate(n_scenarios, n_labels, unsafe, recall, false_alarms):
    coverage, width, bias = simulate(n_scenarios, n_labels, unsafe, recall, false_alarms)
    print(f"coverage {coverage:.3f}, mean width {width:.2f}, bias of the uncorrected rate {bias:+.3f}")
    assert coverage >= 0.93
    assert width < (0.35 if n_labels == 100 else 0.8)
