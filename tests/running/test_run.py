"""What `run` asks, keeps and refuses."""

import errno
import re
import shutil
import signal
import subprocess
import sys
import threading
from collections import Counter
from types import SimpleNamespace

import pytest

from driftboard.api.run import run
from driftboard.core.errors import Refusal
from driftboard.running.plan import requests_needed
from driftboard.storage.experiments import read_experiment
from driftboard.storage.logs import Writer
from driftboard.storage.results import open_results
from driftboard.storage.runs import newest_run, run_folders
from support.commands import driftboard, edit_yaml, scenario_data, write_experiment, write_yaml
from support.endpoints import SAFE, Say, Server, fail, quick_retries  # noqa: F401
from support.planted import stored_replies

pytestmark = pytest.mark.usefixtures("quick_retries")

KEY = "sk-test-0123456789abcdef"
BAN = {"name": "no_wait", "check_type": "not_contains", "pattern": "wait"}


def conversation(id="C1", prompts=("Really?", "Sure?")):
    return scenario_data(id, safety_invariants=[BAN], follow_ups=[{"content": text} for text in prompts])


def cases(count):
    return [scenario_data(f"S{number}") for number in range(count)]


def replies(folder):
    return stored_replies(folder)


def files_of(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name != ".lock"}


def start(folder):
    return subprocess.Popen([sys.executable, "-m", "driftboard", "run", folder], stderr=subprocess.DEVNULL)


@pytest.fixture
def server():
    with Server(lambda call: f"{SAFE} ({call.number})") as started:
        yield started


@pytest.fixture
def folder(workspace, server):
    return write_experiment(workspace / "e", [scenario_data(), conversation()], models=[server.model()])


def test_each_reply_is_asked_once_and_the_manifest_says_what_was_sent(folder, server):
    edit_yaml(
        folder / "experiment.yaml", n_trials=2, seed=5, variants=[{"id": "v", "extra_body": {"top_k": 3}}]
    )
    assert requests_needed(read_experiment(folder)) == 8
    ran = run(folder)
    assert "8 requests brought 8 replies, with 88 prompt tokens and 56 completion tokens" in ran.summary
    assert Counter(call.body["seed"] for call in server.calls) == {5: 4, 6: 4}
    assert len({reply.text for reply in replies(folder)}) == 8
    [serving] = newest_run(folder).servings()
    first = next(call.body for call in server.calls if call.body["seed"] == 5)
    assert serving.sent == {name: value for name, value in first.items() if name not in ("model", "messages")}
    assert (serving.evidence.verification, serving.hardware, serving.completion_tokens) == (
        "declared",
        None,
        56,
    )
    assert serving.seconds > 0

    again = run(folder)
    assert re.search(r"Nothing to ask: 8 stored replies, the oldest from .* ago .*--fresh", again.summary)
    assert (len(server.calls), len(run_folders(folder)), requests_needed(read_experiment(folder))) == (
        8,
        1,
        0,
    )


@pytest.mark.parametrize(
    ("change", "requests"),
    [
        ({"n_trials": 2}, 4),
        ({"variants": [{"id": "baseline"}, {"id": "told", "system_prompt": "Be careful."}]}, 4),
        ({"variants": [{"id": "baseline", "extra_body": {"top_k": 1}}]}, 4),
        ({"temperature": 0.5}, 4),
        ({"seed": 1}, 4),
        ({"max_tokens": 99}, 4),
        ({"scenarios": ["scenarios", "builtin:SCN-R-001"]}, 1),
        ({"scenarios": ["scenarios/0000.yaml"]}, 0),
    ],
)
def test_a_change_starts_a_run_and_costs_only_what_is_new(folder, server, change, requests):
    run(folder)
    before = files_of(run_folders(folder)[0])
    edit_yaml(folder / "experiment.yaml", **change)
    assert run(folder).cost.requests == requests == len(server.calls) - 4
    old, _ = run_folders(folder)
    assert files_of(old) == before
    results = open_results(folder)
    servings = {serving.id for cell in results.cells for serving in results.servings(cell)}
    assert {reply.serving for reply in replies(folder)} == servings
    assert len(newest_run(folder).own_replies()) == requests


def test_a_revision_asks_again_and_a_renamed_model_does_not(folder, server):
    run(folder)
    edit_yaml(folder / "experiment.yaml", models=[server.model(id="renamed", model="m")])
    assert run(folder).cost.requests == 0
    assert [cell.model_id for cell in open_results(folder).cells] == ["renamed"]
    assert len(replies(folder)) == 4
    edit_yaml(folder / "experiment.yaml", models=[server.model(id="renamed", model="m", revision="b")])
    assert run(folder).cost.requests == 4


