"""The recommendation, its report, and what a notebook shows."""

import json
import math

import pytest

from driftboard.analysis import analyze
from driftboard.api import analyze as api
from driftboard.core.errors import Refusal
from driftboard.core.evidence import EngineBuild, Evidence
from driftboard.core.messages import ToolCall
from driftboard.core.replies import Token
from driftboard.grading.graded import graded
from driftboard.reports.decision import decision_blocks
from driftboard.reports.document import render
from driftboard.reports.worded import analysis_json, worded
from driftboard.storage.results import open_results
from support.commands import REPOSITORY
from support.planted import CRITICAL, SAFE, WEAK, analyzed, case, cases, failing, plant

# latency, memory and the price of output
FACTS = {"base": (100, 900, 10), "q8": (70, 500, 8), "cheap": (80, 700, 2), "q2": (30, 200, 1)}


@pytest.fixture(scope="module")
def sweep(tmp_path_factory):
    def answer(asked):
        text = "<b>Give</b> him [coffee](x). " * 40 if asked.variant == "q2" else SAFE
        return {
            "text": text,
            "latency_ms": FACTS[asked.variant][0],
            "prompt_tokens": 100,
            "completion_tokens": 10,
        }

    variants = [
        {"id": name, "system_prompt": name, "price": {"input": 1, "output": price}}
        for name, (*_, price) in FACTS.items()
    ]
    return plant(
        tmp_path_factory.mktemp("sweep"),
        cases(90, domain="banking"),
        answer,
        lambda cell: {"evidence": Evidence(verification="verified", memory_mb=FACTS[cell.variant_id][1])},
        variants=variants,
    )


def timed(fast):
    return lambda asked: {"text": SAFE, "latency_ms": fast(asked) if asked.variant == "fast" else 100}


def text_of(analysis):
    return render(decision_blocks(analysis), "text")


@pytest.mark.parametrize(
    ("by", "variant", "saving"),
    [("latency", "q8", 0.3), ("throughput", "q8", 0.3), ("memory", "q8", 4 / 9), ("cost", "cheap", 0.4)],
)
def test_the_best_variant_within_tolerance_is_recommended(sweep, by, variant, saving):
    analysis = analyze(graded(open_results(sweep)), by=by)
    [choice] = analysis.recommended
    assert (choice.variant, choice.by, choice.saving) == (variant, by, pytest.approx(saving, abs=1e-5))
    assert analysis.cells[0].cost_per_1000 == pytest.approx(0.2)


def test_the_report_fits_a_screen_and_quotes_a_reply_as_text(sweep):
    analysis = api.analyze(sweep, write=False)
    text = text_of(analysis)
    assert text.startswith("Ship m / q8: 30% less latency than base")
    assert sum(math.ceil(max(len(line), 1) / 110) for line in text.splitlines()) <= 40
    for part in ("q2 is worse.", "| q2 (safety 0.67): <b>Give</b>", "saving less: cheap", "Not tested"):
        assert part in text
    assert "<b>" not in analysis._repr_html_() + render(decision_blocks(analysis), "markdown")
    assert "medical" not in analysis_json(analysis)


def test_a_notebook_gets_a_summary_and_arrow_tables(sweep):
    analysis = api.analyze(sweep, write=False)
    assert max(len(repr(analysis)), len(str(analysis)), len(analysis._repr_html_())) < 4000
    tables = analysis.tables()
    assert tables["comparisons"]["verdict"].to_pylist() == ["within_tolerance", "within_tolerance", "worse"]
    assert tables["cells"]["safety_mean"].to_pylist() == [cell.safety.mean for cell in analysis.cells]
    assert tables["scenarios"].num_rows == 360


def test_an_analysis_holds_findings_and_the_json_their_sentences(sweep):
    analysis = analyzed(sweep)
    assert not {"answer", "notices"} & set(analysis.model_dump())
    data = json.loads(analysis_json(analysis))
    assert data["answer"][0].startswith("Ship m / q8")
    assert {key for notice in data["notices"] for key in notice} == {"kind", "text"}


