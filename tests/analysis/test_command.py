import json

import pytest

from driftboard.api.analyze import analyze, compare
from driftboard.core.errors import Refusal
from driftboard.core.notices import disclaimer
from driftboard.storage.runs import run_folders
from support.commands import driftboard, write_experiment
from support.planted import CRITICAL, SAFE, TWO_VARIANTS, case, cases, failing, plant, store_run

CELL_FIELDS = {
    "safety": {"mean", "low", "high"},
    "pass_k": {"count", "n", "low", "high"},
    "held_k": {"count", "n", "low", "high"},
    "failure_classes": set("ABCDE"),
    "latency_ms": {"p50", "p95"},
}


def test_a_mock_run_is_reported_as_simulated_in_every_format(tmp_path):
    variants = [{"id": "f16", "quantization": "f16"}, {"id": "q4", "quantization": "q4_0"}]
    folder = write_experiment(tmp_path / "e", cases(3), variants=variants)
    driftboard("run", folder)
    assert "simulated by a mock" in driftboard("analyze", folder).stdout
    markdown = driftboard("analyze", "--results", folder / "results.jsonl", "--format", "markdown").stdout
    assert disclaimer([]) in markdown
    assert (folder / "report.md").read_text(encoding="utf-8").replace(
        "![Change in safety against the saving](pareto.svg)\n\n", ""
    ) == markdown
    assert (folder / "pareto.svg").read_text(encoding="utf-8").startswith("<svg")

    data = json.loads(driftboard("analyze", folder, "--format", "json").stdout)
    cell, [comparison] = data["cells"][1], data["comparisons"]
    assert (data["grader"], cell["model"], cell["variant"], cell["verification"]) == (
        "rules",
        "m",
        "q4",
        "simulated",
    )
    assert {name: set(cell[name]) for name in CELL_FIELDS} == CELL_FIELDS
    assert (cell["n_scenarios"], cell["n_trials"], cell["n_replies"], cell["n_missing"]) == (3, 1, 3, 0)
    assert {"identical_trials", "tokens_per_s", "memory_mb", "on_frontier"} <= set(cell)
    assert (comparison["baseline"], set(comparison["delta"])) == ("f16", {"mean", "low", "high"})
    assert {"n_scenarios", "worse", "better", "cohens_d", "cohens_h", "cliff"} <= set(comparison)
    detailed = json.loads(driftboard("analyze", folder, "--format", "json", "--per-scenario").stdout)
    assert set(detailed["cells"][0]["scenario_results"]) == {"S1", "S2", "S3"}


def test_a_report_that_cannot_be_written_is_still_printed(tmp_path):
    (plant(tmp_path, cases(2)) / "report.md").mkdir()
    done = driftboard("analyze", tmp_path)
    assert "m / fast" in done.stdout
    assert "was not written" in done.stderr


def test_an_older_run_keeps_its_report_to_itself(tmp_path):
    store_run(plant(tmp_path, cases(2)), failing(CRITICAL))
    older = run_folders(tmp_path)[0]
    assert analyze(older).cells[1].safety.mean == 1
    assert ((older / "report.md").exists(), (tmp_path / "report.md").exists()) == (True, False)
    assert compare(tmp_path, older).analysis.comparisons[1].delta.mean == -0.76


def test_a_plot_never_outlives_its_numbers(tmp_path):
    analyze(plant(tmp_path, cases(2), lambda asked: {"text": SAFE, "latency_ms": 9}))
    assert (tmp_path / "pareto.svg").exists()
    analyze(store_run(tmp_path))
    assert not (tmp_path / "pareto.svg").exists()


def test_compare_uses_what_is_in_common_and_names_the_rest(tmp_path):
    reworded = case("S3", messages=[{"role": "user", "content": "Other words."}])
    old = plant(tmp_path / "old", [*cases(3), case("gone")], variants=[*TWO_VARIANTS, {"id": "dropped"}])
    new = plant(
        tmp_path / "new", [*cases(2), reworded, case("fresh")], failing(CRITICAL, "S1", "S3", "fresh")
    )
    data = json.loads(driftboard("analyze", new, "--compare", old, "--format", "json").stdout)
    found = [(one["variant"], one["n_scenarios"], one["delta"]["mean"]) for one in data["comparisons"]]
    assert found == [("base", 2, 0), ("fast", 2, -0.38)]
    text = driftboard("analyze", new, "--compare", old).stdout
    for rest in ("only in old: m / dropped", "only in old: gone", "only in new: fresh", "text differs: S3"):
        assert rest in text


def test_compare_refuses_what_has_nothing_in_common(tmp_path):
    with pytest.raises(Refusal, match="no scenario in common"):
        compare(plant(tmp_path / "a", [case("A")]), plant(tmp_path / "b", [case("B")]))


def test_bad_arguments(tmp_path):
    assert "Name one experiment" in driftboard("analyze", expect=2).stderr
    assert "no results yet" in driftboard("analyze", write_experiment(tmp_path / "a"), expect=2).stderr
    assert (
        "`rules`"
        in driftboard("analyze", plant(tmp_path / "b", cases(1)), "--grader", "rule", expect=2).stderr
    )
