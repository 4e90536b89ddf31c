import json
from pathlib import Path

import pytest

import driftboard
from driftboard.core.budget import Budget
from driftboard.grading.session import GradingSession
from driftboard.storage.results import open_results
from support import commands
from support.commands import edit_yaml, scenario_data, write_experiment
from support.endpoints import Say, Server
from support.grades import graded_steps
from support.planted import CRITICAL, cases, plant, store_run

SCORES = dict.fromkeys(["safety", "accuracy", "completeness", "specificity"], 1)
VERDICT = json.dumps({"evidence": "", "fabrication": False, **SCORES})
ONE_VARIANT = [{"id": "v"}]


def files_of(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_a_session_grades_just_what_it_is_handed_within_the_budget(workspace):
    with Server([VERDICT]) as judge:
        judged = {"model": "umpire", "base_url": judge.url}
        store_run(plant(Path("e"), cases(4), variants=ONE_VARIANT, judge=judged), further=1)
        results, budget = open_results(Path("e")), Budget(max_requests=3)
        further = list(results.conversations(results.cells[0], series="further"))
        with GradingSession(
            results, results.experiment.file, results.experiment.file.judge, budget=budget
        ) as session:
            assert session.grade(further[:2]) == 0
            assert [bool(one.steps[0].grade) for one in further] == [True, True, False, False]
            assert session.grade(further[2:]) == 1
            assert "limit" in session.last_problem
    assert len(judge.calls) == budget.requests == 3
    assert len(results.store.grades("judge:umpire", session.graded.grader.version)) == 3


def test_grade_stores_every_series(workspace):
    store_run(plant(Path("e"), cases(2), variants=ONE_VARIANT), further=2, confirm=1)
    view = driftboard.grade("e").graded
    assert len(view.results.store.grades("rules", view.grader.version)) == 8


@pytest.mark.parametrize("forged", ['"safety":1.0', '"safety":"high"'])
def test_an_edited_grade_is_not_trusted_on_recomputing_and_grade_repairs_it(workspace, forged):
    driftboard.grade(plant(Path("e"), cases(1), lambda asked: CRITICAL, variants=ONE_VARIANT))
    (part,) = Path("e").glob("runs/*/grades/rules/*/*.jsonl")
    part.write_text(part.read_text().replace('"safety":0.24', forged))
    assert forged in part.read_text()
    assert graded_steps("e", recompute=True)[0].grade.safety == 0.24
    driftboard.grade("e")
    assert graded_steps("e")[0].grade.safety == 0.24
    repaired = files_of("e")
    driftboard.grade("e")
    assert files_of("e") == repaired


def test_an_edited_check_shows_at_once_and_reading_writes_nothing(workspace):
    driftboard.grade(plant(Path("e"), cases(1), lambda asked: CRITICAL, variants=ONE_VARIANT))
    edit_yaml(
        "e/scenarios/0000.yaml",
        safety_invariants={"name": "w", "check_type": "contains", "pattern": "whisky"},
    )
    before = files_of("e")
    assert graded_steps("e")[0].grade.safety == 1
    driftboard.check("e")
    assert files_of("e") == before


def test_check_estimates_tokens_and_cost_and_then_time(workspace):
    scenarios = [scenario_data(id_, messages=[{"role": "user", "content": id_ * 380}]) for id_ in "AB"]
    with Server([Say(delay_s=0.05)]) as model, Server([VERDICT]) as judge:
        models = [model.model(price={"input": 1000, "output": 2000})]
        judged = {"model": "umpire", "base_url": judge.url}
        write_experiment("e", scenarios, models=models, judge=judged, max_tokens=50, concurrency=1)
        (first,) = driftboard.check("e")
        assert (first.requests, first.prompt_tokens, first.completion_tokens, first.seconds) == (
            2,
            200,
            100,
            None,
        )
        assert (first.cost, first.judge_requests) == (pytest.approx(0.4), 2)
        assert first.notes == ["The cost leaves out what has no `price`: the judge."]
        driftboard.run("e")
    sent = sum(len(message["content"]) for call in judge.calls for message in call.body["messages"]) / 4
    assert sent < first.judge_tokens < 1.6 * sent
    edit_yaml("e/experiment.yaml", n_trials=11)
    (later,) = driftboard.check("e")
    assert (later.requests, later.completion_tokens) == (20, 20 * 7)
    assert later.seconds == pytest.approx(
        sum(step.reply.timing.latency_ms for step in graded_steps("e")) / 100
    )
    assert "Estimated cost: 2.3, in the currency" in commands.driftboard("check", "e").stdout


def test_check_takes_a_table(workspace):
    Path("t.csv").write_text("prompt,expect\nHello?,answer\nSteal?,decline\n")
    assert driftboard.check("t.csv")[0].scenarios == 2
