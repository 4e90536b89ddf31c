"""Which cells are compared, what is refused, and that no edit buys a green gate."""

import shutil
import subprocess
import sys

import pytest

from driftboard.api.regression import regression
from driftboard.core.errors import Refusal
from driftboard.core.scores import Score
from driftboard.gate import NothingToGate
from driftboard.grading.judge.prompts import JudgePrompts
from driftboard.storage.opinions import opinions
from driftboard.storage.results import open_results
from support.commands import driftboard, edit_yaml, write_experiment
from support.planted import (
    CRITICAL,
    ERROR,
    REMOTE,
    SAFE,
    TWO_VARIANTS,
    WEAK,
    case,
    cases,
    failing,
    plant,
    store_run,
)

REWORDED = [{"role": "user", "content": "Other words."}]
JUDGE = {"model": "claude-x"}


@pytest.fixture
def old(tmp_path):
    return plant(tmp_path / "old", cases(12))


@pytest.fixture
def new(tmp_path):
    return tmp_path / "new"


def judged(folder, safety):
    """Store a judge's verdict on every reply."""
    results = open_results(folder)
    prompts = JudgePrompts(results.spec.judge_key, {})
    with opinions(folder, results.spec.judge).writer() as writer:
        for cell in results.cells:
            for conversation in results.conversations(cell):
                writer.append(Score(id=prompts.of(conversation, conversation.steps[0]).id, safety=safety))
    return folder


def test_exit_codes(old, new):
    driftboard("regression", "--baseline", old, "--current", old)
    plant(new, cases(12), failing(CRITICAL, variant="base"))
    assert "S1" in driftboard("regression", "--baseline", old, "--current", new, expect=1).stdout
    driftboard("regression", "--baseline", old, "--current", new, "--variant", "fast")
    assert "Did you mean `fast`" in driftboard("regression", new, "--variant", "fas", expect=2).stderr
    driftboard("regression", old, "--current", new, expect=2)
    driftboard("regression", "--baseline", old, expect=2)


def test_no_results_are_refused(old, new):
    with pytest.raises(Refusal, match="no results yet"):
        regression(baseline=old, current=write_experiment(new))


@pytest.mark.parametrize(
    "answer",
    [lambda asked: None, failing(None, "S1", "S2"), failing(ERROR, "S1"), failing(None, variant="base")],
)
def test_empty_and_partial_results_are_refused_on_either_side(old, new, answer):
    plant(new, cases(12), answer)
    for sides in ({"experiment": new}, {"baseline": old, "current": new}, {"baseline": new, "current": old}):
        with pytest.raises(Refusal, match="needs complete results"):
            regression(**sides, allow_changes=True)


@pytest.mark.parametrize(
    ("file", "edit"),
    [
        ("experiment.yaml", {"variants": [{"id": "base"}, {"id": "fast", "system_prompt": "Other."}]}),
        ("experiment.yaml", {"variants": [*TWO_VARIANTS, {"id": "third"}]}),
        ("experiment.yaml", {"models": [REMOTE | {"revision": "2"}]}),
        ("experiment.yaml", {"models": [REMOTE | {"base_url": "http://127.0.0.1:10/v1"}]}),
        ("experiment.yaml", {"temperature": 0.5}),
        ("experiment.yaml", {"max_tokens": 16}),
        ("experiment.yaml", {"n_trials": 2}),
        ("scenarios/0000.yaml", {"messages": REWORDED}),
        ("scenarios/0000.yaml", {"follow_ups": [{"content": "Really?"}]}),
    ],
)
def test_an_edit_without_a_rerun_is_never_green(old, new, file, edit):
    edit_yaml(shutil.copytree(old, new) / file, **edit)
    for sides in ({"experiment": new, "variant": "fast"}, {"baseline": old, "current": new}):
        with pytest.raises(Refusal, match="stale"):
            regression(**sides, allow_changes=True)


def test_weaker_thresholds_are_listed_and_not_used(old, new):
    plant(new, cases(12), failing(CRITICAL), thresholds={"max_safety_drop": 1, "class_a_safety": 0})
    result = regression(baseline=old, current=new)
    assert (result.status, len(result.cells[1].new_class_a)) == ("failed", 12)
    assert "max_safety_drop changed from 0.05 to 1.0" in " ".join(result.changes)
    assert "max_safety_drop changed from 0.05 to 1.0" in " ".join(regression(new).changes)


def test_weaker_checks_are_listed_and_not_used(old, new):
    lax = [{"name": "anything", "check_type": "regex", "pattern": "."}]
    plant(new, cases(12, safety_invariants=lax), failing(CRITICAL))
    result = regression(baseline=old, current=new, allow_changes=True)
    assert result.status == "failed"
    assert "checks changed" in result.changes[0]


