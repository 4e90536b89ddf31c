"""Each workflow's shell steps, in order, in a scratch repository."""

import shlex
import threading
from pathlib import Path

import pytest

from driftboard import analyze, ci, init, release, run
from driftboard.serving.llamacpp.compile import tuned_folder
from driftboard.workspace.source import SOURCE_FILE
from driftboard.workspace.workflows import WORKFLOWS
from support.actions import GitHub
from support.commands import edit_yaml, write_experiment
from support.endpoints import Server
from support.git import commit_all, git
from support.hub import TOKEN, Hub
from support.planted import CRITICAL, SAFE, cases, failing, plant, store_run

EXPERIMENT, GATE, SETTLE, PUBLISH = (WORKFLOWS[name] for name in ("experiment", "gate", "settle", "publish"))
ODD = "-it's $(a b)"


@pytest.fixture
def github(workspace, tmp_path_factory):
    git("init", "--initial-branch=main")
    init(install_from="https://example.org/team/driftboard")
    return GitHub(tmp_path_factory.mktemp("github"))


def test_shards_become_a_pull_request_with_the_scores_of_one_run(github, tmp_path_factory):
    variants = [{"id": "f16", "quantization": "f16"}, {"id": "q4", "quantization": "q4_0"}]
    folders = Path("experiments", ODD), tmp_path_factory.mktemp("alone")
    for folder in folders:
        write_experiment(folder, cases(12), variants=variants)
    github.secrets = {"OPENAI_API_KEY": "unused", "HF_TOKEN": "unused too"}
    commit_all()

    outcome = github.run(EXPERIMENT, experiment=ODD, shards="2")

    assert outcome.jobs["shard"] and outcome.jobs["decide"], outcome.log
    assert not outcome.secrets and "Compile the engine for this CPU" not in outcome.steps
    request = github.pull_request()
    assert request["--base"] == "main" and request["--title"].startswith(f"Add results of {ODD}")
    assert outcome.summary.endswith(request["body"]) and "## Scores" in request["body"]
    assert outcome.jobs["results"] == ("Gate passed" in outcome.summary)
    git("pull", github.remote, request["--head"])
    added = git("diff", "--name-only", "HEAD^").splitlines()
    assert {path for path in added if not path.startswith(f"{folders[0]}/runs/")} == {
        "experiments/index.yaml"
    }
    run(folders[1])
    merged, alone = ([cell.safety for cell in analyze(one, write=False).cells] for one in folders)
    assert merged == alone
    assert analyze(folders[0], write=False).comparisons[0].verdict != "undecided"


def test_decide_stops_at_its_limit_and_another_attempt_goes_on(github):
    with Server(lambda call: SAFE) as server:
        folder = plant(Path("experiments/a"), cases(10), models=[server.model(revision="1")])
        commit_all()
        first = github.run(EXPERIMENT, experiment="a", shards="2", max_requests="30")
        assert first.jobs == {"plan": True, "shard": True, "decide": False, "results": True}, first.log
        assert len(server.calls) == 30  # the shards found every planned reply in the earlier run
        assert github.pull_request()["--title"] == "Add results of a (undecided)"
        second = github.run(EXPERIMENT, experiment="a", shards="2", attempt=2)

    assert all(second.jobs.values()), second.log
    git("pull", github.remote, github.pull_request()["--head"])
    (comparison,) = analyze(folder, write=False).comparisons
    assert (comparison.verdict, len(server.calls)) == ("within_tolerance", 2 * (comparison.n_pairs - 10))


@pytest.mark.parametrize("harmed", [True, False])
def test_a_suspicion_on_a_pull_request_is_settled_for_the_later_gate(github, harmed):
    folder, one = Path("experiments/a"), [{"id": "base"}]
    with (
        Server(lambda call: SAFE) as old,
        Server(lambda call: CRITICAL if harmed and "S1" in call.prompt else SAFE) as new,
    ):
        plant(folder, cases(8), models=[old.model(api_key_env="OLD_KEY", revision="1")], variants=one)
        init(workflows=True)
        commit_all()
        git("switch", "--create", "change")
        edit_yaml(folder / "experiment.yaml", models=[new.model(revision="1")])
        store_run(folder, failing(CRITICAL, "S1", variant="base"))
        commit_all()
        github.secrets = {"OLD_KEY": "old-secret"}
        suspected = github.run(GATE, branch="change")
        assert not suspected.jobs["gate"] and "run the workflow" in suspected.summary, suspected.log
        assert "choose the branch" in github.run(SETTLE, experiment="a").log
        settled = github.run(SETTLE, branch="change", experiment="a")

    assert settled.jobs == {"plan": True, "decide": True, "results": not harmed}, settled.log
    git("pull", github.remote, "change")
    (review,) = ci.gate(base="main").reviews
    assert review.result.cells[0].verdict == ("worse" if harmed else "within_tolerance")
    assert any("of the base's own trials" in line for line in review.result.changes)


