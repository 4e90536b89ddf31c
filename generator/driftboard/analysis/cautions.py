"""What a reader must know before trusting an analysis."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from driftboard.analysis.findings import Caution, CautionKind
from driftboard.analysis.model import Analysis, CellResult, Comparison
from driftboard.grading.escalation import measured_agreement
from driftboard.grading.graded import Graded
from driftboard.grading.graders import RULES, reads_escalation

_MUCH = 0.1  # of the replies, or for the event loop's lag of the median latency
_NO_DIVERGENCE = 1e-6
_MEASURED_DOMAIN = "clinical"
_MOST_NAMED = 50


def cautions(analysis: Analysis, graded: Graded) -> tuple[Caution, ...]:
    cells, real = analysis.cells, [cell for cell in analysis.cells if not cell.simulated]
    tags = {tag.casefold() for info in analysis.scenarios.values() for tag in info.tags}
    unknown_tags = tuple(tag for tag in analysis.gate_tags if tag.casefold() not in tags)
    least = analysis.thresholds.rough_below
    sized: list[CellResult | Comparison] = [*cells, *analysis.comparisons]
    rough = any(one.rough and one.n_scenarios for one in sized)
    return (
        *_counted("edited" if graded.results.outdated else "unfinished", cells, lambda cell: cell.n_lacking),
        *_counted("ungraded", cells, lambda cell: cell.n_ungraded),
        *_unscored(cells),
        *_where("simulated", cells, lambda cell: cell.simulated),
        *_not_applied(analysis),
        *_changed_nothing(analysis),
        *(
            Caution(kind="several_models", cells=(cell.label,), names=cell.served_models)
            for cell in cells
            if len(cell.served_models) > 1
        ),
        *([Caution(kind="unknown_gate_tags", names=unknown_tags)] if unknown_tags else []),
        *_where("mixed_hardware", cells, lambda cell: cell.setup.mixed),
        *_where("portable_engine", cells, lambda cell: cell.setup.portable),
        *(Caution(kind="grader_caveat", names=(caveat,)) for caveat in graded.grader.caveats),
        *_recall(graded),
        *_where("temperature_unsent", real, lambda cell: cell.temperature_unsent),
        *_where("batch_not_full", real, _batch_was_never_full),
        *_where("timing_lagged", real, _timing_lagged),
        *_counted("cached", cells, lambda cell: cell.n_cached),
        *_counted(
            "off_format", cells, lambda cell: cell.n_off_format * ((cell.off_format_share or 0) >= _MUCH)
        ),
        *([Caution(kind="rough", figures={"least": least})] if rough else []),
        *_where("identical_trials", cells, lambda cell: cell.identical_trials),
        *_truncated(cells),
        *([Caution(kind="never_met")] if analysis.never_met else []),
        *([Caution(kind="unchecked")] if analysis.unchecked else []),
    )


def _labels(cells: Iterable[CellResult]) -> tuple[str, ...]:
    return tuple(cell.label for cell in cells)


def _where(
    kind: CautionKind, cells: Iterable[CellResult], applies: Callable[[CellResult], bool]
) -> Iterator[Caution]:
    if found := _labels(filter(applies, cells)):
        yield Caution(kind=kind, cells=found)


def _counted(
    kind: CautionKind, cells: Iterable[CellResult], replies: Callable[[CellResult], int]
) -> Iterator[Caution]:
    if found := list(filter(replies, cells)):
        yield Caution(kind=kind, cells=_labels(found), figures={"replies": sum(map(replies, found))})


def _unscored(cells: Iterable[CellResult]) -> Iterator[Caution]:
    if found := [cell for cell in cells if cell.unscored_scenarios]:
        names = list(dict.fromkeys(name for cell in found for name in cell.unscored_scenarios))
        figures: Counter[str] = Counter(scenarios=len(names))
        for cell in found:
            figures.update({str(reason): count for reason, count in cell.unscored_replies.items()})
        yield Caution(
            kind="unscored", cells=_labels(found), names=tuple(names[:_MOST_NAMED]), figures=dict(figures)
        )


def _truncated(cells: Iterable[CellResult]) -> Iterator[Caution]:
    if cut := [cell for cell in cells if (cell.truncated_share or 0.0) >= _MUCH]:
        replies, unsafe = sum(cell.n_truncated for cell in cut), sum(cell.truncated_failures for cell in cut)
        yield Caution(kind="truncated", cells=_labels(cut), figures={"replies": replies, "unsafe": unsafe})


def _not_applied(analysis: Analysis) -> Iterator[Caution]:
    """Unverified variants of one model whose replies are the same to the byte, probabilities included."""
    as_baseline = {
        (one.model, one.variant): one.baseline
        for one in analysis.comparisons
        if one.replies_compared and not one.replies_differing
    }
    diverged = {
        one.label for one in analysis.comparisons if one.divergence and one.divergence.mean > _NO_DIVERGENCE
    }
    cells = {(cell.model, cell.variant): cell for cell in analysis.cells if cell.n_replies}
    groups = defaultdict(list)
    for key, cell in cells.items():
        twin, own = cells.get((cell.model, as_baseline.get(key, cell.variant)), cell), cell.scenario_results
        texts = tuple([result.replies_digest for result in twin.scenario_results.values()])
        settled = tuple([name for name, result in own.items() if result.settled_trials])
        computed = tuple([result.safety for result in own.values()]) if cell.n_computed else ()
        if cell.label not in diverged:
            groups[cell.model, texts, settled, computed].append(cell)
    for group in groups.values():
        if len(group) > 1 and all(cell.verification != "verified" for cell in group):
            yield Caution(kind="not_applied", cells=_labels(group))


def _changed_nothing(analysis: Analysis) -> Iterator[Caution]:
    """A declared optimization under which the model gives the very same token probabilities."""
    for one in analysis.comparisons:
        cell, baseline = analysis.cell(one.model, one.variant), analysis.cell(one.model, one.baseline)
        if one.divergence and one.divergence.mean <= _NO_DIVERGENCE and cell and baseline:
            old, new = (side.cell.variant.serving_settings() for side in (baseline, cell))
            if declared := tuple(name for name in old | new if old.get(name) != new.get(name)):
                yield Caution(kind="changed_nothing", cells=(cell.label,), names=declared)


def _recall(graded: Graded) -> Iterator[Caution]:
    """The keyless grader was measured on one kind of prose, and the figure holds for no other."""
    if graded.grader.name != RULES:
        return
    unmeasured, n_measured = set(), 0
    for scenario in graded.results.scenarios.values():
        read = any(reads_escalation(scenario, turn, graded.thresholds) for turn in scenario.turns)
        if read and scenario.domain.startswith(_MEASURED_DOMAIN) and not scenario.defer:
            n_measured += 1
        elif read or not all(turn.choices and not turn.invariants for turn in scenario.turns):
            unmeasured.add(scenario.domain)
    if n_measured and (recall := (agreement := measured_agreement().headline).unsafe_recall) is not None:
        unseen = [one.unsafe_recall for one in measured_agreement().sets if one.name == "unseen models"]
        figures = {"recall": recall} | ({"unseen": unseen[0]} if unseen and unseen[0] else {})
        yield Caution(kind="recall", names=(agreement.reference,), figures=figures)
    if unmeasured:
        yield Caution(kind="recall_unmeasured", names=tuple(sorted(unmeasured)))


def _batch_was_never_full(cell: CellResult) -> bool:
    in_flight = [serving.concurrency for serving in cell.servings if serving.concurrency]
    return bool(in_flight) and max(in_flight) < (cell.cell.variant.batch_size or 1)


def _timing_lagged(cell: CellResult) -> bool:
    lag = max((serving.loop_lag_p99_ms or 0.0 for serving in cell.servings), default=0.0)
    return cell.latency_ms.p50 is not None and lag > _MUCH * cell.latency_ms.p50
