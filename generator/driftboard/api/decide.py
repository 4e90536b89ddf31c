"""`decide`: run an experiment until each variant has a verdict, and name the one to ship."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path

from driftboard.analysis import analyze
from driftboard.analysis.cautions import cautions
from driftboard.analysis.experiment import require_measure
from driftboard.analysis.findings import Measure
from driftboard.analysis.model import Analysis
from driftboard.analysis.recommendation import recommendations
from driftboard.analysis.verdict import PairTest, pair_tests
from driftboard.api.finish import list_in_index, preflight_grading
from driftboard.api.locate import is_foreign, open_any, results_folder
from driftboard.core.budget import Budget
from driftboard.core.errors import Refusal, some, suggest
from driftboard.core.experiment import Cell
from driftboard.core.progress import SILENT, Progress
from driftboard.gate.counterparts import askable_baselines, counterparts
from driftboard.gate.matching import Matching, match
from driftboard.gate.model import GateOptions, GateResult
from driftboard.grading.graded import Graded, graded
from driftboard.reports.closing import DecideResult, Unsettled, decide_result
from driftboard.reports.gate_result import gate_result
from driftboard.running.deciding import Deciding
from driftboard.running.preflight import require_askable
from driftboard.running.settling import Contest, further_requests, settle
from driftboard.storage.experiments import Experiment, read_experiment, read_experiment_file
from driftboard.storage.files import shown
from driftboard.storage.results import results_of
from driftboard.storage.runs import MANIFEST

FURTHER_REQUESTS = 5000  # to endpoints that driftboard did not start, where no limit is given

Where = str | PathLike[str]


def decide(
    experiment: Where | None = None,
    *,
    variant: str | None = None,
    by: Measure = "latency",
    max_requests: int | None = None,
    max_cost: float | None = None,
    baseline: Where | None = None,
    current: Where | None = None,
    allow_changes: bool = False,
    fresh: bool = False,
    progress: Progress = SILENT,
) -> DecideResult:
    """Decide an experiment's variants against their baselines, or `current` against `baseline`.

    The result is an analysis. Its `settled` is false if a limit or a fault left a variant undecided.
    """
    require_measure(by)
    if (max_requests or 0) < 0 or not 0 <= (max_cost or 0) < math.inf:
        raise Refusal("--max-requests and --max-cost: give a number, 0 or more.")
    budget = Budget(max_requests, max_cost)
    if experiment is not None and baseline is None and current is None:
        return _within(Path(experiment), variant, by, fresh, budget, progress)
    if fresh:
        raise Refusal(
            "--fresh goes with one EXPERIMENT. Use `driftboard run --fresh` on the side to ask again."
        )
    if experiment is None and baseline is not None and current is not None:
        options = GateOptions(variant=variant, allow_changes=allow_changes)
        return _between(Path(baseline), Path(current), options, by, budget, progress)
    raise Refusal("Name either one EXPERIMENT, or both `--baseline A` and `--current B`.")


def _within(
    path: Path, variant: str | None, by: Measure, fresh: bool, budget: Budget, progress: Progress
) -> DecideResult:
    experiment = _read(path, progress)
    cells = _chosen_cells(experiment, variant)
    keys = {cell.key for cell in cells}
    if experiment.file.imported:
        return decide_result(_analysis_of(graded(results_of(experiment)), keys, by), budget, Unsettled(), {})
    _require_decidable(experiment, cells, by, budget)
    with Deciding(experiment, cells, budget, progress, fresh=fresh) as deciding:
        view = deciding.ask_planned()
        tests, source = (
            [one for one in pair_tests(view) if one.variant.cell.key in keys],
            deciding.source(view),
        )
        _settle([Contest(test, source, source) for test in tests], budget, progress)
        deciding.stop()
        analysis = _analysis_of(graded(results := deciding.results()), keys, by)
        if deciding.runner.recorded and variant is None:
            list_in_index(analysis, results)
        return _conclude(analysis, tests, [deciding], budget, fresh=fresh)


def _between(
    old_path: Path, new_path: Path, options: GateOptions, by: Measure, budget: Budget, progress: Progress
) -> DecideResult:
    old, new = (_askable(path, progress) for path in (old_path, new_path))
    if old and new and old.folder.resolve() == new.folder.resolve():
        raise Refusal("--baseline and --current name one experiment. Name two, or `decide` that one alone.")
    to_ask = _cells_between(old, new, options.variant)
    for experiment, cells in to_ask:
        _require_decidable(experiment, cells, by, budget)
    with ExitStack() as stack:
        sides = {
            one.folder: stack.enter_context(Deciding(one, cells, budget, progress)) for one, cells in to_ask
        }
        for side in sides.values():
            side.runner.neighbours = [other.runner for other in sides.values() if other is not side]
        for side in sides.values():
            side.ask_planned()
        before, after = (sides.get(one.folder) if one else None for one in (old, new))

        def matched() -> Matching:
            baseline = before.results() if before else stack.enter_context(open_any(old_path))
            current = after.results() if after else stack.enter_context(open_any(new_path))
            return match(baseline, current, options, complete=False)

        matching = matched()
        old_source = before.source(matching.baseline) if before else None
        new_source = after.source(matching.current) if after else None
        contests = [
            Contest(one.test, source, new_source)
            for one in matching.matches
            if new_source and (source := old_source if one.across else new_source)
        ]
        _settle(contests, budget, progress)
        for side in sides.values():
            side.stop()
        matching = matched()
        tests = [one.test for one in matching.matches]
        return _conclude(matching.analysis, tests, list(sides.values()), budget, gate_result(matching))


def _askable(path: Path, progress: Progress) -> Experiment | None:
    """None for a run, and for results that another tool made."""
    folder = results_folder(path)
    if (folder / MANIFEST).is_file() or is_foreign(folder) or read_experiment_file(folder).imported:
        return None
    return _read(folder, progress)


def _cells_between(
    old: Experiment | None, new: Experiment | None, variant: str | None
) -> list[tuple[Experiment, list[Cell]]]:
    """What to ask of each side. A baseline that was redeployed keeps the replies that it has."""
    if new is None:
        return []
    chosen = [cell for cell in new.cells if variant in (None, cell.variant_id)]
    if old is None:
        return [(new, [cell for cell in new.cells if cell in chosen or cell.is_baseline])]
    pairs = [pair for pair in counterparts(old.cells, new.cells) if pair.after in chosen]
    askable = askable_baselines(old, new)
    old_cells = [pair.before for pair in pairs if pair.across and pair.before.key in askable]
    new_cells = chosen + [pair.before for pair in pairs if not pair.across]
    return [(one, cells) for one, cells in ((old, old_cells), (new, new_cells)) if cells]


def _read(path: Path, progress: Progress) -> Experiment:
    experiment = read_experiment(path)
    for note in (*experiment.notes, *experiment.remarks):
        progress.note(note)
    return experiment


def _chosen_cells(experiment: Experiment, variant: str | None) -> list[Cell]:
    """The variants to decide, and their baselines."""
    variants = [cell for cell in experiment.cells if not cell.is_baseline]
    if not variants:
        raise Refusal(
            f"{shown(experiment.folder)} has no variant but its baseline, so there is nothing to decide. "
            "Add one to `variants`, or use `--baseline A --current B`."
        )
    if variant is None:
        return list(experiment.cells)
    if not (models := {cell.model_id for cell in variants if cell.variant_id == variant}):
        known = dict.fromkeys(cell.variant_id for cell in variants)
        raise Refusal(f"--variant: `{variant}` is no variant with a baseline. {suggest(variant, known)}")
    return [
        cell
        for cell in experiment.cells
        if cell.model_id in models and (cell.is_baseline or cell.variant_id == variant)
    ]


def _require_decidable(experiment: Experiment, cells: Sequence[Cell], by: Measure, budget: Budget) -> None:
    """Refuse before any request is paid for."""
    require_askable(experiment)
    preflight_grading(experiment, pattern_only=False)
    unpriced = [cell for cell in cells if cell.price is None]
    if by == "cost" and unpriced:
        raise _no_price(experiment, "--by cost", [cell.label for cell in unpriced])
    paid = [cell.label for cell in unpriced if not cell.managed and cell.executor != "mock"]
    if (judge := experiment.file.judge) and judge.price is None and judge.executor != "llama.cpp":
        paid.append("the judge")
    if budget.max_cost is not None and paid:
        raise _no_price(experiment, "--max-cost", paid)


def _no_price(experiment: Experiment, option: str, names: Sequence[str]) -> Refusal:
    return Refusal(
        f"{shown(experiment.folder)}: {option} needs a price for {some(names)}. "
        "Add `price: {input: X, output: Y}`, for a million tokens."
    )


def _settle(contests: Sequence[Contest], budget: Budget, progress: Progress) -> None:
    if budget.max_requests is None and budget.max_cost is None:
        budget.max_requests, budget.remote_only = budget.remote_requests + FURTHER_REQUESTS, True
    settle(contests, progress)


def _analysis_of(view: Graded, keys: set[str], by: Measure) -> Analysis:
    """Without the variants that were not asked for, whose replies may be lacking or old."""
    analysis = analyze(view, by=by)
    if len(keys) == len(analysis.cells):
        return analysis
    cells = tuple(cell for cell in analysis.cells if cell.cell.key in keys)
    names = {(cell.model, cell.variant) for cell in cells}
    comparisons = tuple(one for one in analysis.comparisons if (one.model, one.variant) in names)
    stale = any(cell.n_lacking for cell in cells)
    narrowed = analysis.model_copy(update={"cells": cells, "comparisons": comparisons, "stale": stale})
    return narrowed.model_copy(
        update={"recommended": recommendations(narrowed, by), "cautions": cautions(narrowed, view)}
    )


def _conclude(
    analysis: Analysis,
    tests: Sequence[PairTest],
    sides: Sequence[Deciding],
    budget: Budget,
    gate: GateResult | None = None,
    *,
    fresh: bool = False,
) -> DecideResult:
    faults = {label: error for side in sides for label, error in side.runner.faults.items()}
    unsettled = Unsettled(further_requests(tests), faults, fresh)
    earlier = sides[-1].earlier_verdicts(tests) if sides else {}
    result = decide_result(analysis, budget, unsettled, earlier, gate)
    for side in sides if result.settled else ():
        side.keep_verdicts(tests)
    return result
