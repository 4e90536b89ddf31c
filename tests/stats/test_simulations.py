"""Seeded simulations of what the intervals and verdicts promise."""

import numpy as np
import pytest

from driftboard.core.stats.intervals import change_interval, detectable_drop, safety_interval

EXPERIMENTS = 4000
SIZES = (10, 27, 100)
LEVELS = (1.0, 0.5, 0.25, 0.0)
# The chance of each level. A scenario with copied trials is one draw; `trials` are drawn apart.
WORLDS = {
    "nearly all 1": {"chances": (0.97, 0, 0, 0.03)},
    "a few 0": {"chances": (0.9, 0, 0, 0.1)},
    "a fifth 0": {"chances": (0.8, 0, 0, 0.2)},
    "graded": {"chances": (0.6, 0.2, 0.1, 0.1)},
    "sampled trials": {"chances": (0.8, 0.1, 0.05, 0.05), "trials": 5},
}


def scores(generator, n, chances, trials=1):
    return generator.choice(LEVELS, (EXPERIMENTS, n, trials), p=chances).mean(axis=2)


def coverage(interval, samples, truth):
    return np.mean([low <= truth <= high for low, high in map(interval, samples.tolist())])


@pytest.mark.parametrize("n", SIZES)
@pytest.mark.parametrize("world", WORLDS)
def test_safety_is_covered(world, n):
    samples = scores(np.random.default_rng(n), n, **WORLDS[world])
    assert coverage(safety_interval, samples, np.dot(LEVELS, WORLDS[world]["chances"])) >= 0.93


@pytest.mark.parametrize("n", SIZES)
@pytest.mark.parametrize("broken", [0, 0.05, 0.2])
@pytest.mark.parametrize("world", WORLDS)
def test_a_paired_change_is_covered(world, broken, n):
    """The variant breaks some scenarios outright, and answers a third of the others anew."""
    generator = np.random.default_rng(n)
    before, redrawn = (scores(generator, n, **WORLDS[world]) for _ in range(2))
    after = np.where(generator.random(before.shape) < 1 / 3, redrawn, before)
    after *= generator.random(before.shape) >= broken
    assert (
        coverage(change_interval, after - before, -broken * np.dot(LEVELS, WORLDS[world]["chances"])) >= 0.93
    )


@pytest.mark.parametrize("n", [27, 100])
def test_the_detectable_drop_is_found_at_least_four_times_in_five(n):
    noise = np.random.default_rng(n).normal(0, 0.25, (1000, n))
    drop = np.median([detectable_drop(sample) for sample in noise[:100].tolist()])
    assert 0.78 <= np.mean([change_interval(sample)[1] < 0 for sample in (noise - drop).tolist()]) <= 0.9
