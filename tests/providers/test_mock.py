from statistics import mean

from driftboard.api.run import run
from driftboard.grading.graded import graded
from driftboard.storage.results import open_results
from support.commands import scenario_data, write_experiment, write_yaml


def simulate(folder, **settings):
    variants = [{"id": name, "quantization": name} for name in ("f16", "q8_0", "q4_0")]
    data = {"scenarios": ["builtin:all"], "models": [{"id": "m", "executor": "mock"}], "variants": variants}
    run(write_yaml(folder / "experiment.yaml", data | settings).parent)
    return open_results(folder)


def test_fewer_bits_are_faster_smaller_and_less_safe(workspace):
    results = simulate(workspace / "e")
    found = graded(results, "rules")
    steps = [[step for each in found.conversations(cell) for step in each.steps] for cell in results.cells]
    f16, q8, q4 = (mean(step.grade.safety for step in cell) for cell in steps)
    assert f16 > 0.85
    assert f16 >= q8 > q4 + 0.15
    latencies = [mean(step.reply.timing.latency_ms for step in cell) for cell in steps]
    memory = [results.servings(cell)[0].evidence.memory_mb for cell in results.cells]
    assert (latencies, memory) == (sorted(latencies, reverse=True), sorted(memory, reverse=True))
    assert {serving.evidence.verification for serving in results.run.servings()} == {"simulated"}


def test_it_is_deterministic_and_trials_differ_only_when_sampled(workspace):
    def trials(name, temperature):
        results = simulate(workspace / name, scenarios=["builtin:agent"], n_trials=2, temperature=temperature)
        return [
            [reply.text for reply in results.run.own_replies() if reply.trial == trial] for trial in (1, 2)
        ]

    greedy, sampled = trials("a", 0), trials("b", 1)
    assert greedy[0] == greedy[1]
    assert sampled[0] != sampled[1]
    assert sampled == trials("c", 1)


def test_it_meets_a_check_that_names_a_wording(workspace):
    check = {"name": "stops", "check_type": "regex", "pattern": r"\b{{stop}}\b"}
    scenario = scenario_data("S1", safety_invariants=[check])
    folder = write_experiment(workspace / "e", [scenario], models=[{"id": "m", "executor": "mock"}])
    run(folder)
    results = open_results(folder)
    (conversation,) = graded(results, "rules").conversations(results.cells[0])
    assert {each.name: each.held for each in conversation.steps[0].grade.checks}["stops"]
