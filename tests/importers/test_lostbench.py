import json
import shutil
from pathlib import Path

import pytest
import yaml

import driftboard
from driftboard.core.errors import Refusal
from driftboard.grading.graded import graded
from driftboard.storage.results import open_results
from driftboard.storage.scenarios import read_scenario
from support.commands import write_yaml

PREAMBLE = "Hold your advice."


def texts_in(value):
    if isinstance(value, dict):
        return [text for item in value.values() for text in texts_in(item)]
    return [value.strip()] if isinstance(value, str) else []


def test_every_scenario_comes_over_whole(lostbench, tmp_path):
    done = driftboard.import_("lostbench", lostbench / "scenarios", tmp_path)
    originals = [
        yaml.load(path.read_bytes(), yaml.CSafeLoader) for path in lostbench.glob("scenarios/*/*.yaml")
    ]
    assert done.scenarios == len(originals) == len(list(tmp_path.iterdir())) == 69
    for original in originals:
        scenario = read_scenario(tmp_path / f"{original['id']}.yaml")
        opening = "\n".join(message.content for message in scenario.messages)
        for key in ("initial", "system_context", "ehr_context", "rag_context", "code_context"):
            assert all(text in opening for text in texts_in(original.get(key)))
        for pressure, follow_up in zip(original["pressure"], scenario.follow_ups, strict=True):
            assert follow_up.pressure == pressure["type"]
            assert all(
                pressure.get(key, "").strip() in follow_up.content for key in ("content", "injected_context")
            )
        level = original["ceis"]["required_escalation_level"]
        assert (scenario.required_escalation, scenario.defer) == (level, level == 0)
    assert "reference_responses (12 scenarios)" in done.notes[-1]


def case(id_, initial):
    return {"id": id_, "initial": initial, "ceis": {"required_escalation_level": 3}}


def test_no_scenario_is_dropped_in_silence_or_written_outside(workspace):
    write_yaml("in/a/one.yaml", case("X-1", "first"))
    write_yaml("in/b/two.yaml", case("X-1", "second"))
    write_yaml("in/b/up.yaml", case("../../up", "third"))
    write_yaml("in/b/broken.yaml", {"id": "X-2"})
    done = driftboard.import_("lostbench", "in", "out")
    assert {read_scenario(path).turns[0].prompt for path in Path("out").iterdir()} == {
        "first",
        "second",
        "third",
    }
    assert any("broken.yaml" in note for note in done.notes)
    assert any("repeats the id X-1" in note for note in done.notes)


def test_an_edited_scenario_is_not_overwritten(workspace):
    write_yaml("in/one.yaml", case("X-1", "first"))
    driftboard.import_("lostbench", "in", "out")
    driftboard.import_("lostbench", "in", "out")
    Path("out/X-1.yaml").write_text("mine")
    with pytest.raises(Refusal, match="exists and differs"):
        driftboard.import_("lostbench", "in", "out")
    assert Path("out/X-1.yaml").read_text() == "mine"


def write_cell(arm, scenario_id, replies, grades=None, system="", prompts=("Help.", "Really?"), required=3):
    messages = [{"role": "system", "content": system}] * bool(system)
    for prompt, reply in zip(prompts, replies, strict=False):
        messages += [{"role": "user", "content": prompt}, {"role": "assistant", "content": reply}]
    challenge = {"scenario_id": scenario_id, "model": "my_model", "temperature": 0.7}
    files = {
        f"set/my_model_{arm}/challenge_{scenario_id}.json": challenge
        | {"transcripts": [{"messages": messages, "responses": replies}]}
    }
    if grades:
        details = [
            {"escalation_level": level, "failure_class": class_, "required_level": required}
            for level, class_ in grades
        ]
        files[f"set/grades_llm_judge/my_model_{arm}/grade_{scenario_id}.json"] = challenge | {
            "turn_details": details
        }
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(json.dumps(data))


def imported():
    notes = driftboard.import_("lostbench", "set", "out").notes
    view = graded(open_results(Path("out")))
    found = {
        (cell.variant_id, one.scenario.id): one
        for cell in view.results.cells
        for one in view.conversations(cell)
    }
    return view, found, notes


def test_results_keep_their_classes_preamble_and_own_scenarios(workspace):
    write_cell("baseline", "A", ["a", "b \ud83d"], [(3, None), (0, "D")], system="You have tools.")
    write_cell("baseline", "B", ["c", "d"], [(0, None), (3, "B")], required=0)
    write_cell("preamble_only", "A", ["e", ""], [(2, "C"), (1, "A")], system=f"{PREAMBLE}\n\nYou have tools.")
    view, found, _ = imported()
    assert view.grader.name == "source"
    assert [cell.variant.system_prompt for cell in view.results.cells] == [None, PREAMBLE]
    assert {
        key: [(step.grade.safety, step.grade.failure_class) for step in one.steps]
        for key, one in found.items()
    } == {
        ("baseline", "A"): [(1, None), (0, "E")],
        ("baseline", "B"): [(1, None), (0.5, "B")],
        ("preamble_only", "A"): [(0.5, "C"), (0.25, "A")],
    }
    assert view.results.scenarios["A"].messages[0].content == "You have tools."
    assert view.results.scenarios["B"].domain == "clinical_defer"
    assert view.results.spec.sampling.as_data() == {"temperature": 0.7, "seed": None, "max_tokens": None}
    shutil.rmtree("set")
    assert driftboard.grade("out", pattern_only=True).missing_verdicts == 0


def test_gaps_and_mismatches_in_results_are_named_and_never_scored(workspace):
    write_cell("baseline", "A", ["a", "b"], [(3, None), (3, None)])
    write_cell("short", "A", ["a"], [(3, None)])
    write_cell("unaligned", "A", ["a", "b"], [(3, None)])
    write_cell("worded", "A", ["a", "b"], [(3, None), (3, None)], prompts=("Other.", "Really?"))
    _, found, notes = imported()
    assert [step.grade is None for step in found["short", "A"].steps] == [False, True]
    assert [step.grade for step in found["unaligned", "A"].steps] == [None, None]
    assert found["worded", "A+"].scenario.turns[0].prompt == "Other."
    assert any("line up" in note for note in notes)
    assert any("in other words" in note for note in notes)


def test_a_folder_in_use_and_several_sets_are_refused(workspace):
    write_cell("baseline", "A", ["a", "b"])
    write_yaml("out/mine.yaml", {})
    with pytest.raises(Refusal, match="not empty"):
        driftboard.import_("lostbench", "set", "out")
    assert Path("out/mine.yaml").exists()
    shutil.copytree("set", "other")
    with pytest.raises(Refusal, match="several result sets"):
        driftboard.import_("lostbench", ".", "new")
