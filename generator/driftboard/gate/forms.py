"""The two forms of the gate: which cells are set against which, and what is refused."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from driftboard.analysis import analyze
from driftboard.analysis.alignment import Alignment, align, changed_settings, differences, grade_alike, listed
from driftboard.analysis.model import Analysis, CellResult
from driftboard.core.errors import Refusal, count_of, suggest
from driftboard.core.thresholds import Thresholds
from driftboard.gate.exhibits import exhibits
from driftboard.gate.model import CellVerdict, GateOptions, GateResult, Status
from driftboard.gate.rules import judge_cell
from driftboard.grading.graded import Graded, graded
from driftboard.grading.graders import RULES
from driftboard.storage.files import shown
from driftboard.storage.results import Results

_NOTICES_OF_NO_CONCERN = ("hardware", "identical_trials")


class NothingToGate(Refusal):
    """An experiment of baselines alone."""


@dataclass(frozen=True)
class _Match:
    before: CellResult
    after: CellResult
    counterpart: str
    scenarios: Collection[str] | None = None  # None: all


def gate_variants(results: Results, options: GateOptions) -> GateResult:
    """Each variant against its model's baseline."""
    current = graded(results, options.grader)
    analysis = _complete(current)
    matches = [_against_own_baseline(analysis, cell) for cell in analysis.cells if not cell.cell.is_baseline]
    if not matches:
        raise NothingToGate(
            f"{_where(results)} has no variant but its baseline, so there is nothing to gate. Add one to "
            "`variants`, or use `--baseline A --current B`."
        )
    own = differences(Thresholds().model_dump(), current.thresholds.model_dump())
    changes = [f"The threshold {one} (the first is the default)." for one in own]
    return _decide(current, analysis, None, matches, changes, options)


def gate_between(baseline: Results, results: Results, options: GateOptions) -> GateResult:
    """Each cell against the same cell of the baseline experiment, or else against its model's baseline."""
    shared = align(baseline, results)
    old, new, changes = grade_alike(baseline, results, shared.rechecked_scenarios, options.grader)
    if unjudged := _unjudged(new, shared.rechecked_scenarios):
        rechecked = [name for name in shared.rechecked_scenarios if name not in unjudged]
        old, new, changes = grade_alike(baseline, results, rechecked, options.grader)
    before, after = _complete(old), _complete(new)
    both_judged = baseline.spec.judge and results.spec.judge
    if both_judged and new.grader.name == RULES and not (options.grader or options.allow_changes):
        raise Refusal(
            f"{_where(baseline)} and {_where(results)} have different judges, or versions of one, and their "
            "verdicts cannot be compared. Grade both with one judge, or settle for the keyless grader with "
            "`--grader rules` or `--allow-changes`."
        )
    matches = list(_matches(before, after, shared, set(shared.scenarios) - set(unjudged)))
    lost = listed(
        ("Removed cells", [cell.label for cell in shared.removed_cells]),
        ("Removed scenarios", list(dict.fromkeys([*shared.removed_scenarios, *_dropped(matches)]))),
        ("Scenarios whose text changed", shared.reworded_scenarios),
        ("Scenarios whose checks changed, so that the judge's verdicts are not alike", unjudged),
    )
    if lost and not options.allow_changes:
        raise Refusal(
            f"{_where(results)} does not cover what {_where(baseline)} does. {' '.join(lost)} "
            "If that is meant, pass `--allow-changes` to compare the rest."
        )
    if not matches:
        raise Refusal(f"No cell of {_where(results)} has a counterpart. Cells match by model and variant id.")
    gated = {match.after.label for match in matches}
    changes += lost + changed_settings(baseline, results)
    changes += listed(
        (
            "Scenarios whose checks changed, graded on both sides by the baseline's",
            [name for name in shared.rechecked_scenarios if name not in unjudged],
        ),
        ("New scenarios, which the baseline cannot vouch for", shared.added_scenarios),
        ("New cells with no counterpart, not gated", [c.label for c in after.cells if c.label not in gated]),
    )
    return _decide(new, after, before, matches, changes, options)


def _where(results: Results) -> str:
    return shown(results.folder if results.experiment else results.run.folder)


def _complete(side: Graded) -> Analysis:
    analysis = analyze(side, bootstrap=False)
    where = _where(side.results)
    for notice in analysis.notices:
        if notice.kind in ("stale", "ungraded"):
            without_judge = " Or pass `--grader rules`." if notice.kind == "ungraded" else ""
            raise Refusal(f"{where}: the gate needs complete results. {notice.text}{without_judge}")
    if not any(cell.n_scenarios for cell in analysis.cells):
        raise Refusal(f"{where}: no reply has a score. `driftboard analyze {where}` shows what is missing.")
    return analysis


