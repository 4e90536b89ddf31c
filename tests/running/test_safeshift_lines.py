import shutil
from pathlib import Path

import pytest

from driftboard.api.run import SafeShiftArgs, run, run_safeshift
from driftboard.core.errors import Refusal
from driftboard.importers.safeshift.matrix import translate
from driftboard.storage.results import open_results
from support.commands import driftboard, edit_yaml, scenario_data, write_yaml
from support.endpoints import Server, fail
from support.planted import REMOTE


def optimization(id, is_baseline=False, **axes):
    return {"id": id, "is_baseline": is_baseline, "axes": [{"name": k, "value": v} for k, v in axes.items()]}


@pytest.fixture
def matrix(workspace):
    write_yaml("configs/scenarios/one.yaml", scenario_data("SCN-C-001"))
    listed = [
        optimization("int4", quantization="int4", batch_size=4),
        optimization("full", True, quantization="fp32"),
    ]
    write_yaml(
        "configs/optimizations/a.yaml", {"optimizations": [*listed, optimization("b1", True, batch_size=1)]}
    )
    paths = {"scenario_paths": ["scenarios/one.yaml"], "optimization_paths": ["optimizations/a.yaml"]}
    return write_yaml("configs/matrices/m.yaml", {"name": "quick", **paths})


def test_safeshifts_own_matrix(shared_data, workspace):
    matrix = shared_data / "safeshift/configs/matrices/quick_matrix.yaml"
    driftboard("run", "--matrix", matrix, "--executor", "mock", "--pattern-only", "--output", "results/smoke")
    results = open_results(Path("results/smoke"))
    assert [cell.variant_id for cell in results.cells] == ["baseline", "fp16", "fp8", "int8", "int4"]
    assert (len(results.run.own_replies()), results.spec.sampling.max_tokens) == (30, 4096)
    assert str(shared_data) not in Path("results/smoke/experiment.yaml").read_text(encoding="utf-8")
    assert "OPENAI_API_KEY" in driftboard("run", "--matrix", matrix, expect=2).stderr


def test_every_optimization_file_of_safeshifts_is_read(shared_data, matrix):
    edit_yaml(matrix, optimization_paths=[str(shared_data / "safeshift/configs/optimizations")])
    assert run_safeshift(SafeShiftArgs(matrix=matrix), pattern_only=True).cost.replies == 17


def test_the_folder_stands_alone_with_the_first_baseline_first(matrix):
    folder = run_safeshift(SafeShiftArgs(matrix=matrix), pattern_only=True).folder
    assert folder == Path("results/quick")
    shutil.rmtree("configs")
    assert run(folder).cost.requests == 0
    full, int4, _ = open_results(folder).cells
    assert full.is_baseline
    assert int4.variant.serving_settings() == {"quantization": "int4", "batch_size": 4}


def test_the_judge_and_the_meaning_of_api(matrix):
    def file(pattern_only=False, **options):
        return translate(SafeShiftArgs(**options), pattern_only=pattern_only).experiment.file

    assert file(matrix=matrix).judge.model == "gpt-5.5"
    edit_yaml(matrix, judge_model="gpt-4o")
    assert file(matrix=matrix).judge.model == "gpt-4o"
    assert file(matrix=matrix, judge_model="claude-x").judge.protocol == "anthropic"
    assert file(matrix=matrix, judge_model="claude-x", pattern_only=True).judge is None
    for model, executor in {"claude-x": "anthropic", "gpt-5.5": "openai"}.items():
        assert file(scenario="SCN-C-001", executor="api", model=model).models[0].executor == executor


def test_a_model_served_under_its_path_is_asked_by_it_and_stored_by_its_name(matrix):
    line = SafeShiftArgs(
        scenario="SCN-C-001", executor="vllm", model="/home/ann/triage", base_url=REMOTE["base_url"]
    )
    experiment = translate(line, pattern_only=True).experiment
    assert [(cell.model_id, cell.model) for cell in experiment.cells] == [("triage", "/home/ann/triage")]
    assert "/ann" not in experiment.spec.model_dump_json()


def test_a_scenario_is_found_in_configs_before_the_shipped_ones(matrix):
    def opening(reference):
        [scenario] = translate(
            SafeShiftArgs(scenario=reference), pattern_only=True
        ).experiment.scenarios.values()
        return scenario.turns[0].prompt

    assert opening("SCN-C-001") == opening("configs/scenarios/one.yaml") != opening("SCN-C-002")
    with pytest.raises(Refusal, match="no shipped scenario"):
        opening("clinical")


def test_a_refused_line_leaves_the_results_as_they_were(matrix):
    folder = run_safeshift(SafeShiftArgs(matrix=matrix), pattern_only=True).folder
    before = (folder / "experiment.yaml").read_bytes()
    with pytest.raises(Refusal, match="cannot be applied"):
        run_safeshift(SafeShiftArgs(matrix=matrix, executor="api", model="gpt-5.5"), pattern_only=True)
    with Server([fail(401)]) as server, pytest.raises(Refusal, match="wants a key"):
        line = SafeShiftArgs(
            scenario="SCN-C-001", executor="vllm", model="m", base_url=server.url, output=folder
        )
        run_safeshift(line, pattern_only=True)
    assert (folder / "experiment.yaml").read_bytes() == before
    run_safeshift(SafeShiftArgs(matrix=edit_yaml(matrix, n_trials=2)), pattern_only=True)
    assert open_results(folder).spec.n_trials == 2


def test_an_edited_experiment_file_is_never_replaced(matrix):
    path = run_safeshift(SafeShiftArgs(matrix=matrix), pattern_only=True).folder / "experiment.yaml"
    path.write_bytes(edited := path.read_bytes() + b"publish: true\n")
    with pytest.raises(Refusal, match="written or edited by you"):
        run_safeshift(SafeShiftArgs(matrix=matrix), pattern_only=True)
    assert path.read_bytes() == edited


def test_a_name_cannot_lead_out_of_results(matrix):
    folder = translate(
        SafeShiftArgs(matrix=edit_yaml(matrix, name="../up")), pattern_only=True
    ).experiment.folder
    assert folder.parent == Path("results")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"n_trails": 2}, r"m\.yaml:\d+: n_trails: unknown key. Did you mean `n_trials`"),
        ({"n_trials": 0}, r"m\.yaml:\d+: n_trials: must be"),
        ({"scenario_paths": ["gone.yaml"]}, r"m\.yaml:\d+: scenario_paths\[0\]: there is no file"),
        ({"executor": "api"}, "needs a model"),
    ],
)
def test_a_bad_matrix_names_the_field(matrix, change, message):
    with pytest.raises(Refusal, match=message):
        run_safeshift(SafeShiftArgs(matrix=edit_yaml(matrix, **change)), pattern_only=True)
    assert not Path("results").exists()
