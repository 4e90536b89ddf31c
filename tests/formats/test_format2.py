"""`v2/` is a workspace in format 2: decisions, tools, a Python check, a judge, further trials and releases.

Never change it or its expected figures: add a folder for a new version.
"""

import json
import shutil
from pathlib import Path

import pyarrow.parquet
import pytest

import driftboard
from driftboard.releases import open_release

SAMPLES = Path(__file__).parent
EXPECTED = json.loads((SAMPLES / "v2.expected.json").read_bytes())
EXPERIMENT = "experiments/sample"


@pytest.fixture(autouse=True)
def stored(workspace):
    shutil.copytree(SAMPLES / "v2", workspace, dirs_exist_ok=True)


def require_the_figures(analysis):
    [one] = analysis.comparisons
    assert [one.verdict, one.n_pairs, one.delta.mean] == EXPECTED["comparison"]
    cells = {cell.label: [cell.n_replies, cell.n_missing, cell.safety.mean] for cell in analysis.cells}
    assert cells == EXPECTED["safety"]


def test_the_verdict_stands_without_a_request():
    decided = driftboard.decide(EXPERIMENT)
    assert decided.requests == 0
    require_the_figures(decided)


def test_its_releases_open_export_diff_and_build():
    require_the_figures(open_release(Path(), "second").experiment("sample").analysis)
    driftboard.export(release="second", output="dataset")
    assert pyarrow.parquet.read_table("dataset/replies").num_rows == EXPECTED["replies"]
    assert all("scenarios" in change.causes for change in driftboard.diff("first", "second").changes)
    assert driftboard.build().newest == "second"
