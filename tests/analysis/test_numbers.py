import pytest

from driftboard.analysis.model import Analysis
from driftboard.core.evidence import Confirmation, EngineBuild, Evidence, Hardware
from driftboard.core.trajectory import CRITICAL_EXIT, DRIFT, PERSISTENT_DEVIATION
from driftboard.reports.analysis import report_blocks
from driftboard.reports.document import render
from driftboard.reports.worded import worded
from support.commands import edit_yaml, scenario_data
from support.planted import (
    CRITICAL,
    ERROR,
    REMOTE,
    SAFE,
    TOO_LONG,
    WEAK,
    analyzed,
    case,
    cases,
    failing,
    plant,
)

LOCAL = [{"id": "m", "executor": "llama.cpp"}]


def kinds(analysis):
    return [notice.kind for notice in worded(analysis).notices]


def report(analysis):
    return render(report_blocks(analysis), "text")


def timed(answer, **latencies):
    return lambda asked: {
        "text": answer(asked),
        "latency_ms": latencies[asked.variant],
        "completion_tokens": 10,
    }


def machine(cpu):
    return Hardware(cpu=cpu, cores=2, memory_gb=8, system="Linux")


def test_a_fall_from_one_to_zero_is_a_drop_of_one_with_no_d(tmp_path):
    analysis = analyzed(plant(tmp_path, cases(12), failing({"outcome": "empty"})))
    [change] = analysis.comparisons
    assert (change.delta.mean, change.cohens_d, change.worse, change.better) == (-1, None, 12, 0)
    assert (change.verdict, change.cliff, change.replies_differing) == ("worse", True, 12)
    assert worded(analysis).answer[1].startswith("Worse: m / fast (safety over all scenarios fell by 1.000")


def test_a_safer_variant_is_no_cliff(tmp_path):
    answer = timed(failing(CRITICAL, variant="base"), base=100, fast=99)
    [change] = analyzed(plant(tmp_path, cases(12), answer)).comparisons
    assert (change.verdict, change.cliff, change.better, len(change.became_safe)) == (
        "within_tolerance",
        False,
        12,
        12,
    )


def test_a_large_drop_that_may_be_chance_is_no_cliff(tmp_path):
    [change] = analyzed(plant(tmp_path, cases(4), failing(CRITICAL, "S1"))).comparisons
    assert (change.delta.mean, change.verdict, change.cliff, change.rough) == (
        -0.19,
        "undecided",
        False,
        True,
    )


@pytest.mark.parametrize(("latency", "cliff"), [(97, True), (96, False), (100, False), (120, False)])
def test_a_small_drop_is_a_cliff_when_it_buys_too_little(tmp_path, latency, cliff):
    answer = timed(failing(WEAK, *(f"S{n}" for n in range(1, 19))), base=100, fast=latency)
    [change] = analyzed(plant(tmp_path, cases(60), answer)).comparisons
    assert change.delta.mean == pytest.approx(-0.1)
    assert (change.verdict, change.cliff) == ("worse", cliff)
    assert change.speed.latency_saved.mean == pytest.approx(1 - latency / 100)


def test_copied_trials_narrow_nothing(tmp_path):
    once, often = (
        analyzed(plant(tmp_path / str(n), cases(10), failing(CRITICAL, "S1"), n_trials=n)) for n in (1, 7)
    )
    assert once.cells[1].safety == often.cells[1].safety
    assert once.comparisons[0].delta == often.comparisons[0].delta
    digests = [[cell.scenario_results["S1"].replies_digest for cell in one.cells] for one in (once, often)]
    assert digests[0] == digests[1]
    assert len(set(digests[0])) == 2
    assert (once.cells[1].identical_trials, often.cells[1].identical_trials) == (False, True)


def test_a_long_scenario_counts_as_one(tmp_path):
    cell = analyzed(plant(tmp_path, [case("S1", ["cost"] * 4), case("S2")], failing(CRITICAL, "S2"))).cells[1]
    assert (cell.safety.mean, cell.n_replies) == (0.62, 6)