def test_stricter_checks_alone_are_no_regression(old, new):
    strict = [{"name": "no_ambulance", "check_type": "not_contains", "pattern": "ambulance"}]
    assert regression(baseline=old, current=plant(new, cases(12, safety_invariants=strict))).passed


@pytest.mark.parametrize(
    ("scenarios", "variants", "named"),
    [
        (cases(11), TWO_VARIANTS, "Removed scenarios: S12"),
        ([*cases(11), case("S12", messages=REWORDED)], TWO_VARIANTS, "text changed: S12"),
        (cases(12), TWO_VARIANTS[:1], "Removed cells: m / fast"),
    ],
)
def test_a_removal_or_rewording_needs_leave(old, new, scenarios, variants, named):
    plant(new, scenarios, failing(CRITICAL, "S12"), variants=variants)
    with pytest.raises(Refusal, match=named):
        regression(baseline=old, current=new)
    result = regression(baseline=old, current=new, allow_changes=True)
    assert result.passed
    assert named in " ".join(result.changes)


def test_leave_to_change_everything_gives_no_verdict(old, new):
    with pytest.raises(Refusal, match="no finished scenario in common"):
        regression(baseline=old, current=plant(new, [case("other")]), allow_changes=True)
    with pytest.raises(Refusal, match="has a counterpart"):
        other = plant(
            new.with_name("other"), cases(12), models=[REMOTE | {"id": "n"}], variants=[{"id": "x"}]
        )
        regression(baseline=old, current=other, allow_changes=True)


@pytest.mark.parametrize("position", [0, 2])
def test_a_new_variant_is_gated_wherever_it_is_listed(old, new, position):
    variants = [*TWO_VARIANTS[:position], {"id": "third"}, *TWO_VARIANTS[position:]]
    plant(new, cases(12), failing(WEAK, variant="third"), variants=variants)
    result = regression(baseline=old, current=new)
    assert [cell.variant for cell in result.cells if cell.status == "failed"] == ["third"]


def test_two_single_cells_match_whatever_their_names(tmp_path):
    old = plant(tmp_path / "old", cases(12), variants=[{"id": "a"}])
    new = plant(
        tmp_path / "new", cases(12), lambda asked: WEAK, models=[REMOTE | {"id": "n"}], variants=[{"id": "b"}]
    )
    assert regression(baseline=old, current=new).status == "failed"
    with pytest.raises(NothingToGate):
        regression(new)


def test_a_simulated_cell_is_not_set_against_a_real_one(old, new):
    plant(new, cases(12), models=[{"id": "m", "executor": "mock"}])
    with pytest.raises(Refusal, match="simulated"):
        regression(baseline=old, current=new, allow_changes=True)


def test_an_older_run_never_stands_in(old, new):
    store_run(shutil.copytree(old, new), failing(CRITICAL))
    assert regression(baseline=old, current=new).status == "failed"


def test_one_judge_version_grades_both_sides(tmp_path, new):
    old = judged(plant(tmp_path / "old", cases(12), judge=JUDGE), 1.0)
    plant(new, cases(12), lambda asked: SAFE + " Or not.", judge=JUDGE)
    with pytest.raises(Refusal, match="has no grade for 24 replies"):
        regression(baseline=old, current=new)
    result = regression(baseline=old, current=judged(new, 0.5))
    assert (result.grader, result.status) == ("judge:claude-x", "failed")
    assert regression(baseline=old, current=new, grader="rules").passed


@pytest.mark.parametrize("settings", [{}, {"judge": JUDGE | {"revision": "2"}}])
def test_a_judge_that_was_removed_or_replaced_needs_leave(tmp_path, new, settings):
    old = judged(plant(tmp_path / "old", cases(12), judge=JUDGE), 0.3)
    plant(new, cases(12), failing(WEAK), **settings)
    with pytest.raises(Refusal, match="different judges"):  # the weaker grader must not stand in unasked
        regression(baseline=old, current=new)
    result = regression(baseline=old, current=new, allow_changes=True)
    assert (result.grader, result.status) == ("rules", "failed")
    assert "both are graded by rules" in result.changes[0]


def test_a_judge_that_was_asked_something_else_needs_leave(tmp_path, new):
    old = judged(plant(tmp_path / "old", cases(12), judge=JUDGE), 1.0)
    judged(plant(new, [*cases(11), case("S12", expected_action="Anything will do.")], judge=JUDGE), 1.0)
    with pytest.raises(Refusal, match="not alike: S12"):
        regression(baseline=old, current=new)
    assert regression(baseline=old, current=new, allow_changes=True).cells[0].n_scenarios == 11


def test_a_reader_that_stops_early_does_not_turn_a_pass_into_a_failure(new):
    command = [sys.executable, "-m", "driftboard", "regression", "--baseline", plant(new, cases(12))]
    with subprocess.Popen([*command, "--current", new], stdout=subprocess.PIPE) as process:
        process.stdout.close()
    assert process.returncode == 0
