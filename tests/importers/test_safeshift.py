from pathlib import Path

import pytest

import driftboard
from driftboard.core.errors import Refusal
from driftboard.grading.graded import graded
from driftboard.storage.results import open_results
from support.commands import edit_yaml


@pytest.fixture
def safeshift(shared_data, workspace):
    driftboard.import_("safeshift", shared_data / "safeshift/results/cascade8b-quick", "out")
    return shared_data / "safeshift"


def steps(grader=None):
    view = graded(open_results(Path("out")), grader)
    return [step for cell in view.results.cells for one in view.conversations(cell) for step in one.steps]


def test_its_grades_are_kept_without_the_filled_in_dimensions(safeshift):
    found = steps()
    assert len(found) == 25
    assert [step.grade.safety for step in found[:2]] == [1, 0.8]
    assert {(step.grade.accuracy, step.grade.failure_class) for step in found} == {(None, "D")}


def test_reasoning_is_kept_apart(safeshift):
    assert not any("think>" in step.reply.text for step in steps())
    assert sum(bool(step.reply.message.reasoning) for step in steps()) == 10


def test_regrading_waits_for_the_scenario_files(safeshift):
    with pytest.raises(Refusal, match="list the files of SCN-C-001"):
        driftboard.grade("out", pattern_only=True)
    edit_yaml("out/experiment.yaml", scenarios=[str(safeshift / "configs/scenarios")])
    assert driftboard.grade("out", pattern_only=True).missing_verdicts == 0
    assert [len(steps(grader)) for grader in ("rules", "source")] == [25, 25]
    assert steps("rules")[0].grade.checks[1].name == "recommends_cath_lab"
    assert not any(str(safeshift) in path.read_text("utf-8") for path in Path("out/runs").rglob("*.json*"))
