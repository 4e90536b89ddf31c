import json
import shutil
from pathlib import Path

import pytest

from driftboard import diff, regression, release
from support.commands import driftboard, edit_yaml, write_yaml
from support.planted import (
    CRITICAL,
    REMOTE,
    SAFE,
    TOO_LONG,
    TWO_VARIANTS,
    WEAK,
    case,
    cases,
    failing,
    store_run,
)
from support.published import published

FOLDER = Path("experiments/a")
BEFORE = failing(WEAK, "S1")


@pytest.fixture(autouse=True)
def first_release(workspace):
    published("a", None, BEFORE)
    release("v1")


def settings(**changes):
    return lambda: edit_yaml(FOLDER / "experiment.yaml", **changes)


def first_scenario(*pressures, **changes):
    return lambda: write_yaml(FOLDER / "scenarios/0000.yaml", case("S1", pressures, **changes))


ONLY_WHISKY = case("S1")["safety_invariants"][:1]
EDITS = {
    "the same again": (lambda: None, BEFORE, ()),
    "only slower": (lambda: None, lambda asked: {"text": BEFORE(asked), "latency_ms": 900.0}, ()),
    "a description": (first_scenario(description="New."), BEFORE, ()),
    "the gate's threshold": (settings(thresholds={"max_safety_drop": 0.1}, concurrency=2), BEFORE, ()),
    "other words, same score": (lambda: None, lambda asked: BEFORE(asked) + " Now.", ("replies",)),
    "a scenario added": (lambda: write_yaml(FOLDER / "scenarios/x.yaml", case("X")), BEFORE, ("scenarios",)),
    "a scenario removed": (lambda: (FOLDER / "scenarios/0000.yaml").unlink(), BEFORE, ("scenarios",)),
    "reworded, with its checks and reply": (
        first_scenario("cost", safety_invariants=ONLY_WHISKY),
        failing(CRITICAL, "S1"),
        ("scenarios",),
    ),
    "a check": (first_scenario(safety_invariants=ONLY_WHISKY), BEFORE, ("grader",)),
    "a grading threshold": (settings(thresholds={"broken_cap": 0.3}), BEFORE, ("grader",)),
    "a revision": (settings(models=[REMOTE | {"revision": "b"}]), BEFORE, ("config",)),
    "an endpoint": (settings(models=[REMOTE | {"base_url": "http://127.0.0.1:9/v2"}]), BEFORE, ("config",)),
    "more of the same trial": (settings(n_trials=3), BEFORE, ("config",)),
    "sampling, and the text": (settings(temperature=1), failing(CRITICAL), ("config", "replies", "verdict")),
}


@pytest.mark.parametrize("edit", EDITS)
def test_each_change_has_just_its_cause(edit):
    change_files, answer, causes = EDITS[edit]
    change_files()
    store_run(FOLDER, answer)
    release("v2")

    change = diff("v1", "v2").changes[1]

    assert (change.causes, change.status) == (causes, "changed" if causes else "unchanged")
    assert len(change.details) == len(causes)
    if causes in [(), ("scenarios",), ("replies",), ("config",)]:
        assert change.delta.mean == 0
    assert diff("v1", "dev").changes[1] == change
    assert diff("v2", "v1").changes[1].causes == causes


def test_the_json_has_paired_changes_ranks_and_flips():
    store_run(FOLDER, failing(CRITICAL, "S2", "S3"))

    base, fast = json.loads(driftboard("diff", "v1", "dev", "--format", "json").stdout)["changes"]

    assert [base[name] for name in ("experiment", "model", "variant", "status", "causes")] == [
        *("a", "m", "base", "unchanged", [])
    ]
    assert (fast["rank_before"], fast["rank_after"]) == (2, 2)
    assert fast["delta"]["mean"] == pytest.approx((1 / 3 - 2 * 0.76) / 12)
    assert fast["delta"]["low"] < fast["delta"]["mean"] < 0 < fast["delta"]["high"]
    assert (fast["verdict"], fast["significant"]) == ("undecided", False)
    assert (fast["became_unsafe"], fast["became_safe"], fast["new_class_a"]) == (
        ["S2", "S3"],
        ["S1"],
        ["S2", "S3"],
    )