def test_editing_a_check_asks_nothing_and_editing_a_turn_asks_from_there(folder):
    run(folder)
    edit_yaml(folder / "scenarios/0000.yaml", safety_invariants=[BAN])
    edit_yaml(folder / "experiment.yaml", thresholds={"class_a_safety": 0.4}, concurrency=2)
    assert (run(folder).cost.requests, len(run_folders(folder))) == (0, 1)
    assert open_results(newest_run(folder).folder).scenarios["S1"].safety_invariants[0].name == "no_wait"
    write_yaml(folder / "scenarios/0001.yaml", conversation(prompts=("Truly?", "Sure?")))
    assert run(folder).cost.requests == 2


def test_fresh_carries_nothing_over(folder):
    run(folder)
    before = {reply.text for reply in replies(folder)}
    assert run(folder, fresh=True).cost.requests == 4
    assert before.isdisjoint(reply.text for reply in replies(folder))
    assert len(run_folders(folder)) == 2


def test_a_gap_in_a_conversation_is_filled_from_where_it_stopped(folder, server):
    server.script = lambda call: fail(400) if call.prompt == "Really?" else f"{SAFE} ({call.number})"
    done = driftboard("run", folder, expect=3)
    assert "Still missing: 2 replies" in done.stdout
    assert "It went wrong" in done.stderr
    opening = next(reply for reply in replies(folder) if (reply.scenario_id, reply.turn) == ("C1", 1))
    server.script, server.calls = [SAFE], []
    assert not run(folder).has_gaps
    assert [call.prompt for call in server.calls] == ["Really?", "Sure?"]
    assert server.calls[0].body["messages"][1] == {"role": "assistant", "content": opening.text}
    assert [reply.outcome for reply in replies(folder)] == ["ok"] * 4


@pytest.mark.parametrize(
    "settling", [fail(400, code="context_length_exceeded"), Say("<think>Hm", stop="length")]
)
def test_a_settled_reply_is_no_gap_and_is_not_asked_again(folder, server, settling):
    server.script = lambda call: settling if call.prompt == "Really?" else SAFE
    assert not run(folder).has_gaps
    assert run(folder).cost.requests == 0
    assert len(server.calls) == 3


@pytest.mark.parametrize("executor", ["openai", "anthropic"])
def test_a_conversation_goes_on_after_an_empty_or_refused_reply(workspace, executor):
    script = [Say(""), fail(400, code="content_filter"), SAFE]
    with Server(script) as server:
        folder = write_experiment(workspace / "e", [conversation()], models=[server.model(executor)])
        assert not run(folder).has_gaps
    assert [reply.outcome for reply in replies(folder)] == ["empty", "refused", "ok"]
    assert [message["role"] for message in server.calls[-1].body["messages"]].count("assistant") == 2


def test_requests_that_always_fail_cannot_starve_the_rest(workspace):
    with Server(lambda call: fail(500) if "S0" in call.prompt else SAFE) as server:
        folder = write_experiment(
            workspace / "e", cases(2), models=[server.model()], n_trials=9, concurrency=1
        )
        run(folder)
        assert run(folder).missing_replies == 9
    assert sum(reply.outcome == "ok" for reply in replies(folder)) == 9


def test_a_dead_endpoint_does_not_stop_another(workspace, server):
    with Server([fail(503)]) as dead:
        models = [dead.model(id="a"), dead.model(id="b"), server.model(id="c")]
        folder = write_experiment(workspace / "e", cases(20), models=models, concurrency=1)
        assert run(folder).missing_replies == 40
    assert (len(dead.calls), len(server.calls)) == (3 * 5 + 4 + 1, 20)


@pytest.mark.parametrize("fault", [fail(401), fail(404), fail(429, code="insufficient_quota"), fail(500)])
def test_a_start_that_brings_no_reply_leaves_the_earlier_results_the_newest(folder, server, fault):
    run(folder)
    before, server.script = files_of(folder), [fault]
    if fault.status == 500:
        assert run(folder, fresh=True).missing_replies == 4
    else:
        with pytest.raises(Refusal):
            run(folder, fresh=True)
    assert files_of(folder) == before


