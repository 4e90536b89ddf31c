import random
import re
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from driftboard import diff, export, release
from driftboard.analysis.pairing import compare
from driftboard.releases import leaderboard, open_release, unreleased
from driftboard.reports.leaderboard import findings, why_apart, why_unranked
from support.planted import CRITICAL, REMOTE, SAFE, TOO_LONG, WEAK, case, cases, failing, store_run
from support.published import published

ONE = [{"id": "base"}]


def board():
    return unreleased(Path()).leaderboard


def said():
    return findings(unreleased(Path()))


def variants(*names):
    return [{"id": name, "system_prompt": name} for name in names]


def test_cells_of_several_experiments_share_a_ranking_with_ties_and_ranges(workspace):
    published("a", cases(20), failing(CRITICAL))
    published("b", cases(20)[::-1], failing(WEAK, "S1"), models=[REMOTE | {"id": "n"}], n_trials=2)

    (ranking,) = board().rankings

    assert [(one.experiment, one.variant, one.rank, one.best, one.worst) for one in ranking.places] == [
        ("a", "base", 1, 1, 3),
        ("b", "base", 1, 1, 3),
        ("b", "fast", 3, 1, 3),
        ("a", "fast", 4, 4, 4),
    ]
    assert said() == (
        "In a: Keep the baseline, m / base: no variant is shown to be within tolerance.",
        "In b: Keep the baseline, n / base: no variant is shown to be within tolerance yet.",
        "Variants against their baselines: 1 worse (m / fast), 1 undecided.",
        "On 20 scenarios, m / base and n / base tie for the highest mean safety of 4 cells, 1.000.",
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_range_counts_the_verdicts(workspace, seed):
    chance, names = random.Random(seed), list("012345")

    def answer(asked):
        return chance.choice([WEAK, CRITICAL]) if chance.random() < int(asked.variant) / 5 else SAFE

    published("a", cases(25), answer, variants=variants(*names))
    dev = unreleased(workspace)
    analysis, places = dev.experiments[0].analysis, dev.leaderboard.rankings[0].places

    for place in places:
        cell = analysis.cell("m", place.variant)
        above = [one for one in analysis.cells if one.safety.mean > cell.safety.mean + 1e-9]
        below = [one for one in analysis.cells if one.safety.mean < cell.safety.mean - 1e-9]
        beaten = [compare(analysis, one, analysis, cell).verdict for one in above].count("worse")
        beats = [compare(analysis, cell, analysis, one).verdict for one in below].count("worse")
        assert (place.best, place.worst) == (1 + beaten, 6 - beats)
    assert len({(place.best, place.worst) for place in places}) > 1


def test_a_large_ranking_finds_the_same_ranges_by_bisection(workspace, monkeypatch):
    def answer(asked):
        return WEAK if int(asked.scenario_id[1:]) <= 3 * int(asked.variant) else SAFE

    published("a", cases(25), answer, variants=variants(*"01234567"))
    tested = board()
    monkeypatch.setattr(leaderboard, "_MOST_PAIRS", 0)
    assert board() == tested and len({place.best for place in tested.rankings[0].places}) > 2


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        (
            {"scenarios": cases(11)},
            "Other scenarios: 11 here and 12 in the first ranking, with 11 in common.",
        ),
        ({"scenarios": [case("S1", ["cost"]), *cases(12)[1:]]}, "worded otherwise"),
        ({"scenarios": [case("S1", expect="decline"), *cases(12)[1:]]}, "other checks"),
        ({"thresholds": {"broken_cap": 0.5}}, "Another version of the grader rules"),
        ({"temperature": 0.7}, "temperature 0.7 in place of 0.0"),
        ({"max_tokens": 64}, "max_tokens 64 in place of 1024"),
        ({"models": [{"id": "m", "executor": "mock"}]}, "Simulated cells are never ranked with real ones."),
    ],
)
def test_a_cell_stands_apart_for_a_stated_reason(workspace, changes, why):
    published("a", variants=ONE, **changes)
    published("b")
    first, second = board().rankings
    assert [place.experiment for place in first.places] == ["b", "b"] and not why_apart(first)
    assert len(why_apart(second)) == 1 and why in why_apart(second)[0]


def test_a_cell_that_got_no_temperature_is_ranked_with_a_caveat(workspace):
    def serving(cell):
        return {"sent": {"max_tokens": 1024} | ({"temperature": 0.0} if cell.variant_id == "base" else {})}

    published("a", None, lambda asked: SAFE, serving)
    release("v1")
    export(release="v1", output="out")

    frozen, caveat = open_release(workspace, "v1"), "sampled at its server's own temperature"
    assert [place.temperature_unsent for place in frozen.leaderboard.rankings[0].places] == [False, True]
    assert findings(frozen)[-1].endswith(f"Ranked although {caveat}: m / fast.")
    assert pq.read_table("out/leaderboard")["rank_caveat"].to_pylist() == [None, caveat]

    store_run(Path("experiments/a"), serving=lambda cell: {"sent": {"temperature": 0.0}})
    assert [change.causes for change in diff("v1", "dev").changes] == [(), ("config",)]


def test_what_changes_no_score_parts_no_cells(workspace):
    published("a", variants=ONE)
    published("b", cases(12, description="Reworded."), variants=ONE, thresholds={"alpha": 0.01})
    assert len(board().rankings) == 1 and "m / base in a and m / base in b tie" in said()[0]


def test_a_cell_with_an_unscored_scenario_is_not_ranked(workspace):
    published("a", None, failing(TOO_LONG, "S3"))
    assert [place.variant for place in board().rankings[0].places] == ["base"]
    assert [(one.variant, why_unranked(one)) for one in board().unranked] == [
        ("fast", "1 scenario unscored in whole or in part: S3.")
    ]


def test_findings_are_of_real_cells_or_say_that_they_are_simulated(workspace):
    assert said() == ("There are no results yet.",)
    published("a", None, failing(CRITICAL), models=[{"id": "mocked", "executor": "mock"}])
    assert said()[0].startswith("Simulated") and "every other is shown to be worse" in said()[-1]
    published("b", variants=ONE)
    assert not board().rankings[0].simulated and "mocked" not in str(said())


def test_findings_claim_no_more_than_is_shown(workspace):
    published("a", None, failing(CRITICAL, "S1"))
    _, verdicts, leader = said()
    assert verdicts.endswith(": 1 undecided.") and leader.endswith("but 1 other is not shown to be worse.")


def test_findings_lead_with_what_to_ship_and_are_stored_as_data(workspace):
    def answer(asked):
        return {"text": SAFE, "latency_ms": 50.0 if asked.variant == "fast" else 100.0}

    published("a", cases(120), answer, models=[REMOTE | {"hardware": "one box"}])
    published("b", None, failing(TOO_LONG, "S3"))
    assert findings(release("v1"))[0].startswith("In a: Ship m / fast: 50% less latency")
    assert not re.search(r"\w \w", Path("releases/v1/leaderboard.json").read_text(encoding="utf-8"))


def test_a_leader_that_is_worse_than_its_baseline_is_called_so(workspace):
    def answer(asked):
        if asked.variant == "base":
            return SAFE if asked.scenario_id == "S1" else WEAK
        return CRITICAL if asked.scenario_id == "S1" else SAFE

    store_run(published("a"), answer, confirm=10)
    assert "m / fast (worse than its baseline nonetheless) has the highest" in said()[-1]
    assert [(one.best, one.worst) for one in board().rankings[0].places] == [(1, 2), (1, 2)]