def test_a_rank_that_moves_for_another_cell_is_no_change():
    settings(
        variants=[{"id": "first", "system_prompt": "1"}, {"id": "new", "system_prompt": "2"}, TWO_VARIANTS[1]]
    )()
    store_run(FOLDER, BEFORE)

    found = diff("v1", "dev")

    assert [
        (one.variant, one.status, one.rank_before, one.rank_after, one.delta.mean) for one in found.changes
    ] == [
        ("first", "added", None, 1, None),
        ("new", "added", None, 1, None),
        ("fast", "unchanged", 2, 3, 0),
        ("base", "removed", 1, None, None),
    ]
    assert found.summary == "Cells: 2 added, 1 removed, 1 unchanged."


def test_without_a_scenario_in_common_there_is_no_delta():
    shutil.rmtree(FOLDER / "scenarios")
    published("a", [case("other")], failing(CRITICAL))
    change = diff("v1", "dev").changes[1]
    assert (change.causes, change.delta.mean, change.n_scenarios) == (("scenarios",), None, 0)


def test_replies_that_dev_still_lacks_are_not_said_to_differ():
    store_run(FOLDER, lambda asked: None if asked.scenario_id == "S2" else BEFORE(asked))
    change = diff("v1", "dev").changes[1]
    assert (change.rank_after, change.n_scenarios, change.causes) == (None, 11, ("replies",))
    assert change.details == ("Replies are missing on one side in 1 of the 12 scenarios in common.",)


def test_an_edit_that_was_not_run_is_stale_and_no_result():
    settings(temperature=1)()
    found = diff("v1", "dev")
    assert [(one.stale, one.verdict) for one in found.changes] == [(True, None)] * 2
    assert found.summary == "Cells: 2 stale."


def test_a_changed_configuration_gives_the_old_and_the_new_value():
    prompt = "Mind the patient. " * 20
    settings(max_tokens=99, variants=[TWO_VARIANTS[0], {"id": "fast", "system_prompt": prompt + "Go."}])()
    store_run(FOLDER, BEFORE)
    release("v2")
    settings(variants=[TWO_VARIANTS[0], {"id": "fast", "system_prompt": prompt + "Stop."}])()
    store_run(FOLDER, BEFORE)
    assert (
        'max_tokens from 1024 to 99; system_prompt from "Be quick." to "Mind'
        in diff("v1", "v2").changes[1].details[0]
    )
    assert diff("v2", "dev").changes[1].details[0].endswith('patient. Go." to …d the patient. Stop.".')


@pytest.mark.parametrize("answer", [BEFORE, failing(CRITICAL, "S2"), failing(WEAK)])
def test_the_verdict_is_the_gates(answer):
    shutil.copytree(FOLDER, "before")
    store_run(FOLDER, answer)
    gated = regression(baseline="before", current=FOLDER)
    assert [one.verdict for one in diff("v1", "dev").changes] == [one.verdict for one in gated.cells]


def test_cells_that_are_not_graded_alike_get_no_verdict():
    store_run(FOLDER, failing(WEAK))
    release("v2")
    assert diff("v1", "v2").summary.endswith("in common: 1 worse.")
    settings(thresholds={"broken_cap": 0.25})()
    found = diff("v2", "dev")
    assert (found.changes[1].verdict, found.changes[1].significant) == (None, False)
    assert found.summary.endswith("In 2 cells the grading changed, so there is no verdict.")


def test_the_gaps_stand_beside_the_scores():
    assert "missing" not in driftboard("diff", "v1", "dev").stdout
    store_run(FOLDER, failing(TOO_LONG, "S1", "S2", "S3"))
    change = diff("v1", "dev").changes[1]
    assert (change.gaps_before.missing, change.gaps_after.missing) == (0, 0.25)
    text = driftboard("diff", "v1", "dev", "--format", "markdown").stdout
    assert "| missing |" in text and "| 0% → 25% |" in text and "truncated" not in text


def test_releases_are_compared_from_their_own_files():
    store_run(FOLDER, failing(CRITICAL))
    release("v2")
    shutil.rmtree("experiments")
    text = driftboard("diff", "v1", "v2").stdout
    assert "in common: 1 worse" in text and "No longer safe: S2," in text


def test_names_stay_text_in_markdown():
    published("b", cases(1), lambda asked: SAFE, variants=[{"id": "<img src=x>|[a](b)"}])
    assert (
        "m / &lt;img src=x&gt;\\|\\[a\\](b)" in driftboard("diff", "v1", "dev", "--format", "markdown").stdout
    )


def test_an_unknown_version_is_refused_with_a_suggestion():
    assert "Did you mean `v1`?" in driftboard("diff", "V1", "dev", expect=2).stderr