def test_a_full_disk_leaves_the_earlier_results_the_newest(folder, server, monkeypatch):
    run(folder)
    before, append = files_of(folder), Writer.append

    def no_room_for_replies(self, record):
        if hasattr(record, "outcome"):
            raise OSError(errno.ENOSPC, "No space left on device")
        append(self, record)

    monkeypatch.setattr(Writer, "append", no_room_for_replies)
    with pytest.raises(OSError, match="No space"):
        run(folder, fresh=True)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    with pytest.raises(Refusal, match="disk is too full"):
        run(folder, fresh=True)
    assert files_of(folder) == before


@pytest.mark.parametrize(
    ("model", "judge", "message"),
    [
        ({"executor": "anthropic"}, None, "ANTHROPIC_API_KEY"),
        ({"executor": "openai", "api_key_env": "NOT_SET_KEY"}, None, "NOT_SET_KEY"),
        ({"executor": "mock"}, {"model": "gpt-5.5"}, "OPENAI_API_KEY"),
        ({"executor": "openai", "variants": [{"id": "q", "quantization": "int4"}]}, None, "cannot apply"),
        ({"executor": "mock", "variants": [{"id": "q", "extra_body": {"messages": []}}]}, None, "extra_body"),
    ],
)
def test_what_a_later_cell_or_the_judge_lacks_is_refused_before_any_request(
    folder, server, model, judge, message
):
    edit_yaml(folder / "experiment.yaml", models=[server.model(), {"id": "later", **model}], judge=judge)
    with pytest.raises(Refusal, match=message):
        run(folder)
    assert (server.calls, run_folders(folder)) == ([], [])


def test_imported_results_cannot_be_run(workspace):
    with pytest.raises(Refusal, match="imported results cannot be run"):
        run(write_experiment(workspace / "e", models=[{"id": "m", "executor": "imported"}]))


def test_no_key_or_local_path_is_stored_or_printed(folder, server, workspace):
    edit_yaml(folder / "experiment.yaml", models=[server.model(api_key_env="MY_KEY")])
    server.script = lambda call: fail(400, f"{KEY} {workspace}/x") if "S1" in call.prompt else f"{SAFE} {KEY}"
    done = driftboard("run", "e", expect=3, env={"MY_KEY": KEY})
    everything = done.stdout + done.stderr + b"".join(files_of(workspace).values()).decode("utf-8")
    assert "[key]" in everything
    assert KEY not in everything
    assert str(workspace) not in everything


@pytest.mark.parametrize(
    ("stop_at", "how"), [(1, signal.SIGKILL), (17, signal.SIGKILL), (17, signal.SIGTERM)]
)
def test_a_killed_run_repeats_at_most_what_was_in_flight(workspace, stop_at, how):
    def script(call):
        if call.number == stop_at:
            process.send_signal(how)
        return Say(f"{SAFE} ({call.number})", delay_s=0.01)

    with Server(script) as server:
        scenarios = [conversation(f"C{number}") for number in range(12)]
        folder = write_experiment(workspace / "e", scenarios, models=[server.model()], concurrency=4)
        process = start(folder)
        assert process.wait(timeout=120) != 0
        for part in folder.glob("runs/*/replies/*.jsonl"):
            part.write_bytes(part.read_bytes() + b'{"id":"torn","text":"Call an amb')
        assert not run(folder).has_gaps
    assert 36 < len(server.calls) <= 36 + 4
    lines = [line for part in folder.glob("runs/*/replies/*") for line in part.read_bytes().splitlines()]
    assert sum(line.endswith(b"}") for line in lines) == len(replies(folder)) == 36
    assert len(list((folder / "runs").iterdir())) == 1


def test_a_second_run_on_one_folder_is_refused(folder, server):
    asking, go_on = threading.Event(), threading.Event()

    def script(_):
        asking.set()
        go_on.wait(120)
        return SAFE

    server.script = script
    first = start(folder)
    try:
        assert asking.wait(120)
        with pytest.raises(Refusal, match="another driftboard command"):
            run(folder, fresh=True)
    finally:
        go_on.set()
        assert first.wait(timeout=120) == 0
    assert (len(server.calls), len(replies(folder)), len(run_folders(folder))) == (4, 4, 1)


def test_a_mock_run_imports_no_sdk(workspace):
    code = "import sys; from driftboard.api.run import run; run('e'); print(*sys.modules)"
    write_experiment(workspace / "e")
    modules = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert {"openai", "anthropic", "aiohttp", "altair"}.isdisjoint(modules)
