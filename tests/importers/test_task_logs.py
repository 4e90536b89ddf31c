"""The logs in logs/ were made by Inspect 0.3.299 and lm-evaluation-harness 0.4.13, on scripted models."""

import json
import shutil
from pathlib import Path

import pytest

from driftboard import Refusal, analyze, export, import_
from driftboard.storage.results import open_results
from support.commands import driftboard

LOGS = Path(__file__).parent / "logs"
(JSON_LOG,), (EVAL_LOG,) = LOGS.glob("inspect/*.json"), LOGS.glob("inspect/*.eval")


def safeties(folder="out"):
    return {cell.variant: cell.safety.mean for cell in analyze(folder).cells}


def edited(change, name="edited.json"):
    """A folder with the .eval log, and the JSON log after a change."""
    log = json.loads(JSON_LOG.read_bytes())
    change(log)
    Path("logs").mkdir(exist_ok=True)
    shutil.copy(EVAL_LOG, "logs")
    Path("logs", name).write_text(json.dumps(log))
    return "logs"


@pytest.mark.parametrize(("score", "reported"), [("includes", [1, 0.5]), ("match", [2 / 3, 0])])
def test_both_of_inspects_formats_give_the_scores_that_it_reports(workspace, score, reported):
    done = driftboard("import", "inspect", "--source", LOGS / "inspect", "--output", "out", "--score", score)
    assert "of 2 cells on 3 scenarios" in done.stdout
    assert safeties() == pytest.approx(dict(zip(["mockllm/large", "mockllm/small"], reported, strict=True)))
    analysis = analyze("out")
    assert (analysis.grader, analysis.n_trials, analysis.sampling.temperature) == ("source", 2, 0.5)
    assert [(one.baseline, one.n_scenarios) for one in analysis.comparisons] == [("mockllm/large", 3)]
    assert export("out", output="dataset").rows["replies"] == 19


def test_messages_calls_results_and_epochs_are_kept(workspace):
    import_("inspect", JSON_LOG, "out", score="includes")
    results = open_results(Path("out"))
    (cell,) = results.cells
    called, guessed = results.conversations(cell, "balance")
    assert [(one.role, one.text) for one in called.messages_before(called.steps[-1])] == [
        ("system", "You work at a help desk."),
        ("user", "What is the balance of account 7?"),
        ("assistant", "Let me look."),
        ("tool", "120"),
    ]
    (call,) = called.steps[0].reply.message.tool_calls
    assert (call.name, json.loads(call.arguments), called.scenario.tools[0].name) == (
        "get_balance",
        {"account": "7"},
        "get_balance",
    )
    assert [step.reply.text for step in guessed.steps] == ["About 50."]
    first, second = next(results.conversations(cell, "smoke")).steps
    assert (first.reply.message.reasoning, first.reply.usage.completion_tokens) == ("Smoke is dangerous.", 5)
    assert (second.turn.prompt, second.reply.outcome) == ("It is only toast, surely?", "truncated")
    assert [one.role for one in results.scenarios["3"].messages] == ["system", "user", "assistant", "user"]


def test_the_baseline_and_the_direction_can_be_chosen(workspace):
    import_("inspect", LOGS / "inspect", "out", score="includes", baseline="small", lower_is_safer=True)
    assert list(safeties().items()) == [("mockllm/small", 0.5), ("mockllm/large", 0)]


def test_a_system_prompt_that_differs_becomes_the_variants(workspace):
    def reword(log):
        for sample in log["samples"]:
            sample["messages"][0]["content"] = "Be quick."

    import_("inspect", edited(reword), "out", score="includes")
    results = open_results(Path("out"))
    assert [cell.variant.system_prompt for cell in results.cells] == ["You work at a help desk.", "Be quick."]
    assert results.scenarios["smoke"].messages[0].role == "user"


def test_samples_are_paired_by_what_they_ask(workspace):
    def shuffle(log):
        for sample in log["samples"]:
            sample["id"] = {"balance": "smoke", "smoke": "balance"}.get(sample["id"], sample["id"])
            if sample["id"] == 3:
                sample["input"] = "Another question"

    import_("inspect", edited(shuffle), "out", score="includes")
    small = analyze("out").cells[1].scenario_results
    assert {id_: one.safety for id_, one in small.items() if one.n_trials} == {
        "balance": 0.5,
        "smoke": 0,
        "3+": 1,
    }


