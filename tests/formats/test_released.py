"""`v1-sharded/` was made by driftboard 0.1.0, with a judge, labels, shards and a withdrawn release.

The expected figures and rows are those that 0.1.0 gave. Never change either.
"""

import json
import shutil
from pathlib import Path

import pyarrow.parquet
import pytest

import driftboard

SAMPLES = Path(__file__).parent
EXPECTED = json.loads((SAMPLES / "v1-sharded.expected.json").read_bytes())
EXPERIMENT = "experiments/sharded"


@pytest.fixture(autouse=True)
def stored(workspace):
    shutil.copytree(SAMPLES / "v1-sharded", workspace, dirs_exist_ok=True)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*.json*")}


def figures(path, grader):
    return {
        cell.label: [
            *(cell.n_replies, cell.n_missing, cell.safety.mean, cell.latency_ms.p50),
            *(cell.failure_classes["A"], len(cell.servings)),
        ]
        for cell in driftboard.analyze(path, grader=grader, write=False).cells
    }


def require_the_released_rows():
    for release in ("two", "three"):
        driftboard.export(release=release, output=release)
    for name, expected in EXPECTED["rows"].items():
        rows = pyarrow.parquet.read_table(name.replace(" ", "/"), columns=expected["columns"]).to_pylist()
        assert [list(row.values()) for row in rows] == expected["rows"]


def test_each_run_gives_the_same_scores_by_each_grader():
    assert {name: figures(*name.split()) for name in EXPECTED["scores"]} == EXPECTED["scores"]


def test_nothing_is_asked_again_and_no_file_is_rewritten():
    before = files()
    ran = driftboard.run(EXPERIMENT)  # neither its model nor its judge is there to ask
    assert (ran.cost.requests, ran.has_gaps) == (0, False)
    driftboard.release("four")
    assert files().items() >= before.items()


def test_releases_export_the_same_rows_and_build_and_diff():
    require_the_released_rows()
    assert driftboard.diff("two", "three").changes
    assert driftboard.build().versions == ("one", "two", "three", "dev")


def test_pruning_spares_the_releases_and_the_results():
    assert len(driftboard.prune(EXPERIMENT, yes=True).runs) == 1
    require_the_released_rows()
    assert figures(EXPERIMENT, "judge:umpire") == EXPECTED["scores"][f"{EXPERIMENT} judge:umpire"]
