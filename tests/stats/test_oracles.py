"""The statistics against scipy and statsmodels."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from statsmodels.stats.meta_analysis import effectsize_smd
from statsmodels.stats.proportion import proportion_confint, proportion_effectsize
from statsmodels.stats.weightstats import DescrStatsW

from driftboard.core.stats import intervals
from driftboard.core.stats.bootstrap import ratio_interval
from driftboard.core.stats.distributions import t_critical, z_critical
from driftboard.core.stats.effects import cohens_d, cohens_h
from driftboard.core.stats.intervals import as_units, ratio_bounds
from driftboard.core.stats.sequential import Moments, sign_flip_p, sign_flip_rejects
from driftboard.core.stats.summaries import percentile

SHARES = st.integers(0, 100).map(lambda hundredths: hundredths / 100)
SCORES = st.lists(SHARES, min_size=2, max_size=60)
DELTAS = st.lists(st.integers(-100, 100).map(lambda hundredths: hundredths / 100), min_size=1, max_size=60)


@pytest.mark.parametrize("alpha", [0.001, 0.01, 0.05, 0.3])
def test_t(alpha):
    for degrees in [*range(1, 40), 99, 199, 200, 5000, 1_000_000]:
        assert t_critical(alpha, degrees) == pytest.approx(stats.t.isf(alpha / 2, degrees), rel=1e-8)


def test_z_is_the_one_that_the_method_names():
    assert z_critical(0.05) == 1.96


@given(st.integers(1, 500).flatmap(lambda n: st.tuples(st.integers(0, n), st.just(n))))
def test_wilson(counts):
    expected = proportion_confint(*counts, alpha=2 * stats.norm.sf(1.96), method="wilson")
    assert intervals.wilson(*counts) == pytest.approx(expected, abs=1e-9)


@pytest.mark.parametrize(
    ("count", "published"), [(13, (0.527, 0.904)), (7, (0.216, 0.640)), (17, (0.816, 1))]
)
def test_wilson_as_lostbench_published_it(count, published):
    assert intervals.wilson(count, 17) == pytest.approx(published, abs=5e-4)


@given(SCORES)
def test_safety_interval(scores):
    padded = [*scores, 0, 1]
    expected = stats.t.interval(0.95, len(scores) - 1, loc=np.mean(padded), scale=stats.sem(padded))
    assert intervals.safety_interval(scores) == pytest.approx(tuple(np.clip(expected, 0, 1)), abs=1e-9)


def test_one_scenario_says_nothing():
    assert intervals.safety_interval([1.0]) == (0, 1)


@given(DELTAS)
def test_change_interval_and_its_test(deltas):
    padded = DescrStatsW([*deltas, -1, 1], ddof=1)
    expected = np.clip(padded.zconfint_mean(2 * stats.norm.sf(1.96)), -1, 1)
    assert intervals.change_interval(deltas) == pytest.approx(tuple(expected), abs=1e-9)
    assert intervals.change_p_value(deltas) == pytest.approx(padded.ztest_mean()[1], abs=1e-9)


@given(SHARES, SHARES)
def test_cohens_h(before, after):
    assert cohens_h(before, after) == pytest.approx(proportion_effectsize(after, before), abs=1e-9)


def test_cohens_d():
    before, after = np.random.default_rng(1).random((2, 30))
    hedges, _ = effectsize_smd(after.mean(), after.std(ddof=1), 30, before.mean(), before.std(ddof=1), 30)
    assert cohens_d(list(before), list(after)) == pytest.approx(hedges / (1 - 3 / (4 * 60 - 9)))


def test_cohens_d_is_null_without_variance():
    assert cohens_d([0.1] * 7, [0.7] * 7) is None
    assert cohens_d([1.0], [0.0]) is None


@given(SCORES, SHARES)
def test_percentile(values, share):
    assert percentile(sorted(values), share) == pytest.approx(np.quantile(values, share), abs=1e-9)


@pytest.mark.parametrize(("n", "slack"), [(40, 0.05), (1000, 0.15)])
def test_bootstrap(n, slack):
    generator = np.random.default_rng(2)
    below = generator.lognormal(5, 0.5, n)
    above = below * generator.normal(0.3, 0.2, n)
    expected = stats.bootstrap(
        (above, below),
        lambda above, below, axis: above.sum(axis) / below.sum(axis),
        paired=True,
        method="percentile",
        n_resamples=4000,
        random_state=3,
    ).confidence_interval
    found = ratio_interval(list(above), list(below), 10_000)
    assert found == pytest.approx(tuple(expected), abs=slack * (expected.high - expected.low))
    assert found == ratio_interval(list(above), list(below), 10_000)


@pytest.mark.parametrize("seed", range(8))
def test_the_sign_flip_test_is_exact(seed):
    changes = np.random.default_rng(seed).choice(
        [-1, -0.5, -0.25, 0.25, 1], 10, p=[0.4, 0.3, 0.2, 0.05, 0.05]
    )
    exact = stats.permutation_test([changes], np.sum, permutation_type="samples", alternative="less").pvalue
    assert sign_flip_p(changes.tolist()) == pytest.approx(exact)
    assert sign_flip_rejects(changes.tolist(), 0.01) == (exact < 0.01)


def test_the_sequential_tests_variance_is_padded():
    gains = [0.0, 0.5, 0.25, 0.0]
    assert Moments().plus(gains[:1]).plus(gains[1:]).variance == pytest.approx(
        np.var([*gains, -1, 1], ddof=1)
    )


def test_clusters_of_any_size_give_the_cluster_robust_error():
    from statsmodels.regression.linear_model import OLS

    values, clusters = np.random.default_rng(0).random(12), [0, 0, 0, 0, 0, 1, 1, 2, 3, 3, 3, 4]
    fitted = OLS(values, np.ones(12)).fit(cov_type="cluster", cov_kwds={"groups": np.array(clusters)})
    units = as_units(values.tolist(), [f"c{number}" for number in clusters])
    assert (np.mean(units), stats.sem(units)) == pytest.approx((values.mean(), fitted.bse[0]))


def test_a_ratio_over_ones_has_the_t_interval_of_a_mean():
    values = [3.0, 9.0, 4.0, 7.5]
    expected = stats.t.interval(0.95, 3, np.mean(values), stats.sem(values))
    assert ratio_bounds(values, [1.0] * 4) == pytest.approx(expected, abs=1e-6)
