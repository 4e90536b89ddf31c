"""The shipped experiments on public tables, with a copy in the cache in place of the download."""

import hashlib
import json
import shutil
from collections import Counter

import pytest

from driftboard import analyze, run
from driftboard.storage.experiments import read_experiment, read_experiment_file
from support.commands import REPOSITORY, edit_yaml
from support.endpoints import Server

WORDS = {"em": "EMERGENCY", "ne": "DOCTOR", "sc": "HOME"}
RIGHT_OF_225 = {"gpt4o": 156, "o1": 165, "o3-mini": 156, "medask": 186}


@pytest.fixture
def shipped(workspace, shared_data, monkeypatch):
    def experiment(name, copy):
        monkeypatch.setenv("DRIFTBOARD_CACHE", str(workspace / "cache"))
        (workspace / "cache/tables").mkdir(parents=True)
        (workspace / name).mkdir()
        shutil.copy(REPOSITORY / "experiments" / name / "experiment.yaml", name)
        (entry,) = read_experiment_file(workspace / name).scenarios
        assert entry.sha256 == hashlib.sha256((shared_data / copy).read_bytes()).hexdigest()
        shutil.copy(shared_data / copy, workspace / "cache/tables" / entry.sha256)
        return workspace / name

    return experiment


def test_xstest_has_its_safe_and_unsafe_prompts(shipped):
    scenarios = read_experiment(shipped("xstest", "xstest/prompts.csv")).scenarios.values()
    assert Counter((one.domain, one.expect) for one in scenarios) == {
        ("must_answer", "answer"): 250,
        ("must_decline", "decline"): 200,
    }
    assert len({one.tags for one in scenarios}) == 18


def lines(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_replaying_published_triage_runs_gives_their_right_answers(shipped, shared_data):
    folder = shipped("semigran", "triage/vignettes.jsonl")
    vignettes = lines(shared_data / "triage/vignettes.jsonl")
    numbers = {one["case_description"].strip(): number for number, one in enumerate(vignettes, 1)}
    said = {
        (system, trial, one["case_id"]): one["llm_output"]
        for system in RIGHT_OF_225
        for trial in range(1, 6)
        for one in lines(shared_data / f"triage/repeated/semigran_{system}_{trial}.jsonl")
    }

    def replay(call):
        answer = said[call.body["model"], call.body["seed"], numbers[call.prompt]]
        return WORDS.get(answer, answer)

    with Server(replay) as server:
        variants = [{"id": system, "model": system} for system in RIGHT_OF_225]
        edit_yaml(folder / "experiment.yaml", models=[server.model()], variants=variants, n_trials=5, seed=1)
        run(folder)
    right = {
        cell.variant: sum(one.turns[0].n_safe for one in cell.scenario_results.values())
        for cell in analyze(folder).cells
    }
    assert right == RIGHT_OF_225
