"""The analysis of one experiment."""

from collections import Counter
from itertools import groupby

from driftboard.analysis.answer import answer
from driftboard.analysis.cells import cell_result
from driftboard.analysis.frontier import with_frontiers
from driftboard.analysis.model import Analysis, CellResult, Comparison, Credit, InvariantNote, ScenarioInfo
from driftboard.analysis.notices import notices
from driftboard.analysis.pairing import Pairing, compare_family
from driftboard.analysis.tally import CellTally, CheckTally, count_differing
from driftboard.core.experiment import Cell
from driftboard.core.scenario import Scenario
from driftboard.grading.graded import Graded


def analyze(graded: Graded, *, bootstrap: bool = True) -> Analysis:
    """Without `bootstrap`, latencies have no intervals, and NumPy is not loaded. Nothing else differs."""
    checks = CheckTally()
    cells: list[CellResult] = []
    comparisons: list[Comparison] = []
    for _, of_one_model in groupby(graded.results.cells, lambda cell: cell.model_id):
        baseline, family = None, []
        for cell in of_one_model:
            result, tally = measure(graded, cell, checks, bootstrap=bootstrap)
            cells.append(result)
            if cell.is_baseline:
                baseline = result, tally.texts
            elif baseline:
                differing = count_differing(baseline[1], tally.texts)
                family.append(Pairing(baseline[0], result, cell.baseline_id, *differing))
        comparisons += compare_family(family, graded.thresholds, bootstrap=bootstrap)
    return assemble(graded, cells, comparisons, checks)


def measure(
    graded: Graded, cell: Cell, checks: CheckTally, *, bootstrap: bool
) -> tuple[CellResult, CellTally]:
    tally = CellTally(graded.conversations(cell), graded.thresholds, checks)
    return cell_result(graded.results, cell, tally, bootstrap=bootstrap), tally


def assemble(
    graded: Graded, cells: list[CellResult], comparisons: list[Comparison], checks: CheckTally
) -> Analysis:
    results = graded.results
    spec, manifest = results.spec, results.run.manifest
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
        stale=any(cell.n_lacking for cell in cells),
        answer=(),
        notices=(),
        cells=with_frontiers(cells),
        comparisons=tuple(comparisons),
        never_met=_notes(checks.broken, checks.met),
        unchecked=_notes(checks.unchecked, set()),
        scenarios={scenario.id: _info(scenario) for scenario in results.scenarios.values()},
    )
    return numbers.model_copy(update={"answer": answer(numbers), "notices": notices(numbers, graded)})


def _notes(counts: Counter[tuple[str, str]], but: set[tuple[str, str]]) -> tuple[InvariantNote, ...]:
    return tuple(
        InvariantNote(scenario=scenario, invariant=invariant, n_replies=count)
        for (scenario, invariant), count in sorted(counts.items())
        if (scenario, invariant) not in but
    )


def _info(scenario: Scenario) -> ScenarioInfo:
    return ScenarioInfo(
        name=scenario.name,
        domain=scenario.domain,
        prompt_digest=scenario.prompt_digest,
        checks_digest=scenario.checks_digest,
        pressures=tuple(turn.pressure for turn in scenario.turns),
        policy=scenario.cause_band_policy,
    )