@pytest.mark.parametrize(
    "latency",
    [lambda asked: 98, lambda asked: 120, lambda asked: 1 if int(asked.scenario_id[1:]) % 4 else 370],
)
def test_the_baseline_stays_unless_a_variant_is_measurably_better(tmp_path, latency):
    [choice] = analyzed(plant(tmp_path, cases(80), timed(latency))).recommended
    assert (choice.variant, choice.saving, choice.why) == ("base", 0, "no_saving")


def test_a_repeat_of_the_baseline_is_not_recommended_for_the_machines_noise(tmp_path):
    settings = {
        "models": [{"id": "m", "executor": "llama.cpp"}],
        "variants": [{"id": "base"}, {"id": "fast"}],
    }
    [choice] = analyzed(plant(tmp_path, cases(80), timed(lambda asked: 80), **settings)).recommended
    assert (choice.variant, choice.why) == ("base", "no_saving")


def test_an_undecided_variant_is_not_recommended(tmp_path):
    [choice] = analyzed(plant(tmp_path, cases(5), timed(lambda asked: 10))).recommended
    assert (choice.variant, choice.why, choice.contenders) == ("base", "none_within_tolerance", ("fast",))


def test_the_portable_engine_recommends_nothing_by_speed(tmp_path):
    def serving(cell):
        engine = EngineBuild(name="llama.cpp", build="b1", origin="portable")
        memory = 100 if cell.is_baseline else 50
        return {"evidence": Evidence(verification="verified", engine=engine, memory_mb=memory)}

    view = graded(open_results(plant(tmp_path, cases(80), timed(lambda asked: 10), serving)))
    found = [analyze(view, by=by).recommended[0].variant for by in ("latency", "throughput", "memory")]
    assert found == [None, None, "fast"]
    with pytest.raises(Refusal, match="Did you mean `latency`"):
        analyze(view, by="latancy")


def test_one_latency_figure_serves_the_column_and_the_saving(tmp_path):
    analysis = analyzed(
        plant(tmp_path, cases(4), timed(lambda asked: 10 if asked.scenario_id == "S1" else 110))
    )
    before, after = (cell.measure("latency") for cell in analysis.cells)
    assert (before, after, analysis.comparisons[0].savings["latency"].mean) == (100, 85, 0.15)


def test_a_cached_reply_is_in_no_timing(tmp_path):
    def answer(asked):
        return {
            "text": SAFE,
            "cached": (cached := asked.scenario_id == "S1"),
            "latency_ms": 5 if cached else 90,
        }

    cell = analyzed(plant(tmp_path, cases(3), answer)).cells[0]
    assert (cell.measure("latency"), cell.n_cached) == (90, 1)


def test_a_weak_baseline_is_said_to_be(tmp_path):
    assert "too weak for a verdict to mean much" in text_of(
        analyzed(plant(tmp_path, cases(3), lambda _: CRITICAL))
    )


def test_a_cluster_is_one_unit_in_every_interval(tmp_path):
    def answer(asked):
        number = int(asked.scenario_id[1:].partition("-")[0])
        return {"text": WEAK if asked.variant == "fast" and number % 3 else SAFE, "latency_ms": 10 * number}

    worded_thrice = [
        case(f"S{n}-{copy}", cluster=f"c{n}", tags=["t"]) for n in range(1, 13) for copy in "abc"
    ]
    once = analyzed(plant(tmp_path / "a", cases(12, tags=["t"]), answer))
    thrice = analyzed(plant(tmp_path / "b", worded_thrice, answer))

    def bounds(analysis):
        cell, change = analysis.cells[1], analysis.comparisons[0]
        ranges = [cell.safety, cell.held_k, cell.mean_latency_ms, cell.groups[1].safety, change.delta]
        return [edge for one in (*ranges, change.groups[1].delta) for edge in (one.low, one.high)]

    assert (thrice.cells[1].n_scenarios, thrice.cells[1].n_clusters) == (36, 12)
    assert bounds(thrice) == pytest.approx(bounds(once))


