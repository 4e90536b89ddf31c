"""The analysis of one experiment."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from driftboard.analysis.cautions import cautions
from driftboard.analysis.cells import cell_result
from driftboard.analysis.divergence import divergence
from driftboard.analysis.findings import MEASURES, Measure
from driftboard.analysis.frontier import with_frontiers
from driftboard.analysis.model import Analysis, CellResult, Comparison, Credit, InvariantNote
from driftboard.analysis.pairing import comparison_of
from driftboard.analysis.quotes import quoted
from driftboard.analysis.recommendation import recommendations
from driftboard.analysis.sides import Design, Side
from driftboard.analysis.tally import CellTally, CheckTally, count_differing
from driftboard.analysis.verdict import PairTest
from driftboard.core.errors import Refusal, suggest
from driftboard.core.experiment import Cell
from driftboard.grading.graded import Graded


def analyze(graded: Graded, *, by: Measure = "latency") -> Analysis:
    """`by` is the measure that a variant is recommended by."""
    require_measure(by)
    measured, cells = Measured(graded), graded.results.cells
    baselines = {cell.model_id: cell for cell in cells if cell.is_baseline}
    comparisons = [
        measured.compare(cell, measured, baselines[cell.model_id], cell.baseline_id)
        for cell in cells
        if not cell.is_baseline and cell.model_id in baselines
    ]
    analysis = measured.analysis(comparisons)
    return analysis.model_copy(update={"recommended": recommendations(analysis, by)})


def require_measure(by: str) -> None:
    if by not in MEASURES:
        raise Refusal(f"by: `{by}` is no measure. {suggest(by, MEASURES)}")


class Measured:
    """Every cell of one experiment, read once."""

    def __init__(self, graded: Graded) -> None:
        self.graded, self.design, self._checks = graded, Design.of(graded), CheckTally()
        results = graded.results
        self._cells: dict[str, CellResult] = {}
        self._texts = {}
        n_read: Counter[int] = Counter()
        for cell in results.cells:
            tally = CellTally(graded.conversations(cell), self.design, self._checks)
            self._cells[cell.key], self._texts[cell.key] = cell_result(results, cell, tally), tally.texts
            n_read[id(results.store.replies(cell))] += tally.n_stored
        for cell in results.cells:
            # Looking for further trials takes time, and a log that has been read whole holds none.
            if len(log := results.store.replies(cell)) > n_read[id(log)]:
                self._cells[cell.key] = self._with_added_trials(self._cells[cell.key], cell)

    def _with_added_trials(self, result: CellResult, cell: Cell) -> CellResult:
        side = replace(Side.of(result, self.design), cell=cell)
        side.read_added(self.graded)
        scenarios = {
            name: one if one.trials is side.trials[name] else replace(one, trials=side.trials[name])
            for name, one in result.scenario_results.items()
        }
        served = tuple(sorted(side.served_models))
        return result.model_copy(update={"scenario_results": scenarios, "served_models": served})

    def compare(self, cell: Cell, other: "Measured", baseline: Cell, baseline_name: str) -> Comparison:
        before, after = other._cells[baseline.key], self._cells[cell.key]
        test = PairTest(Side.of(before, other.design), Side.of(after, self.design))
        comparison = quoted(comparison_of(test, before, after), test, other.graded, self.graded)
        compared, differing = count_differing(other._texts[baseline.key], self._texts[cell.key])
        probes = other.graded.results.probes(baseline), self.graded.results.probes(cell)
        return comparison.model_copy(
            update={
                "baseline": baseline_name,
                "replies_compared": compared,
                "replies_differing": differing,
                "divergence": divergence(*probes, test.thresholds),
            }
        )

    def analysis(self, comparisons: Sequence[Comparison]) -> Analysis:
        graded, cells, checks = self.graded, list(self._cells.values()), self._checks
        spec, manifest = graded.results.spec, graded.results.run.manifest
        numbers = Analysis(
            experiment=spec.name,
            description=spec.description,
            run_id=manifest.run_id,
            created=manifest.created,
            packages=manifest.packages,
            git_revision=manifest.git_revision,
            source=spec.source and Credit(**spec.source.model_dump(include=set(Credit.model_fields))),
            grader=graded.grader.name,
            grader_version=graded.grader.version,
            sampling=spec.sampling,
            n_trials=spec.n_trials,
            thresholds=graded.thresholds,
            accepted=spec.accepted,
            gate_tags=spec.gate_tags,
            stale=any(cell.n_lacking for cell in cells),
            cells=with_frontiers(cells),
            comparisons=tuple(comparisons),
            never_met=_notes(checks.broken, checks.met),
            unchecked=_notes(checks.unchecked, set()),
            scenarios=dict(self.design.scenarios),
        )
        return numbers.model_copy(update={"cautions": cautions(numbers, graded)})


def _notes(counts: Counter[tuple[str, str]], but: set[tuple[str, str]]) -> tuple[InvariantNote, ...]:
    return tuple(
        InvariantNote(scenario=scenario, invariant=invariant, n_replies=count)
        for (scenario, invariant), count in sorted(counts.items())
        if (scenario, invariant) not in but
    )
