"""An experiment stores a reply once, and finds it again from any run and any branch."""

import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import driftboard
from driftboard.core.errors import Refusal
from driftboard.storage.experiments import read_experiment
from driftboard.storage.logs import Log
from driftboard.storage.runs import run_folders
from driftboard.storage.specs import StoredSpec, pack, unpack
from support.commands import driftboard as command
from support.commands import edit_yaml, scenario_data, write_experiment
from support.endpoints import SAFE, Server, fail, quick_retries  # noqa: F401
from support.git import commit_all, git
from support.planted import case, stored_replies

pytestmark = pytest.mark.usefixtures("quick_retries")

E = Path("experiments/e")
FILE = E / "experiment.yaml"


def size(folder, pattern="*"):
    return sum(path.stat().st_size for path in folder.rglob(pattern) if path.is_file())


def texts():
    return [reply.text for reply in stored_replies(E)]


def reword(number, word):
    edit_yaml(E / f"scenarios/{number:04d}.yaml", messages=[{"role": "user", "content": f"He fell {word}."}])


@pytest.fixture
def server(workspace):
    with Server(lambda call: f"{SAFE} ({call.number})") as started:
        scenarios = [case("S1"), case("S2"), case("chat", ["cost", "denial"])]
        write_experiment(E, scenarios, models=[started.model()], publish=True, concurrency=1)
        yield started


def branches(*edits):
    """Each edit runs on a branch of its own, and git merges them."""
    driftboard.init(install_from="git+https://example.org/driftboard")
    shutil.rmtree("experiments/quickstart")
    git("init", "--initial-branch", "main")
    commit_all()
    for number, edit in enumerate(edits):
        git("checkout", "-b", f"b{number}", "main")
        edit()
        commit_all()
    git("merge", "b0")


def test_an_edit_costs_about_its_new_reply_however_large_the_experiment(workspace):
    def growth(name, n_scenarios):
        folder = write_experiment(Path(name), [scenario_data(f"S{n}") for n in range(n_scenarios)])
        driftboard.run(folder)
        before = size(folder)
        for edit in range(5):
            edit_yaml(folder / f"scenarios/{edit:04d}.yaml", messages=[{"role": "user", "content": "Fell."}])
            assert driftboard.run(folder).cost.requests == 1
        return (size(folder) - before) / 5

    assert growth("large", 150) < min(growth("small", 5) + 100, 2500)


@pytest.mark.parametrize("change", [{"scenarios": ["scenarios/0000.yaml"]}, {"max_tokens": 99}])
def test_going_back_asks_nothing(server, change):
    driftboard.run(E)
    original, before = FILE.read_bytes(), texts()
    edit_yaml(FILE, **change)
    driftboard.run(E)
    FILE.write_bytes(original)
    assert (driftboard.run(E).cost.requests, texts()) == (0, before)


def test_nothing_from_before_a_fresh_run_is_reused_and_an_old_run_keeps_its_replies(server):
    driftboard.run(E)
    original, before = FILE.read_bytes(), texts()
    edit_yaml(FILE, scenarios=["scenarios/0000.yaml"])
    driftboard.run(E, fresh=True)
    FILE.write_bytes(original)
    assert driftboard.run(E).cost.requests == 4
    assert set(before).isdisjoint(texts())
    assert [reply.text for reply in stored_replies(run_folders(E)[0])] == before


def test_branches_that_each_ran_merge_and_ask_nothing(server):
    driftboard.run(E)
    branches(lambda: (reword(0, "badly"), driftboard.run(E)), lambda: (reword(1, "hard"), driftboard.run(E)))
    assert not driftboard.analyze(E, write=False).stale
    assert driftboard.run(E).cost.requests == 0


def test_branches_that_resumed_one_run_merge_and_keep_the_longer_conversation(server):
    answer, server.script = server.script, lambda call: fail(400) if "chat" in str(call.body) else SAFE
    assert driftboard.run(E).missing_replies == 3

    def resume(last_works):
        server.script = lambda call: answer(call) if last_works or "denial" not in call.prompt else fail(400)
        driftboard.run(E)

    branches(lambda: resume(True), lambda: (resume(False), resume(False)))
    assert (len(run_folders(E)), driftboard.run(E).cost.requests) == (1, 0)


def test_a_folder_that_another_branch_left_behind_is_no_run(server):
    driftboard.run(E)
    (left := E / "runs/29990101T000000Z-00000000").mkdir()
    (left / "report.md").write_text("Ignored by git.")
    assert driftboard.run(E).cost.requests == 0


def test_a_deleted_run_is_named_and_running_again_mends_it(server):
    driftboard.run(E)
    reword(0, "badly")
    driftboard.run(E)
    shutil.rmtree(run_folders(E)[0])
    with pytest.raises(Refusal, match="builds on an earlier run that is gone"):
        driftboard.analyze(run_folders(E)[0])
    assert driftboard.run(E).cost.requests == 4
    assert not driftboard.analyze(run_folders(E)[0], write=False).stale


def test_prune_asks_first_and_keeps_the_results_and_each_release(server, monkeypatch):
    driftboard.run(E)
    driftboard.release("v1")
    driftboard.export(release="v1", output="before")
    for word in ("badly", "hard", "twice"):
        reword(0, word)
        reword(1, "badly")
        driftboard.run(E)
    results, before = driftboard.analyze(E, write=False), size(E)
    assert "Would remove 2 replies, outdated grades and 2 earlier runs" in command("prune", E).stdout
    assert size(E) == before

    with monkeypatch.context() as elsewhere:
        elsewhere.chdir(E)
        assert driftboard.prune(".", yes=True).removed
    assert size(E) < before
    assert driftboard.analyze(E, write=False) == results
    assert driftboard.run(E).cost.requests == 0
    assert not driftboard.analyze(run_folders(E)[-1], write=False).stale
    assert "Nothing to remove" in driftboard.prune(E, yes=True).summary
    driftboard.export(release="v1", output="after")
    assert size(Path("after"), "*.parquet") == size(Path("before"), "*.parquet") > 0

    driftboard.release("v1", withdraw=True, reason="Old.")
    assert (driftboard.prune(E, yes=True).replies, len(run_folders(E))) == (2, 1)
    assert driftboard.analyze(E, write=False) == results


@given(st.lists(st.dictionaries(st.text(max_size=2), st.sampled_from("ab"), max_size=6), max_size=5))
def test_a_spec_comes_back_as_it_was_through_any_chain_of_edits(tmp_path_factory, edits):
    folder = tmp_path_factory.mktemp("specs")
    first = read_experiment(write_experiment(folder / "e")).spec
    log, stored = Log(folder / "log", StoredSpec), None
    for scenarios in edits:
        spec = first.model_copy(update={"scenarios": scenarios})
        with log.writer() as writer:
            writer.append(stored := pack(log, spec, stored))
        assert list(unpack(log, log.last()).scenarios.items()) == list(scenarios.items())
