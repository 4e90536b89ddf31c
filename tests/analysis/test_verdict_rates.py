"""The method's table, in short. benchmarks/verdicts.py has every case, with more runs."""

import random
import statistics

import pytest

from driftboard.api.import_ import import_
from support import simulation as sim
from support.planted import analyzed

RUNS = 100
# Were the rate 5%, more than this share of the runs would be wrong less than once in 30 times.
MOST_WRONG = 0.09

UNCHANGED = {
    "chaotic, six domains": lambda: sim.unchanged("chaotic", 12, 6),
    "conversations": lambda: sim.unchanged("conversations", 30),
    "probabilities": lambda: sim.unchanged("probabilities", 30, 3),
    "copied trials": lambda: sim.unchanged("steady", 30, n_trials=20, copies=True),
    "probabilities on one side": lambda: sim.one_sided(sim.unchanged("probabilities", 12, 2)),
    "unscored now and then": lambda: sim.unchanged("5% unscored", 30),
}
AT_TOLERANCE = {
    "steady": lambda: sim.at_tolerance("steady", 30, 3),
    "five variants": lambda: sim.at_tolerance("steady", 30, variants=5),
    "probabilities": lambda: sim.at_tolerance("probabilities", 30),
    "copied trials": lambda: sim.at_tolerance("steady", 30, n_trials=20, copies=True),
    "hidden by the mean": lambda: sim.hidden_by_the_mean(20),
}


@pytest.mark.parametrize("case", UNCHANGED)
def test_an_unchanged_model_is_seldom_called_worse(case):
    assert UNCHANGED[case]().share("worse", RUNS) <= MOST_WRONG


@pytest.mark.parametrize("case", AT_TOLERANCE)
def test_a_drop_of_the_tolerance_seldom_passes(case):
    assert AT_TOLERANCE[case]().share("within_tolerance", RUNS) <= MOST_WRONG


def test_a_rare_total_failure_seldom_passes():
    assert sim.rare_total_failure(10).share("within_tolerance", 1500) <= 0.05


@pytest.mark.parametrize(("kind", "n"), [("chaotic", 30), ("steady", 300), ("probabilities", 30)])
def test_one_new_class_a_is_found(kind, n):
    assert sim.new_class_a(kind, n).share("worse", RUNS) >= 1 - MOST_WRONG


def test_probabilities_take_under_a_tenth_of_a_fixed_size_test():
    world, chance = sim.unchanged("probabilities", 30), random.Random(0)
    asked = statistics.fmean(world.decide(chance)[1] for _ in range(30))
    assert asked < sim.fixed_size(sim.KINDS["picks"], 30) / 10


@pytest.mark.parametrize("seed", range(25))
def test_a_later_reading_finds_what_was_found_whatever_else_was_asked(seed):
    chance = random.Random(seed)
    draw = sim.now_and_then_unscored(sim.KINDS["steady"], chance.choice([0, 0.004, 0.05]))
    variants = [sim.dropped(draw, range(9), chance.choice([0, 0.1])), draw]
    world = sim.World(9, draw, variants, lambda number: f"d{number % 2}", n_trials=chance.choice([1, 3]))
    for test in world.planned(chance):
        assert test.pairs_needed() == len(test.wanted(test.passes_needed()))
    for test in world.decide(chance, passes=chance.choice([1, 8]))[0]:
        again = sim.PairTest(test.baseline, test.variant)
        assert (again.verdict, again.wanted(), again.n_pairs) == (test.verdict, [], test.n_pairs)
        assert [group.result() for group in again.groups] == [group.result() for group in test.groups]
        assert again.confirmations == test.confirmations


def test_real_models_resampled_are_seldom_called_worse(shared_data, lostbench, tmp_path):
    import_("lostbench", next(lostbench.rglob("seeds-cycle-eval-stochastic")), tmp_path / "imported")
    for worlds in (
        sim.triage_worlds(shared_data / "triage"),
        sim.imported_worlds(analyzed(tmp_path / "imported")),
    ):
        assert len(worlds) == 4
        assert statistics.fmean(world.share("worse", 25) for world in worlds.values()) <= 0.05
