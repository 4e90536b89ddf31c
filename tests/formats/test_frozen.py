"""What an earlier driftboard stored must open, whole, in this one.

`v1/` is a workspace in the first version of every format. Never change it: add a folder for a new version.
"""

import json
import shutil
from pathlib import Path

import pyarrow.parquet
import pytest
import yaml

import driftboard
from driftboard.releases import open_release, release_names
from support.commands import REPOSITORY, edit_yaml

SAMPLES = Path(__file__).parent
EXPECTED = json.loads((SAMPLES / "v1.expected.json").read_bytes())


@pytest.fixture(autouse=True)
def stored(workspace):
    shutil.copytree(SAMPLES / "v1", workspace, dirs_exist_ok=True)


def safety(analysis):
    return {cell.label: [cell.n_replies, cell.n_missing, cell.safety.mean] for cell in analysis.cells}


def test_no_reply_is_asked_for_again():
    assert driftboard.check("experiments/sweep")[0].requests == 0
    first, second = sorted(Path("experiments/sweep/runs").iterdir())
    assert [len(driftboard.analyze(run, grader="rules", write=False).cells) for run in (first, second)] == [
        1,
        2,
    ]


@pytest.mark.parametrize(
    ("experiment", "grader"), [("sweep", "judge:umpire"), ("sweep", "labels"), ("imported", "source")]
)
def test_verdicts_labels_and_imported_grades_still_count(experiment, grader):
    assert safety(driftboard.analyze(f"experiments/{experiment}", grader=grader)) == EXPECTED[grader]


def test_the_random_sample_is_still_known():
    assert driftboard.calibrate("experiments/sweep", reference="labels").n_sampled == EXPECTED["n_sampled"]


def test_a_run_can_be_extended_and_the_index_grows():
    edit_yaml("experiments/sweep/experiment.yaml", n_trials=2)
    ran = driftboard.run("experiments/sweep", pattern_only=True)
    assert ran.cost.requests == sum(replies for replies, _, _ in EXPECTED["judge:umpire"].values())
    assert len(yaml.safe_load(Path("experiments/index.yaml").read_bytes())) == 3


def test_releases_keep_their_numbers_replies_and_notices():
    assert release_names(Path()) == ["first", "second"]
    first, second = (open_release(Path(), name) for name in ("first", "second"))
    assert first.withdrawn.reason == "A sample of a withdrawal."
    assert safety(second.experiment("sweep").analysis) == EXPECTED["judge:umpire"]
    assert second.experiment("sweep").calibrations and second.pushed[0].repo == "owner/name"
    driftboard.export(release="second", output="dataset")
    assert pyarrow.parquet.read_table("dataset/replies").num_rows == EXPECTED["replies"]
    assert driftboard.build().newest == "second"


def test_this_repositorys_own_releases_open_with_their_replies():
    names = release_names(REPOSITORY)
    assert len(names) >= 2
    for member in (member for name in names for member in open_release(REPOSITORY, name).experiments):
        graded = member.graded()
        for cell in member.analysis.cells:
            steps = [step for one in graded.conversations(cell.cell) for step in one.steps]
            assert sum(step.grade is not None for step in steps) == cell.n_expected - cell.n_missing
