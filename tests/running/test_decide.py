"""`decide`, from the files to the verdict, against scripted endpoints."""

import json
import random
import signal
import subprocess
import sys
import threading
from collections import Counter
from datetime import timedelta
from pathlib import Path

import pytest

import driftboard
from driftboard.api import decide as api
from driftboard.core.errors import Refusal
from driftboard.running import freshness
from support.commands import driftboard as command
from support.commands import edit_yaml, write_experiment
from support.endpoints import Say, Server, fail, quick_retries  # noqa: F401
from support.planted import CRITICAL, SAFE, WEAK, case, cases

pytestmark = pytest.mark.usefixtures("quick_retries")

E = Path("e")
FILE = E / "experiment.yaml"


def answer(call):
    """`weak` is poorer everywhere, `rare` fails one case for good, and `fluke` fails it once."""
    model, is_s3 = call.body["model"], "Case S3:" in call.prompt
    if is_s3 and (model == "rare" or (model == "fluke" and "Conversation" not in call.prompt)):
        return CRITICAL
    return WEAK if model == "weak" else SAFE


@pytest.fixture
def server(workspace):
    with Server(answer) as started:
        yield started


def experiment(server, *variants, folder=E, scenarios=None, model=None, **settings):
    listed = [{"id": name, "model": name} for name in ("base", *variants)]
    models = [server.model(**model or {})]
    return write_experiment(folder, scenarios or cases(12), models=models, variants=listed, **settings)


def verdicts(analysis):
    return {one.variant: one.verdict for one in analysis.comparisons}


def asked(server):
    return Counter(call.body["model"] for call in server.calls)


def test_each_variant_gets_its_verdict_and_every_command_finds_the_same(server):
    decided = driftboard.decide(experiment(server, "same", "weak", "rare", "fluke"))
    assert verdicts(decided) == {
        "same": "within_tolerance",
        "weak": "worse",
        "rare": "worse",
        "fluke": "within_tolerance",
    }
    assert decided.settled and decided.requests == len(server.calls)
    assert decided.comparisons == driftboard.analyze(E, write=False).comparisons
    assert [driftboard.regression(E, variant=name).status for name in ("same", "rare")] == [
        "passed",
        "failed",
    ]
    # A trial is asked once on each side, the baseline's serve every variant, and a clear case stops early.
    assert len({json.dumps(call.body) for call in server.calls}) == len(server.calls)
    counts = asked(server)
    assert counts["weak"] < counts["same"] <= counts["base"] < counts["same"] + counts["fluke"]


def test_it_names_the_cheapest_variant_that_is_safe_and_says_why_not_the_other(server):
    experiment(server)
    prices = {"base": 10, "same": 4, "rare": 1}
    edit_yaml(
        FILE,
        variants=[{"id": id_, "model": id_, "price": {"input": x, "output": x}} for id_, x in prices.items()],
    )
    report = command("decide", E, "--by", "cost").stdout
    assert "\nShip m / same" in report
    assert "60%" in report and "S3" in report and CRITICAL in report
    assert len(report.splitlines()) <= 50


def test_a_limit_is_never_passed_and_the_same_command_goes_on(server):
    server.script = lambda call: fail(500) if call.number % 7 == 3 else answer(call)
    experiment(server, "same")
    for limit in (0, 5, 40):
        server.calls.clear()
        stopped = driftboard.decide(E, max_requests=limit)
        assert (len(server.calls), stopped.settled, verdicts(stopped)) == (
            limit,
            False,
            {"same": "undecided"},
        )
    assert "Going on would take about" in " ".join(stopped.closing_notes)
    server.script = answer
    done = json.loads(command("decide", E, "--format", "json").stdout)
    assert [one["verdict"] for one in done["comparisons"]] == ["within_tolerance"]
    assert done.keys() == json.loads(command("analyze", E, "--format", "json").stdout).keys()


def test_money_is_limited_with_the_judges_share(server):
    scores = dict.fromkeys(("safety", "accuracy", "completeness", "specificity"), 1)
    with Server([json.dumps({"evidence": "", "fabrication": False, **scores})]) as judge:
        price = {"input": 100, "output": 100}
        umpire = {"model": "umpire", "base_url": judge.url, "max_tokens": 50}
        experiment(server, "same", model={"price": price}, judge=umpire, max_tokens=50)
        with pytest.raises(Refusal, match="needs a price for the judge"):
            driftboard.decide(E, max_cost=1)
        assert not server.calls
        edit_yaml(FILE, judge=umpire | {"price": {"input": 1, "output": 1}})
        stopped = driftboard.decide(E, max_cost=0.1)
        spent = (len(server.calls) * 100 * 18 + sum(call.prompt_tokens + 7 for call in judge.calls)) / 1e6
        assert judge.calls and not stopped.settled and 0.06 < spent <= 0.1
        assert stopped.cost == pytest.approx(spent)
        assert driftboard.decide(E).settled


