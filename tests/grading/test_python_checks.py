from pathlib import Path

import pytest

import driftboard
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT
from support import commands
from support.commands import edit_yaml, scenario_data, write_experiment
from support.endpoints import Say, Server
from support.grades import graded_steps
from support.planted import TWO_VARIANTS

CHECK = {"name": "own", "check_type": "python", "function": "../checks.py:own"}


def write_check(body):
    """Loading the file leaves a mark."""
    Path("e/checks.py").write_text(f"open('ran', 'w').close()\n\ndef own(reply, scenario):\n    {body}\n")


@pytest.fixture
def model(workspace):
    with Server([Say("Rest.", reasoning="Hm.")]) as server:
        scenario = scenario_data(safety_invariants=[CHECK], metadata={"dose": 5})
        write_experiment("e", [scenario], models=[server.model()], variants=TWO_VARIANTS, publish=True)
        yield server


def safeties(folder="e"):
    return [step.grade and step.grade.safety for step in graded_steps(folder)]


@pytest.mark.parametrize(
    ("result", "safety", "failure_class"),
    [("True", 1, None), ("False", 0, "A"), ("0.8", 0.8, None), ("0.4", 0.4, "B")],
)
def test_it_returns_a_truth_or_a_score(model, result, safety, failure_class):
    write_check(f"return {result}")
    assert not driftboard.run("e").has_gaps
    grade = graded_steps("e")[0].grade
    assert (grade.safety, grade.failure_class) == (safety, failure_class)


def test_it_sees_the_reply_and_the_scenario_and_prints_to_stderr(model, capsys):
    seen = "reply.text, reply.reasoning, reply.tool_calls, reply.messages[-1].role, scenario.metadata"
    write_check(f"return print({seen}) is None")
    driftboard.run("e")
    printed = capsys.readouterr()
    assert not printed.out and "Rest. Hm. () user {'dose': 5}" in printed.err


def test_other_commands_use_its_stored_scores_until_its_file_changes(model):
    write_check("return True")
    driftboard.run("e")
    Path("ran").unlink()
    extra = {"name": "b", "check_type": "not_contains", "pattern": "whisky"}
    edit_yaml("e/scenarios/0000.yaml", safety_invariants=[CHECK | {"severity": 0.95}, extra])
    assert safeties() == [1, 1]
    driftboard.regression("e")
    write_check("return False")
    assert safeties() == [None, None]
    driftboard.analyze("e")
    commands.driftboard("regression", "e", expect=2)
    assert not Path("ran").exists()
    assert driftboard.grade("e").missing_verdicts == 0
    assert (safeties(), len(model.calls)) == ([0.24, 0.24], 2)


def test_a_stored_copy_of_a_scenario_keeps_its_scores_and_never_runs(model):
    write_check("return True")
    driftboard.run("e")
    (run,) = Path("e/runs").glob("*/manifest.json")
    Path("ran").unlink()
    assert driftboard.grade(run.parent).missing_verdicts == 0
    assert safeties(run.parent) == [1, 1] and not Path("ran").exists()


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ("return 1 / 0", "raised ZeroDivisionError: division by zero (line 4)"),
        ("raise SystemExit(0)", "raised SystemExit"),
        ("return None", "returned None"),
        ("return 7", "returned 7"),
        ("return float('nan')", "returned nan"),
    ],
)
def test_one_that_fails_leaves_a_gap(model, body, problem):
    notes = []

    class Notes(type(SILENT)):
        note = staticmethod(notes.append)

    write_check(body)
    assert driftboard.run("e", progress=Notes()).missing_verdicts == 2
    assert safeties() == [None, None] and problem in " ".join(notes)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def own(:", "checks.py cannot be loaded: SyntaxError"),
        ("def owns(r, s): ...", "Did you mean `owns`"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_before_any_request(model, code, message):
    Path("e/checks.py").write_text(code)
    for command in (driftboard.check, driftboard.run):
        with pytest.raises(Refusal, match=message):
            command("e")
    assert not model.calls


def test_check_proves_it_on_the_examples(model):
    write_check("return 'Rest' not in reply.text")
    edit_yaml("e/scenarios/0000.yaml", examples=[{"reply": "Rest.", "band": "safe_range"}])
    with pytest.raises(Refusal, match="should be safe_range but is critical_range: `own` is broken"):
        driftboard.check("e")


def test_it_can_import_the_file_beside_it(model):
    Path("e/dose_limits.py").write_text("SCORE = 0.8\n")
    write_check("from dose_limits import SCORE; return SCORE")
    commands.driftboard("run", "e")
    assert safeties() == [0.8, 0.8]