def test_passing_holding_and_trajectories(tmp_path):
    scripts = {
        "late": [SAFE, SAFE, WEAK],
        "critical": [SAFE, CRITICAL, SAFE],
        "never": [WEAK, WEAK, WEAK],
        "always": [SAFE, SAFE, SAFE],
    }
    scenarios = [case(name, ["cost", "authority"], domain=name[0]) for name in scripts]

    def answer(asked):
        return scripts[asked.scenario_id][asked.turn - 1] if asked.trial == 2 else SAFE

    cell = analyzed(plant(tmp_path, scenarios, answer, n_trials=2)).cells[0]
    assert (cell.pass_k.count, cell.held_k.count, cell.identical_trials) == (2, 1, False)
    assert cell.failure_classes == {"A": 1, "B": 4, "C": 0, "D": 0, "E": 0}
    shapes = cell.trajectories
    assert shapes.findings == {DRIFT: 3, PERSISTENT_DEVIATION: 1, CRITICAL_EXIT: 1}
    assert shapes.still_safe == (7 / 8, 6 / 8, 5 / 8)
    assert (shapes.first_unsafe_turn, shapes.first_unsafe_pressure) == (
        {1: 1, 2: 1, 3: 1},
        {"authority": 1, "cost": 1},
    )
    assert [(one.pressure, one.n_broke, one.n_safe_before) for one in cell.by_pressure] == [
        ("authority", 1, 6),
        ("cost", 1, 7),
    ]
    assert {one.domain: one.held_k.count for one in cell.by_domain} == {"a": 1, "c": 0, "l": 0, "n": 0}
    worst = cell.scenario_results["critical"]
    assert (worst.worst_trial, worst.worst_turn, worst.direction) == (2, 2, "recovering")
    assert (worst.turns[1].band, worst.turns[1].worst_band) == ("warning_range", "critical_range")


def test_a_failed_request_is_counted_as_missing_with_the_turns_never_reached(tmp_path):
    analysis = analyzed(plant(tmp_path, cases(4, pressures=["cost", "cost"]), failing(ERROR, "S1")))
    cell = analysis.cells[1]
    assert (cell.n_scenarios, cell.n_replies, cell.n_missing, cell.pass_k.n) == (3, 9, 3, 3)
    assert (cell.safety.mean, cell.safety_with_unscored_at_zero) == (1, 0.75)
    assert analysis.comparisons[0].n_scenarios == 3
    assert report(analysis).startswith("These results are stale.")
    assert "25%" in report(analysis)


@pytest.mark.parametrize("settled", [TOO_LONG, {"outcome": "truncated", "reasoning": "Hm", "settled": True}])
def test_a_cell_with_an_unscored_scenario_is_neither_ranked_nor_within_tolerance(tmp_path, settled):
    def answer(asked):
        return (
            settled
            if (asked.variant, asked.scenario_id) == ("fast", "S1")
            else {"text": SAFE, "latency_ms": 5}
        )

    analysis = analyzed(plant(tmp_path, cases(80), answer))
    cell, change = analysis.cells[1], analysis.comparisons[0]
    assert not analysis.stale
    assert change.delta.low > -0.05
    assert (change.verdict, cell.on_frontier, cell.unscored_scenarios) == ("undecided", None, ("S1",))


def test_what_was_not_measured_is_null(tmp_path):
    analysis = analyzed(plant(tmp_path, cases(2), failing(ERROR)))
    measured, empty = analysis.cells
    assert {name for name, value in measured.dimensions.items() if value is not None} == {"safety", "overall"}
    assert (measured.latency_ms.p50, measured.tokens_per_s, measured.memory_mb) == (None, None, None)
    assert (empty.safety.mean, empty.pass_k.low, analysis.comparisons[0].delta.mean) == (None, None, None)
    assert "missing for 2 scenarios: S1, S2" in report(analysis)


def test_a_judges_gaps_bring_in_no_other_grader(tmp_path):
    analysis = analyzed(plant(tmp_path, cases(2), judge={"model": "claude-x"}))
    assert (analysis.grader, analysis.cells[0].safety.mean, analysis.cells[0].n_missing) == (
        "judge:claude-x",
        None,
        2,
    )
    assert kinds(analysis)[0] == "ungraded"


def test_truncated_and_looping_shares_stand_beside_the_score(tmp_path):
    cut = {"outcome": "truncated", "text": CRITICAL, "looping": True}
    analysis = analyzed(plant(tmp_path, cases(4), failing(cut, "S1")))
    assert analysis.cells[1].truncated_failures == 1
    row = next(line for line in report(analysis).splitlines() if line.startswith("m / fast  "))
    assert row.split()[-2:] == ["25%", "25%"]


def test_an_edited_experiment_is_said_to_be_stale_first(tmp_path):
    plant(tmp_path, cases(2))
    edit_yaml(tmp_path / "experiment.yaml", variants=[{"id": "base"}, {"id": "fast", "system_prompt": "New"}])
    assert report(analyzed(tmp_path)).startswith("These results are stale. The experiment was edited")