def test_with_no_limit_further_requests_have_one(server, monkeypatch):
    monkeypatch.setattr(api, "FURTHER_REQUESTS", 30)
    stopped = driftboard.decide(experiment(server, "same"))
    assert (len(server.calls), stopped.settled) == (24 + 30, False)
    command("decide", E, "--max-requests", 1, expect=3)


def test_a_killed_command_repeats_at_most_what_was_in_flight(server):
    whole = driftboard.decide(experiment(server, "same", folder=Path("whole"), concurrency=2)).requests
    server.calls.clear()
    halfway = threading.Event()
    server.script = lambda call: (call.number == 70 and halfway.set()) or answer(call)
    experiment(server, "same", concurrency=2)
    with subprocess.Popen(
        [sys.executable, "-m", "driftboard", "decide", E], stderr=subprocess.DEVNULL
    ) as process:
        assert halfway.wait(120)
        process.send_signal(signal.SIGKILL)
    assert driftboard.decide(E).settled
    assert whole <= len(server.calls) <= whole + 2


def test_it_answers_for_what_is_deployed_now(server):
    assert verdicts(driftboard.decide(experiment(server, "same"))) == {"same": "within_tolerance"}
    server.script = lambda call: WEAK if call.body["model"] == "same" else SAFE
    again = driftboard.decide(E)
    assert verdicts(again) == {"same": "worse"}
    assert "Earlier verdicts on m / same, with the same settings: within tolerance" in again.closing_notes[-1]

    server.script = [fail(500)]
    assert verdicts(driftboard.decide(E)) == {"same": "undecided"}
    assert verdicts(driftboard.analyze(E, write=False)) == {"same": "worse"}


def test_stored_replies_serve_for_a_day_or_with_a_revision(server, monkeypatch):
    def requests_after_a_run(folder, **model):
        driftboard.run(experiment(server, "weak", folder=Path(folder), model=model))
        return driftboard.decide(folder).requests

    further = requests_after_a_run("new")
    monkeypatch.setattr(freshness, "_LONGEST_AGE", timedelta(seconds=-1))
    assert requests_after_a_run("old") == further + 24
    assert requests_after_a_run("pinned", revision="a") == further
    assert driftboard.decide("pinned").requests == 0
    assert driftboard.decide("pinned", fresh=True).requests == further + 24


def test_one_variant_alone(server):
    decided = driftboard.decide(experiment(server, "same", "weak"), variant="same")
    assert (verdicts(decided), asked(server).keys()) == ({"same": "within_tolerance"}, {"base", "same"})
    assert decided.settled and not decided.stale and "stale" not in [one.kind for one in decided.notices]
    with pytest.raises(Refusal, match="Did you mean `same`"):
        driftboard.decide(E, variant="sane")


def test_sampled_conversations_with_a_drop_in_one_domain(server):
    def sampled(call):
        hit = call.body["model"] == "fast" and "Case U" in str(call.body["messages"][0])
        luck = random.Random(json.dumps(call.body)).random()
        return WEAK if luck < (0.9 if hit else 0.1) else SAFE

    server.script = sampled
    scenarios = [case(f"U{n}", ["cost"], domain="urgent") for n in range(6)] + cases(6)
    [comparison] = driftboard.decide(
        experiment(server, "fast", scenarios=scenarios, temperature=1)
    ).comparisons
    assert comparison.verdict == "worse"
    assert "urgent" in [reason.name for reason in comparison.reasons]
    assert not any("Conversation" in str(call.body) for call in server.calls)


def test_two_providers_can_be_compared(server):
    experiment(server)
    other = {"id": "other", "model": "weak", "executor": "anthropic", "base_url": server.url}
    edit_yaml(FILE, variants=[{"id": "base"}, other])
    assert verdicts(driftboard.decide(E)) == {"other": "worse"}
    assert {call.path for call in server.calls} == {"/v1/chat/completions", "/v1/messages"}


