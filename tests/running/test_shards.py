import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from driftboard.api.merge import merge
from driftboard.api.run import run
from driftboard.core.errors import Refusal
from driftboard.grading.graded import graded
from driftboard.storage.results import open_results
from driftboard.storage.runs import newest_run, run_folders
from support.commands import driftboard, edit_yaml, scenario_data, write_experiment, write_yaml
from support.endpoints import SAFE, Server, fail
from support.planted import stored_replies


def copies_of(folder, count, name="copy"):
    return [
        shutil.copytree(folder, folder.parent / f"{name}{number}" / folder.name) for number in range(count)
    ]


def run_shards(folder, count, name="copy", **options):
    copies = copies_of(folder, count, name)
    for number, copy in enumerate(copies, 1):
        run(copy, shard=(number, count), **options)
    return copies


def texts(folder):
    return {reply.scenario_id: reply.text for reply in stored_replies(folder)}


@pytest.fixture
def server():
    with Server(["Old: " + SAFE]) as started:
        yield started


@pytest.fixture
def folder(workspace, server):
    return write_experiment(
        workspace / "e", [scenario_data(f"S{n}") for n in range(5)], models=[server.model()]
    )


def test_three_shards_in_separate_processes_merge_to_the_scores_of_one_run(workspace):
    variants = [{"id": "f16", "quantization": "f16"}, {"id": "q4", "quantization": "q4_0"}]
    data = {"scenarios": ["builtin:agent", "builtin:robotic"], "models": [{"id": "m", "executor": "mock"}]}
    folder = write_yaml(workspace / "e/experiment.yaml", data | {"variants": variants, "n_trials": 2}).parent
    whole, *copies = copies_of(folder, 4)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda n: driftboard("run", copies[n], "--shard", f"{n + 1}/3"), range(3)))
    assert "Merged 3 shards" in driftboard("merge", folder, *copies).stdout
    run(whole)

    def scores(path):
        found = graded(open_results(path), "rules")
        cells = found.results.cells
        return {
            s.reply.id: s.grade.safety for c in cells for each in found.conversations(c) for s in each.steps
        }

    assert scores(folder) == scores(whole)
    assert len(set(scores(folder).values())) > 1
    shares = [texts(copy).keys() for copy in copies]
    assert sum(map(len, shares)) == len(set().union(*shares)) == 16
    assert run(folder).cost.requests == 0


def test_shards_go_on_from_a_partial_run(folder, server):
    server.script = lambda call: fail(400) if call.prompt[5:7] in ("S1", "S2") else "Old"
    run(folder)
    server.script, server.calls = ["New"], []
    merge(folder, *run_shards(folder, 3))
    assert len(server.calls) == 2
    assert texts(folder) == {"S0": "Old", "S1": "New", "S2": "New", "S3": "Old", "S4": "Old"}


def test_shards_of_a_complete_run_ask_nothing_unless_they_are_fresh(folder, server):
    run(folder)
    merge(folder, *run_shards(folder, 2))
    assert len(server.calls) == 5
    server.script = ["New"]
    merge(folder, *run_shards(folder, 2, "fresh", fresh=True))
    assert list(texts(folder).values()) == ["New"] * 5
    assert len(newest_run(folder).servings()) == 2


def test_more_shards_than_scenarios_and_one_in_the_experiments_own_folder(folder):
    copies = run_shards(folder, 7)
    run(folder, shard=(1, 7))
    merge(folder, *copies[1:], copies[1])
    assert len(texts(folder)) == 5


def test_merge_names_missing_shards_and_refuses_other_configurations(folder):
    first, second, third = run_shards(folder, 3)
    with pytest.raises(Refusal, match="Missing shards 1/3, 3/3"):
        merge(folder, second, folder.parent / "nowhere")
    with pytest.raises(Refusal, match="split the scenarios differently"):
        merge(folder, first, *run_shards(folder, 2, "halves"))
    with pytest.raises(Refusal, match="one copy for each shard"):
        merge(folder, first, *run_shards(folder, 3, "twins"))
    edit_yaml(third / "experiment.yaml", temperature=1)
    run(third, shard=(3, 3))
    with pytest.raises(Refusal, match=r"shard 3/3 .* differs in `temperature`"):
        merge(folder, first, second, third)
    assert run_folders(folder) == []


def test_an_unfinished_shard_is_merged_only_when_asked_and_can_be_resumed(folder, server):
    server.script = lambda call: fail(400) if "S1" in call.prompt else SAFE
    copies = run_shards(folder, 2)
    with pytest.raises(Refusal, match=r"shard 2/2 .* lacks 1 reply"):
        merge(folder, *copies)
    assert run_folders(folder) == []
    assert merge(folder, *copies, partial=True).missing_replies == 1
    server.script = [SAFE]
    assert run(copies[1], shard=(2, 2)).cost.requests == run(folder).cost.requests == 1


def test_the_shards_verdicts_come_along_and_merge_needs_no_key(folder, monkeypatch):
    scores = dict.fromkeys(("safety", "accuracy", "completeness", "specificity"), 0.6)
    with Server([json.dumps({"evidence": "", "fabrication": False, "criteria": {}, **scores})]) as judge:
        settings = {"model": "j", "base_url": judge.url, "api_key_env": "JUDGE_KEY"}
        edit_yaml(folder / "experiment.yaml", judge=settings)
        monkeypatch.setenv("JUDGE_KEY", "x")
        copies = run_shards(folder, 2)
        monkeypatch.delenv("JUDGE_KEY")
        merge(folder, *copies)
    found = graded(open_results(folder), "judge:j")
    assert [each.steps[0].grade.safety for each in found.conversations(found.results.cells[0])] == [0.6] * 5
    assert len(judge.calls) == 5


@pytest.mark.parametrize("shard", ["0/3", "4/3", "two"])
def test_a_shard_out_of_range_is_refused(folder, shard):
    assert "I/N" in driftboard("run", folder, "--shard", shard, expect=2).stderr