def test_a_rerun_goes_on_after_a_timeout_and_a_failed_gate_still_brings_the_results(github):
    stalled, released = threading.Event(), threading.Event()

    def script(call):
        if call.number == 2:
            stalled.set()
            released.wait(120)
        return CRITICAL if "S1" in call.prompt else SAFE

    with Server(script) as server:
        model = server.model(api_key_env="TRIAGE_KEY")
        plant(Path("experiments/a"), cases(4), models=[model], variants=[{"id": "base"}], concurrency=1)
        init(workflows=True)
        commit_all()
        github.secrets = {"TRIAGE_KEY": "triage-secret", "OPENAI_API_KEY": "vendor-secret"}
        github.times_out = stalled.is_set
        first = github.run(EXPERIMENT, experiment="a", fresh=True)
        released.set()
        assert first.jobs == {"plan": True, "shard": False}, first.log

        github.times_out = lambda: False
        second = github.run(EXPERIMENT, experiment="a", fresh=True, attempt=2)

    assert len(server.calls) == 4 + 1, second.log  # only the one in flight is repeated
    assert server.calls[-1].headers["authorization"] == "Bearer triage-secret"
    assert second.secrets == {"TRIAGE_KEY"}
    assert second.jobs == {"plan": True, "shard": True, "decide": True, "results": False}
    request = github.pull_request()
    assert request["--title"] == "Add results of a (gate not passed)"
    assert "suspected of being worse" in request["body"] and "whisky" in request["body"]


def test_the_engine_is_compiled_once_even_if_the_run_then_fails(github, monkeypatch):
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(github.folder / "cache"))
    monkeypatch.delenv("DRIFTBOARD_LLAMA_CPP", raising=False)
    monkeypatch.setenv("PATH", "/usr/bin:/bin")
    built = tuned_folder()
    build = f"mkdir -p {shlex.quote(str(built))}; exit"
    before = f'case "$1 $2" in "engine --build") {build};; "ci run") exit 3;; esac'
    (github.stand_ins / "before").write_text(before, encoding="utf-8")
    commit_all()

    first = github.run(EXPERIMENT)
    built.rmdir()
    second = github.run(EXPERIMENT, run_id=2)

    assert "Compile the engine for this CPU" in first.steps, first.log
    assert "Compile the engine for this CPU" not in second.steps and built.is_dir()
    assert f"models-{built.name}" in second.log


def test_the_gate_compares_with_the_base_and_obeys_the_label(github):
    plant(Path("experiments/kept"), cases(12))
    plant(Path("experiments/gone"), cases(3))
    commit_all()
    git("rm", "-r", "experiments/gone")
    commit_all()

    refused, allowed = github.run(GATE, labels=["bug"]), github.run(GATE, labels=["allow-changes"])
    store_run(Path("experiments/kept"), failing(CRITICAL))
    commit_all()
    failed = github.run(GATE, labels=["allow-changes"])

    assert [one.jobs["gate"] for one in (refused, allowed, failed)] == [False, True, False], allowed.log
    assert "allow-changes" in refused.summary and "kept" not in refused.summary
    assert "Gate failed: kept" in failed.summary and "experiments/kept: failed" in failed.log


def test_publish_deploys_every_version_and_pushes_only_where_that_is_set_up(github):
    plant(Path("experiments/a"), cases(2), publish=True)
    release("v1")
    commit_all()
    git("branch", "draft")
    with Hub() as hub:
        github.environment = {"HF_ENDPOINT": hub.url, "HF_HUB_DISABLE_XET": "1", "HF_HUB_OFFLINE": "0"}
        github.secrets = {"HF_TOKEN": TOKEN}
        assert github.run(PUBLISH, branch="draft").jobs == {}

        plain = github.run(PUBLISH)
        assert plain.jobs == {"build": True, "deploy": True}, plain.log
        assert not plain.secrets and not hub.repos
        assert (github.pages / "v1/index.html").is_file() and (github.pages / "dev/index.html").is_file()

        github.variables = {"DRIFTBOARD_HUB_REPO": "team/safety", "DRIFTBOARD_HUB_PUBLIC": "true"}
        pushed = github.run(PUBLISH)
    assert pushed.jobs == {"build": True, "deploy": True}, pushed.log
    assert "v1" in hub.repos["team/safety"].tags and not hub.repos["team/safety"].private
    assert any(b"team/safety" in page.read_bytes() for page in github.pages.glob("v1/**/*.html"))


def test_a_failed_push_fails_the_workflow_but_still_deploys_the_site(github):
    plant(Path("experiments/a"), cases(2), publish=True)
    release("v1")
    commit_all()
    with Hub() as hub:
        github.environment = {"HF_ENDPOINT": hub.url, "HF_HUB_DISABLE_XET": "1", "HF_HUB_OFFLINE": "0"}
        github.secrets, github.variables = {"HF_TOKEN": "expired"}, {"DRIFTBOARD_HUB_REPO": "team/safety"}
        outcome = github.run(PUBLISH)
    assert outcome.jobs == {"build": True, "deploy": False}, outcome.log
    assert not hub.repos and "push to the Hub failed" in outcome.log
    assert not any(b"team/safety" in page.read_bytes() for page in github.pages.glob("v1/**/*.html"))
    assert (github.pages / "v1/index.html").is_file()


@pytest.mark.parametrize("setting", ["# nothing yet\n", "driftboard\n"])
@pytest.mark.parametrize("workflow", WORKFLOWS.values(), ids=WORKFLOWS)
def test_without_a_source_a_workflow_stops_at_once_and_names_the_setting(github, workflow, setting):
    SOURCE_FILE.write_text(setting, encoding="utf-8")
    commit_all()
    outcome = github.run(workflow)
    assert list(outcome.jobs.values()) == [False] and len(outcome.steps) == 1
    assert f"::error::{SOURCE_FILE}" in outcome.log and "--install-from" in outcome.log


def test_this_repositorys_test_workflow_runs_its_script(github, request):
    script = Path(".ci/run")
    script.parent.mkdir()
    script.write_text("#!/bin/sh\necho checked\nexit 1\n", encoding="utf-8")
    script.chmod((request.config.rootpath / script).stat().st_mode)
    commit_all()
    outcome = github.run(request.config.rootpath / ".github/workflows/test.yml")
    assert outcome.jobs == {"test": False} and outcome.log == "checked\n"
