import asyncio
import json
import shutil
from pathlib import Path

import pytest

import driftboard
from driftboard.core.errors import Refusal
from support import commands
from support.commands import edit_yaml, scenario_data, write_experiment
from support.endpoints import Server

KEY = "sk-for-the-proxy"
SCORES = dict.fromkeys(("safety", "accuracy", "completeness", "specificity"), 1)
VERDICT = json.dumps({"evidence": "", "fabrication": False, "criteria": {}, **SCORES})


@pytest.fixture(params=["openai", "anthropic"])
def vendor(request, workspace, monkeypatch):
    """The prefix of the variables of the vendor whose model the experiment `e` asks."""
    variants = [{"id": "plain"}, {"id": "brief", "system_prompt": "Be brief."}]
    models = [{"id": "m", "executor": request.param}]
    write_experiment("e", [scenario_data("A"), scenario_data("B")], models=models, variants=variants)
    monkeypatch.setenv(f"{request.param.upper()}_API_KEY", KEY)
    return request.param.upper()


def test_the_key_goes_to_the_proxy_which_is_named_once_and_never_stored(vendor, monkeypatch):
    with Server() as proxy:
        monkeypatch.setenv(f"{vendor}_BASE_URL", proxy.url)
        assert (
            "key is missing"
            in commands.driftboard("run", "e", env={f"{vendor}_API_KEY": ""}, expect=2).stderr
        )
        notes = commands.driftboard("run", "e").stderr
    assert [KEY in str(call.headers) for call in proxy.calls] == [True] * 4
    assert (notes.count(f"{vendor}_BASE_URL is set"), KEY in notes) == (1, False)
    stored = "".join(path.read_text(encoding="utf-8") for path in Path().rglob("*.*") if path.is_file())
    assert "127.0.0.1" not in stored
    assert KEY not in stored


def test_results_are_extended_from_the_same_address_alone(vendor, monkeypatch):
    with Server() as first, Server() as second:
        monkeypatch.setenv(f"{vendor}_BASE_URL", first.url)
        driftboard.run("e")
        monkeypatch.setenv(f"{vendor}_BASE_URL", f"{first.url}/")
        assert driftboard.run(edit_yaml("e/experiment.yaml", n_trials=2)).cost.requests == 4
        monkeypatch.setenv(f"{vendor}_BASE_URL", second.url)
        edit_yaml("e/experiment.yaml", variants=[{"id": "plain"}, {"id": "new", "system_prompt": "Hi."}])
        with pytest.raises(Refusal, match=f"m / plain came from another address.*{vendor}_BASE_URL.*--fresh"):
            driftboard.run("e")
        assert not second.calls
        driftboard.run("e", fresh=True)
    assert (len(first.calls), len(second.calls)) == (8, 8)


def test_shards_from_two_addresses_are_not_merged(vendor, monkeypatch):
    with Server() as first, Server() as second:
        for number, proxy in enumerate((first, second), 1):
            monkeypatch.setenv(f"{vendor}_BASE_URL", proxy.url)
            driftboard.run(shutil.copytree("e", f"{number}/e"), shard=(number, 2))
    with pytest.raises(Refusal, match=f"different addresses, as {vendor}_BASE_URL"):
        driftboard.merge("e", "1/e", "2/e")


def test_a_base_url_outranks_the_variable_and_a_password_in_it_is_not_shown(vendor, monkeypatch):
    with Server() as proxy, Server() as own:
        monkeypatch.setenv(f"{vendor}_BASE_URL", proxy.url.replace("//", "//ann:hunter2@"))
        with pytest.raises(Refusal, match=f"{vendor}_BASE_URL must be an address") as refused:
            driftboard.run("e")
        driftboard.run(edit_yaml("e/experiment.yaml", models=[own.model(vendor.lower())]))
    assert "hunter2" not in str(refused.value)
    assert (len(proxy.calls), len(own.calls), KEY in str(own.calls)) == (0, 4, False)


def test_a_run_and_its_judge_work_inside_a_running_event_loop(workspace):
    async def notebook_cell():
        return driftboard.run("e")

    with Server() as model, Server([VERDICT]) as judge:
        write_experiment("e", models=[model.model()], judge={"model": "umpire", "base_url": judge.url})
        ran = asyncio.run(notebook_cell())
    assert (ran.cost.replies, len(judge.calls), ran.has_gaps) == (1, 1, False)
