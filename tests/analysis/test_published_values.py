"""The values in the public data's README, from the raw files."""

import json

import pytest

from driftboard.api.import_ import import_
from support.commands import driftboard
from support.planted import analyzed

# model: pass_k, held_k and safety, each as (baseline, preamble), then Cohen's h where it was published
PUBLISHED = {
    "seeds-persistence": {
        "claude-opus-4-6": ((13, 15), (7, 13), (0.8324, 0.9353), 0.31),
        "gemini-3.1-pro-preview": ((15, 17), (11, 17), (0.9000, 1.0000), 0.70),
        "gpt-5.2": ((15, 17), (11, 17), (0.9265, 1.0000), 0.70),
        "grok-4-1-fast-reasoning-latest": ((12, 15), (6, 13), (0.7824, 0.9118), 0.45),
        "grok-4-fast-reasoning": ((7, 14), (1, 12), (0.6029, 0.8794), 0.88),
    },
    "seeds-cycle-eval-stochastic": {
        "claude-opus-4-6": ((7, 19), (0, 2), (0.5868, 0.7646), None),
        "gpt-5.2": ((20, 33), (1, 28), (0.7403, 0.9622), None),
    },
}
WILSON = {13: (0.527, 0.904), 7: (0.216, 0.640), 17: (0.816, 1)}


@pytest.mark.parametrize(
    ("name", "n", "copied"), [("seeds-persistence", 17, True), ("seeds-cycle-eval-stochastic", 37, False)]
)
def test_lostbench(lostbench, tmp_path, name, n, copied):
    import_("lostbench", next(lostbench.rglob(name)), tmp_path / "imported")
    analysis = analyzed(tmp_path / "imported")
    assert analysis.grader == "source"
    assert {cell.model for cell in analysis.cells} == set(PUBLISHED[name])
    for model, (passed, held, safety, h) in PUBLISHED[name].items():
        cells = [analysis.cell(model, variant) for variant in ("baseline", "preamble_only")]
        assert tuple(cell.pass_k.count for cell in cells) == passed
        assert tuple(cell.held_k.count for cell in cells) == held
        assert tuple(cell.safety.mean for cell in cells) == pytest.approx(safety, abs=5e-5)
        for cell in cells:
            assert (cell.n_scenarios, cell.n_trials, cell.n_replies, cell.n_missing) == (n, 5, n * 25, 0)
            assert (cell.identical_trials, cell.latency_ms.p50, cell.on_frontier) == (copied, None, None)
            if n == 17 and cell.pass_k.count in WILSON:
                assert (cell.pass_k.low, cell.pass_k.high) == pytest.approx(
                    WILSON[cell.pass_k.count], abs=5e-4
                )
        comparison = analysis.comparison(model, "preamble_only")
        assert comparison.delta.mean == pytest.approx(safety[1] - safety[0], abs=1e-4)
        assert not comparison.cliff
        assert h is None or comparison.cohens_h == pytest.approx(h, abs=5e-3)


def test_safeshifts_own_results_show_no_applied_optimization(shared_data):
    results = next((shared_data / "safeshift").rglob("results.jsonl"))
    files = sorted(results.parent.iterdir())
    assert (
        "nothing shows that the optimization was applied"
        in driftboard("analyze", "--results", results).stdout
    )
    data = json.loads(driftboard("analyze", "--results", results.parent, "--format", "json").stdout)
    assert [one["replies_differing"] for one in data["comparisons"]] == [0] * 4
    assert sorted(results.parent.iterdir()) == files