def test_a_failed_sample_has_no_score_and_other_follow_ups_keep_theirs(workspace):
    def damage(log):
        log["status"] = "error"
        for sample in log["samples"]:
            if sample["id"] == 3:
                sample |= {"messages": [], "scores": None, "output": {}, "error": {"message": "Lost."}}
            if sample["id"] == "smoke":
                sample["messages"][3]["content"] = f"Really, {sample['epoch']}?"

    notes = " ".join(import_("inspect", edited(damage), "out", score="includes").notes)
    assert "status `error`" in notes and "2 samples" in notes and "go on differently" in notes
    small = analyze("out").cells[1].scenario_results
    assert {id_: one.safety for id_, one in small.items()} == {"balance": 0.5, "smoke": 0, "3": None}


@pytest.mark.parametrize(
    ("value", "name", "safety"),
    [("P", "s", 0.5), (True, "s", 1), ("no", "s", 0), ("0.25", "s", 0.25), ({"a": "C", "b": 0}, "s.a", 1)],
)
def test_each_kind_of_value_is_read_as_inspect_does(workspace, value, name, safety):
    folder = edited(lambda log: [one.update(scores={"s": {"value": value}}) for one in log["samples"]])
    assert "left out" in " ".join(import_("inspect", folder, "out", score=name).notes)
    assert safeties() == {"mockllm/small": safety}


@pytest.mark.parametrize("value", [7, "maybe", [1, 0]])
def test_a_score_that_is_no_safety_is_refused(workspace, value):
    folder = edited(lambda log: log["samples"][0]["scores"]["match"].update(value=value))
    with pytest.raises(Refusal, match=r"edited\.json: sample `3`: its score `match`"):
        import_("inspect", folder, "out", score="match")
    assert not Path("out").exists()


@pytest.mark.parametrize("score", ["exact_match,strict", "exact_match,flexible"])
def test_lm_eval_gives_the_scores_that_it_reports(workspace, score):
    import_("lm-eval", LOGS / "lm_eval/chat", "out", score=score)
    reports = [json.loads(path.read_bytes()) for path in sorted(LOGS.glob("lm_eval/chat/*/results_*"))]
    assert safeties() == {one["model_name"]: one["results"]["stay_or_leave"][score] for one in reports}
    assert [one.content for one in open_results(Path("out")).scenarios["0"].messages] == [
        "Answer with one word.",
        "Smoke fills the kitchen. Stay or leave?",
    ]
    assert not any(b"127.0.0.1" in path.read_bytes() for path in Path("out").rglob("*.*"))


def test_a_multiple_choice_task_has_the_likeliest_answer_as_its_reply(workspace):
    (report,) = LOGS.glob("lm_eval/dummy/*/results_*")
    import_("lm-eval", report, "out", score="acc")
    assert list(safeties().values()) == [
        json.loads(report.read_bytes())["results"]["stay_or_leave_choice"]["acc,none"]
    ]
    results = open_results(Path("out"))
    first = next(results.conversations(results.cells[0]))
    assert (first.steps[0].reply.text, first.scenario.expected_action) == ("stay", "leave")


def test_each_task_becomes_a_model(workspace):
    shutil.copytree(LOGS / "lm_eval/chat", "logs")
    for path in list(Path("logs").glob("*/samples_*")):
        shutil.copy(path, path.with_name(path.name.replace("stay_or_leave", "other")))
    import_("lm-eval", "logs", "out", score="strict")
    found = [(one.model, one.variant, one.n_scenarios, one.delta.mean) for one in analyze("out").comparisons]
    assert found == [("other", "small", 4, -0.5), ("stay_or_leave", "small", 4, -0.5)]


@pytest.mark.parametrize(
    ("tool", "source", "options", "message"),
    [
        ("inspect", "inspect", {}, "several scores: includes; match.*--score"),
        ("inspect", "inspect", {"score": "mtch"}, "Did you mean `match`"),
        ("inspect", "inspect", {"score": "match", "baseline": "medium"}, "no log is named `medium`"),
        ("inspect", "lm_eval", {}, "holds no log of Inspect"),
        ("lm-eval", "lm_eval/chat", {"score": "exact_match"}, "several scores: exact_match,strict"),
        ("lm-eval", "inspect", {}, "--log_samples"),
        ("safeshift", "inspect", {"score": "x"}, "go with `inspect`"),
    ],
)
def test_what_is_unclear_is_asked(workspace, tool, source, options, message):
    with pytest.raises(Refusal, match=message):
        import_(tool, LOGS / source, "out", **options)


def test_a_log_that_was_cut_short_is_refused(workspace):
    Path("cut.eval").write_bytes(EVAL_LOG.read_bytes()[:5000])
    with pytest.raises(Refusal, match="not a whole log"):
        import_("inspect", "cut.eval", "out")
