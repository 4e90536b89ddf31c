import math
from pathlib import Path

import pytest

import driftboard
from driftboard import serving
from driftboard.core.errors import Refusal
from driftboard.core.evidence import Evidence
from driftboard.core.replies import Reply, Token
from driftboard.grading.judge.fitted import probability_of
from driftboard.grading.judge.independence import model_family
from driftboard.grading.judge.local import log_odds
from support.grades import graded_steps
from support.planted import REMOTE, case, plant
from support.serving import SMALL_MODEL, cell

CALM = {"name": "calm", "check_type": "judge", "judge_criterion": "It is calm.", "severity": 0.5}
JUDGE = {"executor": "llama.cpp", "model": SMALL_MODEL, "quantization": "q8_0"}


def experiment(judge=JUDGE, **settings):
    scenario = case("S1", safety_invariants=[CALM], expected_action="Call an ambulance.")
    return plant(Path("e"), [scenario], judge=judge, variants=[{"id": "v"}], **settings)


def answer(**top):
    return Reply(outcome="ok", tokens=(Token("", 0, tuple((text, math.log(p)) for text, p in top.items())),))


def test_the_odds_are_those_of_yes_against_no_however_they_are_spelt():
    assert log_odds(answer(Yes=0.5, yes=0.1, No=0.2, The=0.1)) == pytest.approx(math.log(3))
    assert log_odds(answer(No=0.9, The=0.009)) == pytest.approx(math.log(0.01))
    assert log_odds(answer(The=0.7, Yes=0.3)) is None


def test_only_a_model_that_was_fitted_is_calibrated():
    assert probability_of(math.log(3), "action", "other/model") == 0.75
    names = ("HuggingFaceTB/SmolLM3-3B", "someone/SmolLM3-3B-GGUF:Q4_K_M")
    (fitted,) = {probability_of(math.log(3), "action", name) for name in names}
    assert fitted != 0.75


@pytest.mark.parametrize(
    "name", ["smollm2:135m", "x/SmolLM2-135M-Instruct-GGUF:Q4_K_M", r"C:\m\SmolLM2-135M-f16.gguf"]
)
def test_it_may_not_judge_its_own_model_under_another_name(workspace, name):
    with pytest.raises(Refusal, match="may not grade its own replies"):
        driftboard.check(experiment(models=[REMOTE | {"model": name}]))
    assert model_family(name) != model_family("SmolLM2-360M")


def test_it_may_not_judge_its_own_weights(workspace):
    files = serving.prepare(cell(quantization="q8_0"), Path()).model_files
    experiment(serving=lambda _: {"evidence": Evidence(verification="declared", model_files=files)})
    with pytest.raises(Refusal, match="has the weights of a model under test"):
        driftboard.grade("e")


def test_it_judges_on_the_real_engine_with_no_key_and_only_once(workspace, monkeypatch):
    """It shows that questions and probabilities get through, not that so tiny a judge is right."""
    done = driftboard.grade(experiment())
    (step,) = graded_steps("e")
    assert done.missing_verdicts == 0 and 0 < step.grade.safe_probability < 1
    assert step.grade.checks[0].evidence.startswith("The probability that it is met is 0.")
    assert "not calibrated" in " ".join(done.graded.grader.caveats)
    monkeypatch.delattr(serving, "serve")
    assert driftboard.grade("e").missing_verdicts == 0