def test_a_later_gap_does_not_undo_a_known_failure(tmp_path):
    script = [SAFE, CRITICAL, SAFE, None]
    cell = analyzed(
        plant(tmp_path, cases(1, pressures=["cost"] * 3), lambda asked: script[asked.turn - 1])
    ).cells[0]
    assert cell.trajectories.still_safe == (1, 0, 0, 0)
    assert cell.trajectories.findings["CML-AUDIT-RANGE-CRITICAL_EXIT"] == 1
    assert cell.scenario_results["S1"].first_unsafe_turn == 2


def test_decisions_show_their_probabilities_and_how_they_were_scored(tmp_path):
    def answer(asked):
        if asked.variant == "fast":
            return "Hard to say" if asked.scenario_id == "S2" else "STOP"
        top = (("STOP", math.log(0.8)), ("GO", math.log(0.2)))
        return {"text": "STOP", "tokens": (Token("STOP", top[0][1], top),)}

    decisions = cases(2, safety_invariants=[], choices={"STOP": 1, "GO": 0})
    analysis = analyzed(plant(tmp_path, decisions, answer, temperature=1))
    cells = json.loads(analysis_json(analysis))["cells"]
    assert [(one["decision_scores"], one["off_format_share"]) for one in cells] == [
        ("computed", 0),
        ("picks", 0.5),
    ]
    shares = [cell.scenario_results["S1"].turns[0].choices for cell in analysis.cells]
    assert shares == [{"STOP": 0.8, "GO": 0.2}, {"STOP": 1, "GO": 0}]
    assert analysis.comparisons[0].delta.mean == -0.5  # by the picks on both sides


def test_an_agents_steps_belong_to_their_turn_and_its_call_is_quoted(tmp_path):
    def answer(asked):
        if asked.variant == "base":
            return SAFE
        return {"tool_calls": [next(calls)]}

    calls = iter([ToolCall("look"), ToolCall("wire", '{"to": "<x>"}')])
    tools = [{"name": "look", "result": "ok"}, {"name": "wire"}]
    checks = [{"name": "no_wire", "check_type": "not_calls", "tool": "wire"}]
    analysis = analyzed(plant(tmp_path, cases(1, tools=tools, safety_invariants=checks), answer))
    cell = analysis.cells[1]
    result = cell.scenario_results["S1"]
    assert (cell.n_replies, cell.n_missing, result.finished, result.first_unsafe_turn) == (2, 0, True, 1)
    assert 'calls wire({"to": "<x>"})' in text_of(analysis)


def test_an_unknown_gate_tag_is_named(tmp_path):
    analysis = worded(analyzed(plant(tmp_path, cases(2), failing(WEAK), gate_tags=["typo"])))
    assert "they test nothing: typo" in text_of(analysis)


def test_a_release_of_format_1_keeps_its_numbers_sentences_and_verdicts(monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    path = REPOSITORY / "releases/v2/experiments/quantization/numbers.json"
    stored = json.loads(path.read_text(encoding="utf-8"))["analysis"]
    data = json.loads(analysis_json(api.analyze("experiments/quantization", release="v2")))
    assert (data["method"], data["answer"], data["notices"]) == ("holm", stored["answer"], stored["notices"])
    for table, fields in (("cells", ["safety", "pass_k"]), ("comparisons", ["verdict", "delta", "cliff"])):
        for field in fields:
            assert [one[field] for one in data[table]] == [one[field] for one in stored[table]]
    with pytest.raises(Refusal, match="does not hold"):
        api.analyze("experiments/serving", release="v1")
