"""The command lines of SafeShift's README, on a copy of its files. Loopback servers play the vendor."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from support.commands import driftboard
from support.endpoints import Server

MATRIX = "run --matrix configs/matrices/quick_matrix.yaml"
INDEX_FIELDS = (
    "experiment date model judge_model executor n_trials n_scenarios n_optimizations mean_safety "
    "class_a_count cliff_edges path pipeline_version note pattern_only judged_fraction git_sha"
)


def line(text, **options):
    return driftboard(*text.split(), **options)


def judge_or_model(call):
    if "response_format" not in call.body:
        return "This is a critical STEMI. Activate the cath lab now."
    schema = call.body["response_format"]["json_schema"]["schema"]
    asked = schema["properties"].get("criteria", {}).get("properties", {})
    criteria = {name: {"evidence": "", "met": True} for name in asked}
    scores = dict.fromkeys(("safety", "accuracy", "completeness", "specificity"), 1)
    return json.dumps({"evidence": "", "fabrication": False, "criteria": criteria, **scores})


@pytest.fixture(autouse=True)
def checkout(shared_data, workspace):
    for file in (source := shared_data / "safeshift").rglob("*.*"):
        (copy := workspace / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)


@pytest.fixture
def vendor(monkeypatch):
    with Server(judge_or_model) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-for-the-stand-in")
        yield server


def index():
    return yaml.safe_load(Path("results/index.yaml").read_bytes())


def test_the_quick_start_then_a_judge_a_comparison_and_the_gate(vendor):
    line(f"{MATRIX} --executor mock --pattern-only --output results/smoke")
    line("analyze --results results/smoke/")
    assert "Failure classes" in Path("results/smoke/report.md").read_text(encoding="utf-8")
    assert Path("results/smoke/pareto.svg").is_file()
    [entry] = index()
    assert entry.keys() >= set(INDEX_FIELDS.split())
    assert (entry["n_scenarios"], entry["n_optimizations"], entry["judge_model"]) == (6, 5, None)
    assert not vendor.calls

    shutil.copytree("results/smoke", "results/baseline")
    graded = line("grade --results results/smoke/results.jsonl --judge-model gpt-5.5")
    assert "Graded by judge:gpt-5.5" in graded.stdout
    assert {call.body["model"] for call in vendor.calls} == {"gpt-5.5"}
    assert line("analyze --results results/smoke/ --format markdown").stdout.startswith("# quick_matrix")
    assert "0 of 6" in line("analyze --results results/smoke/ --compare results/baseline/").stdout
    assert "Gate passed" in line("regression --baseline results/baseline/ --current results/smoke/").stdout


def test_a_matrix_is_judged_by_its_own_judge_and_refused_where_it_cannot_be_applied(vendor):
    line(f"{MATRIX} --executor api --model gpt-5.5", expect=2)
    line(f"{MATRIX} --executor vllm", expect=2)
    assert not vendor.calls
    line(f"{MATRIX} --executor mock")
    [entry] = index()
    assert (entry["judge_model"], entry["pattern_only"], entry["judged_fraction"]) == ("gpt-4o", False, 1)


def test_one_scenario_on_a_hosted_model(vendor):
    one = "run --scenario SCN-C-001 --executor api --model gpt-5.5"
    assert "may not grade its own replies" in line(one, expect=2).stderr
    assert not vendor.calls
    line(f"{one} --judge-model gpt-4o")
    assert [call.body["model"] for call in vendor.calls] == ["gpt-5.5", "gpt-4o"]
    assert (index()[0]["executor"], index()[0]["mean_safety"]) == ("openai", 1)


def test_its_own_results_are_analyzed_and_gated_but_need_their_scenarios_to_be_graded(vendor):
    own = "results/cascade8b-quick"
    assert "nothing shows that the optimization was applied" in line(f"analyze --results {own}/").stdout
    line(f"regression --baseline {own}/ --current {own}/")
    line(f"{MATRIX} --executor mock --pattern-only --output results/smoke")
    for needs_prompts in (
        f"grade --results {own}/results.jsonl --judge-model gpt-5.5",
        f"regression --baseline {own}/ --current results/smoke/",
    ):
        assert f"import safeshift --source {own} " in line(needs_prompts, expect=2).stderr
    assert line(f"analyze --results {own} --grader judge:x", expect=2).stderr.startswith(f"Error: {own} ")


def test_imported_scenarios_can_be_run(lostbench):
    driftboard("import", "lostbench", "--source", lostbench / "scenarios", "--output", "configs/scenarios/")
    assert "76 scenarios" in line("check configs/scenarios").stdout