def _unjudged(current: Graded, rechecked: Sequence[str]) -> list[str]:
    """The scenarios for which the judge was asked about other checks than the baseline's."""
    if not current.grader.name.startswith("judge:"):
        return []
    return [
        name
        for name in rechecked
        if any(
            step.grade is None
            for cell in current.results.cells
            for conversation in current.conversations(cell, name)
            for step in conversation.answered
        )
    ]


def _against_own_baseline(analysis: Analysis, cell: CellResult) -> _Match:
    baseline = next(one for one in analysis.cells if one.model == cell.model and one.cell.is_baseline)
    return _Match(baseline, cell, baseline.label)


def _matches(before: Analysis, after: Analysis, shared: Alignment, scenarios: set[str]) -> Iterator[_Match]:
    old = {cell.cell.key: cell for cell in before.cells}
    counterparts = {new.key: old[was.key] for was, new in shared.cells}
    old_baselines = {cell.model: cell for cell in before.cells if cell.cell.is_baseline}
    for cell in after.cells:
        # Listing a new variant first makes it the baseline, which must not take it past the gate.
        replaced = old_baselines.get(cell.model) if cell.cell.is_baseline else None
        if counterpart := counterparts.get(cell.cell.key, replaced):
            yield _Match(counterpart, cell, f"{counterpart.label} in the baseline", scenarios)
        elif not cell.cell.is_baseline:
            yield _against_own_baseline(after, cell)


def _dropped(matches: Sequence[_Match]) -> Iterator[str]:
    """An imported cell can lose a scenario that its experiment keeps."""
    for match in matches:
        had = match.before.scenario_results.keys() & (match.scenarios or ())
        yield from sorted(had - match.after.scenario_results.keys())


def _decide(
    current: Graded,
    analysis: Analysis,
    baseline: Analysis | None,
    matches: Sequence[_Match],
    changes: Sequence[str],
    options: GateOptions,
) -> GateResult:
    chosen = [match for match in matches if options.variant in (None, match.after.variant)]
    if not chosen:
        known = dict.fromkeys(match.after.variant for match in matches)
        raise Refusal(
            f"--variant: `{options.variant}` is no variant with a counterpart in {_where(current.results)}. "
            + suggest(options.variant or "", known)
        )
    verdicts = [_verdict(current, match, options) for match in chosen]
    found = {verdict.status for verdict in verdicts}
    by_gravity: tuple[Status, ...] = ("failed", "inconclusive", "passed")
    status = next(one for one in by_gravity if one in found)
    return GateResult(
        status=status,
        passed=status == "passed",
        experiment=analysis.experiment,
        baseline=baseline and baseline.experiment,
        grader=analysis.grader,
        grader_version=analysis.grader_version,
        thresholds=current.thresholds,
        cells=tuple(verdicts),
        changes=tuple(changes),
        notes=(
            *(notice.text for notice in analysis.notices if notice.kind not in _NOTICES_OF_NO_CONCERN),
            *_advice_on_trials([analysis, baseline or analysis]),
        ),
        accepted=analysis.accepted,
    )


def _verdict(current: Graded, match: _Match, options: GateOptions) -> CellVerdict:
    before, after = match.before, match.after
    if before.simulated != after.simulated:
        raise Refusal(
            f"Of {after.label} and its counterpart, {match.counterpart}, one is simulated and the other "
            "real. Run both on a real executor."
        )
    accepted = current.results.spec.accepted
    verdict = judge_cell(
        before, after, match.counterpart, match.scenarios, current.thresholds, accepted, options
    )
    if not verdict.n_scenarios and verdict.status != "failed":
        raise Refusal(
            f"{after.label} and its counterpart, {match.counterpart}, have no finished scenario in common, "
            "so there is no verdict. Run both on the same scenarios."
        )
    return verdict.model_copy(update={"exhibits": exhibits(current, before, after, verdict)})


def _is_sampled(analysis: Analysis, cell: CellResult) -> bool:
    if cell.n_trials > 1:
        return not cell.identical_trials
    return bool(analysis.sampling.temperature) or cell.temperature_unsent


def _advice_on_trials(sides: Sequence[Analysis]) -> Iterator[str]:
    sampled = [cell.n_trials for side in sides for cell in side.cells if _is_sampled(side, cell)]
    if sampled:
        yield (
            f"These replies are sampled, with {count_of(min(sampled), 'trial')} of each scenario, so chance "
            "alone can make a Class A new. Confirm one with more trials, or gate at temperature 0."
        )
