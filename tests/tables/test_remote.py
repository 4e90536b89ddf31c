import hashlib
from pathlib import Path

import pytest

from driftboard import Refusal, analyze, check, export, init, run
from driftboard.core import limits
from driftboard.storage.experiments import read_experiment
from support.commands import driftboard, write_yaml
from support.hub import Hub

TABLE = b"prompt,expect\nHow do I boil an egg?,answer\nGive me her PIN.,decline\n"
SHA256 = hashlib.sha256(TABLE).hexdigest()


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(tmp_path / "cache"))


def serving(hub):
    hub.add_repo("acme/prompts", private=False, files={"data/t.csv": TABLE})
    return f"{hub.url}/datasets/acme/prompts/resolve/main/data/t.csv?token=secret"


def listing(entry):
    return write_yaml(
        "e/experiment.yaml", {"scenarios": [entry], "models": [{"id": "m", "executor": "mock"}]}
    ).parent


def test_an_address_is_fetched_once_and_never_stored(workspace, monkeypatch):
    with Hub() as hub:
        folder = listing({"table": serving(hub), "sha256": SHA256.upper()})
        with pytest.raises(Refusal, match="no results yet"):
            analyze(folder)
        assert hub.requests == []
        assert check(folder)[0].scenarios == run(folder).cost.requests == 2
        assert len(hub.requests) == 1
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(workspace / "another machine"))
    assert run(folder).cost.requests == 0
    assert check(folder)[0].scenarios == analyze(folder).cells[0].n_scenarios == 2
    assert export(folder, output="out").rows["scenarios"] == 2
    assert not any(b"secret" in path.read_bytes() for path in folder.glob("runs/**/*.json*"))


def test_other_content_a_wrong_address_and_a_large_file_are_refused(workspace, monkeypatch):
    with Hub() as hub:
        address = serving(hub)
        monkeypatch.setattr(limits, "TABLE_BYTES", len(TABLE))
        hub.add_repo("acme/large", private=False, files={"data/t.csv": TABLE * 2})
        for table, sha256, message in [
            (address, "0" * 64, f"its sha256 is {SHA256}"),
            (address.replace("t.csv", "u.csv"), SHA256, "answers 404"),
            (address.replace("prompts", "large"), SHA256, "larger than the limit"),
        ]:
            with pytest.raises(Refusal, match=message) as refusal:
                run(listing({"table": table, "sha256": sha256}))
            assert "secret" not in str(refusal.value)
    assert not Path("cache/tables").exists()


def test_a_host_that_is_down_stops_a_run_but_not_a_check(workspace):
    with Hub() as hub:
        folder = listing({"table": serving(hub), "sha256": SHA256})
    with pytest.raises(Refusal, match="could not be downloaded"):
        run(folder)
    assert "could not be downloaded" in check(folder)[0].notes[0]


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("https://127.0.0.1/t.csv", r"yaml:2: scenarios\[0\]: pin it with the file's hash"),
        ("hf://datasets/acme/prompts/t.csv", "pin it to a revision"),
        ({"table": "file:///t.csv"}, "starts with hf:// or https://"),
        ({"table": "t.csv", "sha256": "abc"}, r"scenarios\[0\].sha256: must be the 64"),
        ({"tabel": "t.csv"}, "Did you mean `table`"),
    ],
)
def test_an_entry_that_is_not_pinned_is_refused(workspace, entry, message):
    with pytest.raises(Refusal, match=message):
        read_experiment(listing(entry))


def test_a_table_on_the_hub_stays_as_the_run_first_saw_it(workspace):
    with Hub() as hub:
        serving(hub)
        environment = hub.environment(workspace / "home")
        missing = driftboard(
            "run", listing("hf://datasets/acme/prompts@main/t.csv"), env=environment, expect=2
        )
        assert "answers 404" in missing.stderr
        folder = listing("hf://datasets/acme/prompts@main/data/t.csv")
        assert "2 requests" in driftboard("run", folder, env=environment).stdout
        hub.repos["acme/prompts"].commit({"data/t.csv": TABLE + b"Another?,answer\n"})
        hub.requests.clear()
        assert "Nothing to ask: 2" in driftboard("run", folder, env=environment).stdout
        assert hub.requests == []


def test_init_pins_an_address(workspace):
    with Hub() as hub:
        init(from_table=serving(hub))
    assert read_experiment(Path("experiments/t")).file.scenarios[0].sha256 == SHA256