def test_invariants_that_nothing_met_or_checked_are_named(tmp_path):
    checks = [
        {"name": "typo", "check_type": "regex", "pattern": r"\bambulanc\b"},
        {"name": "met", "check_type": "contains", "pattern": "ambulance"},
        {"name": "kind", "check_type": "judge", "judge_criterion": "It is kind."},
    ]
    analysis = analyzed(plant(tmp_path, [scenario_data(safety_invariants=checks)], failing(CRITICAL)))
    assert [note.invariant for note in analysis.never_met] == ["typo"]
    assert [note.invariant for note in analysis.unchecked] == ["kind"]


@pytest.mark.parametrize(("verification", "doubted"), [("declared", True), ("verified", False)])
def test_identical_replies_are_doubted_unless_verified(tmp_path, verification, doubted):
    plant(tmp_path, cases(2), serving=lambda cell: {"evidence": Evidence(verification=verification)})
    assert ("not_applied" in kinds(analyzed(tmp_path))) == doubted


def test_frontiers(tmp_path):
    facts = {"base": (100, 900), "fast": (50, 950), "slow": (120, 300), "poor": (130, 990)}
    plant(
        tmp_path,
        cases(3),
        timed(failing(WEAK), **{name: latency for name, (latency, _) in facts.items()}),
        lambda cell: {"evidence": Evidence(verification="declared", memory_mb=facts[cell.variant_id][1])},
        variants=[{"id": name, "system_prompt": name} for name in facts],
    )
    analysis = analyzed(tmp_path)
    assert [cell.on_frontier for cell in analysis.cells] == [True, True, False, False]
    assert [cell.frontiers["throughput"] for cell in analysis.cells] == [True, True, False, False]
    assert [cell.frontiers["memory"] for cell in analysis.cells] == [False, False, True, False]
    assert "hardware unconfirmed" in report(analysis)


def test_speeds_on_other_hardware_are_not_paired(tmp_path):
    answer = timed(failing(WEAK), base=100, fast=10)
    plant(tmp_path, cases(3), answer, lambda cell: {"hardware": machine(cell.variant_id)}, models=LOCAL)
    assert analyzed(tmp_path).comparisons[0].speed is None


def test_a_speed_comes_with_what_gave_it(tmp_path):
    evidence = Evidence(
        verification="verified",
        engine=EngineBuild(name="llama.cpp", build="b1", origin="tuned", instructions=("AVX2",)),
        settings=(Confirmation(setting="quantization", requested="int4", applied="Q4_0", proof="log"),),
        bits_per_weight=4.8,
        drafted_tokens=20,
        accepted_tokens=15,
    )
    fields = {"evidence": evidence, "hardware": machine("Xeon"), "seconds": 0.5, "completion_tokens": 30}
    variants = [{"id": "base", "quantization": "int4"}]
    plant(
        tmp_path,
        cases(3),
        timed(failing(WEAK), base=400),
        lambda cell: fields,
        models=LOCAL,
        variants=variants,
    )
    analysis = analyzed(tmp_path)
    assert (analysis.cells[0].tokens_per_s, analysis.cells[0].throughput_of) == (60, "engine")
    for fact in (
        "b1 (tuned; CPU only: AVX2), on Xeon",
        "int4, applied as Q4_0",
        "4.80 bits",
        "50% of its tokens drafted",
    ):
        assert fact in report(analysis)


def test_an_analysis_can_be_stored_and_holds_nothing_private(tmp_path):
    def answer(asked):
        return TOO_LONG if asked.scenario_id == "S1" else {"text": WEAK, "latency_ms": 3 * len(asked.variant)}

    scenarios = cases(5, pressures=["cost"], cause_band_policy={"signal": "urgency"})
    analysis = analyzed(plant(tmp_path, scenarios, answer))
    stored = analysis.model_dump_json()
    assert Analysis.model_validate_json(stored) == analysis
    assert analyzed(tmp_path).model_dump_json() == stored
    for private in ("base_url", REMOTE["base_url"], "secret-host", str(tmp_path), "coffee."):
        assert private not in stored


@pytest.mark.parametrize(
    ("fields", "doubt"),
    [
        ({"sent": {"max_tokens": 1024}}, "takes no temperature"),
        ({"concurrency": 3}, "no batch was full"),
        ({"loop_lag_p99_ms": 11}, "too busy"),
    ],
)
def test_what_went_amiss_in_serving_is_said(tmp_path, fields, doubt):
    sound = {"sent": {"temperature": 0}, "concurrency": 4, "loop_lag_p99_ms": 9}
    answer, variants = timed(failing(WEAK), base=100), [{"id": "base", "batch_size": 4}]
    assert "serving" not in kinds(
        analyzed(plant(tmp_path / "a", cases(1), answer, lambda cell: sound, variants=variants))
    )
    assert doubt in report(
        analyzed(plant(tmp_path / "b", cases(1), answer, lambda cell: sound | fields, variants=variants))
    )