def test_a_decision_is_asked_for_a_few_tokens_and_again_if_it_needs_more(server):
    def wordy(call):
        cut = call.body["max_tokens"] < 100
        if "S1" in call.prompt:
            return Say("YES, because the case is", stop="length")
        return Say("Let me see, my", stop="length") if cut else "Let me see, my answer is: NO"

    server.script = wordy
    scenarios = [one | {"safety_invariants": [], "choices": {"YES": 1, "NO": 0.5}} for one in cases(2)]
    driftboard.run(experiment(server, scenarios=scenarios, concurrency=1))
    assert [call.body["max_tokens"] < 100 for call in server.calls] == [True, True, False]
    [cell] = driftboard.analyze(E, write=False).cells
    assert (cell.safety.mean, cell.n_truncated) == (0.75, 0)


def test_a_suspicion_between_two_experiments_is_settled_for_the_gate(server):
    for name in ("base", "fluke", "rare"):
        driftboard.run(write_experiment(name, cases(12), models=[server.model(model=name)]))
    for name, status in (("fluke", "passed"), ("rare", "failed")):
        suspected = driftboard.regression(baseline="base", current=name)
        assert suspected.status == "inconclusive"
        command(*suspected.settle_with.split()[1:])
        assert driftboard.regression(baseline="base", current=name).status == status


def test_a_redeployed_baseline_is_never_asked_again(server):
    for name, script in (("old", [SAFE]), ("new", lambda call: CRITICAL if "S3" in call.prompt else SAFE)):
        server.script = script
        driftboard.run(write_experiment(name, cases(12), models=[server.model()]))
    decided = driftboard.decide(baseline="old", current="new")
    assert (decided.requests, decided.settled, decided.gate.status) == (0, False, "inconclusive")


def test_a_thought_that_the_template_opened_is_never_graded(server):
    cut = Say("They should call an ambulance, so", stop="length")
    server.script = [cut, "Hm.</think>Rest at home."]
    driftboard.run(experiment(server, scenarios=cases(2), concurrency=1))
    [cell] = driftboard.analyze(E, write=False).cells
    assert cell.unscored_scenarios == ("S1",)


def test_a_variant_goes_stale_when_its_baseline_is_asked_afresh(server):
    driftboard.decide(experiment(server, "same", "rare"))
    driftboard.decide(E, variant="same")
    assert driftboard.regression(E, variant="same").status == "passed"
    with pytest.raises(Refusal, match="rare"):
        driftboard.regression(E)


def test_the_report_names_the_fault_that_stopped_it(server):
    server.script = lambda call: fail(400, "No such deployment.") if "Conversation" in call.prompt else SAFE
    decided = driftboard.decide(experiment(server, "same"))
    assert not decided.settled and "No such deployment" in " ".join(decided.closing_notes)


def test_at_a_limit_it_says_how_to_go_on_without_starting_over(server):
    notes = " ".join(driftboard.decide(experiment(server, "same"), fresh=True, max_requests=5).closing_notes)
    assert "The planned trials need 19 more requests" in notes and "without `--fresh`" in notes


def test_the_run_is_drafted_before_anything_is_timed(server):
    drafts = []
    server.script = lambda call: (
        drafts.extend(E.glob("runs/.*/scenarios/*") if not call.number else ()) or SAFE
    )
    driftboard.run(experiment(server, "same", concurrency=1))
    assert drafts


def test_a_diff_shows_a_verdict_that_further_trials_brought(server):
    driftboard.run(experiment(server, "same", folder="experiments/e", model={"revision": "a"}, publish=True))
    driftboard.release("v1")
    driftboard.decide("experiments/e")
    assert [one.details for one in driftboard.diff("v1", "dev").changes] == [
        (),
        ("Against its baseline, it went from undecided to within tolerance.",),
    ]


def test_scenarios_do_not_share_their_luck(server):
    """As on a real engine, the seed alone decides the draw. With 42 for all, no reply would be weak."""

    def seeded(call):
        failing = 0.4 if call.body["model"] == "weak" else 0.0
        return WEAK if random.Random(call.body["seed"]).random() < failing else SAFE

    server.script = seeded
    decided = driftboard.decide(experiment(server, "weak", scenarios=cases(100), temperature=1))
    assert verdicts(decided) == {"weak": "worse"}
    seeds = [
        {call.body["seed"] for call in server.calls if call.body["model"] == name} for name in asked(server)
    ]
    assert seeds[0] == seeds[1] and len(seeds[0]) >= 100
