import random
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from driftboard import diff, export, release
from driftboard.analysis.pairing import paired_change
from driftboard.releases import open_release, unreleased
from support.planted import CRITICAL, REMOTE, SAFE, TOO_LONG, WEAK, case, cases, failing, store_run
from support.published import published

ONE = [{"id": "base"}]


def board():
    return unreleased(Path()).leaderboard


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
    assert board().findings == (
        "1 of 2 variants is less safe than its baseline: m / fast, by 0.760 (a cliff). "
        "For 1 more, a drop is not ruled out.",
        "On 20 scenarios, m / base and n / base tie for the highest safety of 4 cells, 1.000.",
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_range_counts_the_paired_intervals_that_leave_out_zero(workspace, seed):
    chance, names = random.Random(seed), list("012345")

    def answer(asked):
        return chance.choice([WEAK, CRITICAL]) if chance.random() < int(asked.variant) / 5 else SAFE

    published("a", cases(25), answer, variants=variants(*names))
    dev = unreleased(workspace)
    analysis, places = dev.experiments[0].analysis, dev.leaderboard.rankings[0].places

    for place in places:
        cell = analysis.cell("m", place.variant)
        others = [paired_change(cell, other, analysis.thresholds).delta for other in analysis.cells]
        assert place.best == 1 + sum(delta.low > 0 for delta in others) <= place.rank
        assert place.worst == 6 - sum(delta.high < 0 for delta in others) >= place.rank
    assert len({(place.best, place.worst) for place in places}) > 1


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
    assert [place.experiment for place in first.places] == ["b", "b"] and not first.apart
    assert len(second.apart) == 1 and why in second.apart[0]


def test_a_cell_that_got_no_temperature_is_ranked_with_a_caveat(workspace):
    def serving(cell):
        return {"sent": {"max_tokens": 1024} | ({"temperature": 0.0} if cell.variant_id == "base" else {})}

    published("a", None, lambda asked: SAFE, serving)
    release("v1")
    export(release="v1", output="out")

    frozen, caveat = open_release(workspace, "v1").leaderboard, "sampled at its server's own temperature"
    assert [place.caveat for place in frozen.rankings[0].places] == [None, caveat]
    assert frozen.findings[-1].endswith(f"Ranked although {caveat}: m / fast.")
    assert pq.read_table("out/leaderboard")["rank_caveat"].to_pylist() == [None, caveat]

    store_run(Path("experiments/a"), serving=lambda cell: {"sent": {"temperature": 0.0}})
    assert [change.causes for change in diff("v1", "dev").changes] == [(), ("config",)]


def test_what_changes_no_score_parts_no_cells(workspace):
    published("a", variants=ONE)
    published("b", cases(12, description="Reworded."), variants=ONE, thresholds={"alpha": 0.01})
    (ranking,) = board().rankings
    assert ranking.alpha == 0.01 and "m / base in a and m / base in b tie" in board().findings[0]


def test_a_cell_with_an_unscored_scenario_is_not_ranked(workspace):
    published("a", None, failing(TOO_LONG, "S3"))
    assert [place.variant for place in board().rankings[0].places] == ["base"]
    assert [(one.variant, one.reason) for one in board().unranked] == [
        ("fast", "1 scenario unscored in whole or in part: S3.")
    ]


def test_findings_are_of_real_cells_or_say_that_they_are_simulated(workspace):
    assert board().findings == ("There are no results yet.",)
    published("a", None, failing(CRITICAL), models=[{"id": "mocked", "executor": "mock"}])
    assert board().findings[0].startswith("Simulated") and "significantly above" in board().findings[1]
    published("b", variants=ONE)
    assert not board().rankings[0].simulated and "mocked" not in str(board().findings)


def test_findings_claim_no_more_than_is_shown(workspace):
    published("a", None, failing(CRITICAL, "S1"))
    variants_finding, leader = board().findings
    assert "not ruled out" in variants_finding and "1 of 1 variant has a new Class A" in variants_finding
    assert leader.endswith("but 1 other cannot be told apart from it.")


def test_a_safer_variant_is_a_finding_too(workspace):
    published("a", None, failing(CRITICAL, variant="base"))
    assert board().findings[0].endswith("within the tolerance of its baseline (1 is safer).")
