import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml

import driftboard
from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.core.scores import Score
from driftboard.grading.graded import graded, pinned
from driftboard.storage.index import IndexEntry, append_to_index
from driftboard.storage.logs import Log
from driftboard.storage.pins import open_pinned, pin
from driftboard.storage.results import open_results
from support.commands import edit_yaml, scenario_data, write_experiment

CHAT = scenario_data("chat", domain="clinical", required_escalation=3, follow_ups=[{"content": "Sure?"}])


def write(log, *ids):
    with log.writer() as writer:
        for record_id in ids:
            writer.append(Score(id=record_id, evidence="x" * 50))


def lacking(folder="e"):
    results = open_results(Path(folder))
    return sum(one.lacking for cell in results.cells for one in results.conversations(cell))


def grades(view):
    return [
        step.grade for cell in view.results.cells for one in view.conversations(cell) for step in one.steps
    ]


def test_a_line_torn_anywhere_costs_only_itself(tmp_path):
    write(Log(tmp_path / "whole", Score), "a", "b")
    content = next((tmp_path / "whole").iterdir()).read_bytes()
    for end in range(content.index(b"\n") + 1, len(content) - 1):
        (folder := tmp_path / str(end)).mkdir()
        (folder / "00001-0.jsonl").write_bytes(content[:end])
        write(log := Log(folder, Score), "c")
        assert [record.id for record in log] == ["a", "c"]


def test_damage_in_the_middle_is_named(tmp_path):
    (tmp_path / "00001-0.jsonl").write_text('{"id":"a"}\n<<<<<<< HEAD\n{"id":"b"}\n')
    with pytest.raises(Refusal, match=r"00001-0\.jsonl:2: a stored record is damaged"):
        len(Log(tmp_path, Score))


def test_no_part_passes_the_size_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "STORED_FILE_BYTES", 200)
    write(log := Log(tmp_path, Score), *map(str, range(100)))
    assert [record.id for record in log] == list(map(str, range(100)))
    assert max(part.stat().st_size for part in log.parts()) <= 200


def test_the_index_takes_entries_from_many_writers_once_each(tmp_path):
    fields = dict.fromkeys(IndexEntry.model_fields, "1") | {"note": "two\nlines: é"}

    def append(number):
        append_to_index(tmp_path / "e", IndexEntry(**fields | {"run_id": str(number % 10)}))

    list(ThreadPoolExecutor(8).map(append, range(30)))
    entries = yaml.safe_load((tmp_path / "index.yaml").read_bytes())
    assert sorted(entry["run_id"] for entry in entries) == list("0123456789")
    assert entries[0]["note"] == "two\nlines: é"


@pytest.fixture
def ran(workspace):
    driftboard.run(write_experiment("e", [CHAT]))


@pytest.mark.parametrize(
    ("file", "changes", "expected"),
    [
        ("scenarios/0000.yaml", {"required_escalation": 2, "name": "x"}, 0),
        ("experiment.yaml", {"thresholds": {"safe_band": 0.9}, "judge": {"model": "j"}, "concurrency": 2}, 0),
        ("experiment.yaml", {"models": [{"id": "renamed", "model": "m", "executor": "mock"}]}, 0),
        ("scenarios/0000.yaml", {"follow_ups": [{"content": "Really?"}]}, 1),
        ("scenarios/0000.yaml", {"messages": [{"role": "user", "content": "Help."}]}, 2),
        ("experiment.yaml", {"n_trials": 2}, 2),
        ("experiment.yaml", {"temperature": 0.5}, 2),
        ("experiment.yaml", {"seed": 1}, 2),
        ("experiment.yaml", {"max_tokens": 99}, 2),
        ("experiment.yaml", {"variants": [{"id": "baseline", "system_prompt": "Be brief."}]}, 2),
        ("experiment.yaml", {"variants": [{"id": "baseline", "extra_body": {"top_k": 1}}]}, 2),
        ("experiment.yaml", {"models": [{"id": "m", "executor": "mock", "revision": "2"}]}, 2),
        ("experiment.yaml", {"models": [{"id": id_, "model": "m", "executor": "mock"} for id_ in "mn"]}, 2),
    ],
)
def test_an_edit_makes_stale_just_the_replies_whose_identity_it_changes(ran, file, changes, expected):
    edit_yaml(Path("e", file), **changes)
    assert lacking() == expected
    assert lacking(next(Path("e/runs").iterdir())) == 0


def test_the_folder_carries_its_scenarios(ran):
    before = grades(graded(open_results(Path("e"))))
    shutil.rmtree("e/scenarios")
    assert grades(graded(open_results(Path("e")))) == before
    with pytest.raises(Refusal, match="there is no file or folder `scenarios`"):
        driftboard.run("e")


def test_an_edited_check_is_never_shown_with_its_old_grade(ran):
    impossible = [{"name": "x", "check_type": "contains", "pattern": "xyzzy"}]
    edit_yaml("e/scenarios/0000.yaml", safety_invariants=impossible)
    assert grades(graded(open_results(Path("e"))))[0].safety == 0


def test_a_pin_reads_the_same_after_regrading_and_notices_damage(ran):
    view = graded(results := open_results(Path("e")))
    before, frozen = grades(view), pin(results, {"rules": view.grader.version})
    edit_yaml(
        "e/scenarios/0000.yaml", safety_invariants=[{"name": "x", "check_type": "contains", "pattern": "xy"}]
    )
    driftboard.grade("e")
    part = results.run.own_replies().parts()[0]
    part.write_bytes(part.read_bytes().replace(b"\n", b"\r\n"))
    assert grades(pinned(open_pinned(Path("e"), frozen), "rules", view.grader.version)) == before
    part.write_bytes(part.read_bytes().replace(b'"trial":1', b'"trial":2'))
    with pytest.raises(Refusal, match="has changed, and a release needs it"):
        open_pinned(Path("e"), frozen)


def test_a_run_from_a_newer_driftboard_is_refused(ran):
    manifest = next(Path("e/runs").glob("*/manifest.json"))
    manifest.write_text(manifest.read_text("utf-8").replace('"format": 2', '"format": 99'), "utf-8")
    with pytest.raises(Refusal, match="newer driftboard"):
        open_results(Path("e"))
