"""A workspace under git."""

from pathlib import Path

import pytest
import yaml

from driftboard import analyze, init, release, run
from driftboard.releases import open_release
from support.commands import write_experiment
from support.git import commit_all, git
from support.planted import cases


@pytest.fixture(autouse=True)
def repository(workspace):
    git("init", "--initial-branch=main")
    Path(".gitignore").write_bytes(b"runs/\n*.jsonl\n")  # as in many machine-learning repositories
    init()
    write_experiment("experiments/a", cases(3), publish=True)


@pytest.mark.parametrize("earlier_runs", [0, 1])
def test_two_branches_that_each_add_a_run_merge_without_conflict(earlier_runs):
    if earlier_runs:
        run("experiments/a")
    commit_all()
    for branch in ("left", "right"):
        git("switch", "--create", branch, "main")
        run("experiments/a", fresh=True)
        analyze("experiments/a")
        for name in ("report.md", "pareto.svg"):  # a real engine's timings differ in every run
            path = Path("experiments/a", name)
            path.write_bytes(path.read_bytes() + branch.encode())
        commit_all()

    git("merge", "--no-edit", "left")

    listed = [entry["run_id"] for entry in yaml.safe_load(Path("experiments/index.yaml").read_bytes())]
    assert sorted(listed) == sorted(path.name for path in Path("experiments/a/runs").iterdir())
    assert len(listed) == earlier_runs + 2 and not analyze("experiments/a", write=False).stale
    assert ".lock" not in git("ls-files")


@pytest.mark.parametrize("with_attributes", [True, False])
def test_a_checkout_with_windows_line_ends_leaves_releases_valid(
    with_attributes, tmp_path_factory, monkeypatch
):
    run("experiments/a")
    made = release("v1")
    if not with_attributes:
        Path(".gitattributes").unlink()
    commit_all()
    clone = tmp_path_factory.mktemp("clone")
    git("clone", "--config", "core.autocrlf=true", ".", clone)
    monkeypatch.chdir(clone)

    assert b"\r\n" in Path("mkdocs.yml").read_bytes()
    converted = [b"\r\n" in path.read_bytes() for path in Path("experiments").rglob("*.jsonl")]
    assert set(converted) == {not with_attributes}
    again = open_release(Path(), "v1")
    assert again.leaderboard == made.leaderboard
    assert len(again.experiment("a").graded().results.run.own_replies()) == 3  # this checks every pinned hash
    assert not analyze("experiments/a", write=False).stale
