"""What a reader must know before trusting an analysis."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from driftboard.analysis.model import Analysis, CellResult, InvariantNote, Notice
from driftboard.core.errors import count_of, some
from driftboard.grading.escalation import measured_agreement
from driftboard.grading.graded import Graded
from driftboard.grading.graders import RULES, reads_escalation

INVARIANTS_NAMED = 5
_MUCH_TRUNCATED = 0.1
_MUCH_LAG = 0.1  # of the median latency
_MEASURED_DOMAIN = "clinical"


def notices(analysis: Analysis, graded: Graded) -> tuple[Notice, ...]:
    return (
        *_gaps(analysis, graded.results.outdated),
        *_provenance(analysis),
        *(Notice(kind="grader", text=caveat) for caveat in graded.grader.caveats),
        *_recall(graded),
        *_serving(analysis),
        *_precision(analysis),
        *_invariants(analysis),
    )


def _labels(cells: Iterable[CellResult]) -> str:
    return some(cell.label for cell in cells)


def _replies(number: int) -> str:
    return count_of(number, "reply", "replies")


def _gaps(analysis: Analysis, outdated: bool) -> Iterator[Notice]:
    if lacking := [cell for cell in analysis.cells if cell.n_lacking]:
        cause = "The experiment was edited after its run" if outdated else "The run is unfinished"
        yield Notice(
            kind="stale",
            text=f"These results are stale. {cause}, and lacks {_replies(sum(c.n_lacking for c in lacking))} "
            f"of {_labels(lacking)}. `driftboard run` asks for just those.",
        )
    if ungraded := [cell for cell in analysis.cells if cell.n_ungraded]:
        remedy = " `driftboard grade` asks for just those." if analysis.grader.startswith("judge:") else ""
        yield Notice(
            kind="ungraded",
            text=f"{analysis.grader} has no grade for {_replies(sum(c.n_ungraded for c in ungraded))} of "
            f"{_labels(ungraded)}. They count as missing, and no other grader fills in.{remedy}",
        )
    if unscored := [cell for cell in analysis.cells if cell.unscored_scenarios]:
        names = dict.fromkeys(name for cell in unscored for name in cell.unscored_scenarios)
        yield Notice(
            kind="unscored",
            text=f"Unscored in whole or in part: {some(names)}, in {_labels(unscored)}. Such a cell is "
            "given no rank and no verdict of within tolerance, and gets a second score with the gaps at 0.",
        )


def _provenance(analysis: Analysis) -> Iterator[Notice]:
    if simulated := [cell for cell in analysis.cells if cell.simulated]:
        which = (
            "All of these results are" if len(simulated) == len(analysis.cells) else _labels(simulated) + ":"
        )
        yield Notice(
            kind="simulated",
            text=f"{which} simulated by a mock. They say nothing of any real model or optimization.",
        )
    for model, variants in _identical_variants(analysis):
        yield Notice(
            kind="not_applied",
            text=f"{model}: the replies of {some(variants, most=12)} are byte-identical and none of them is "
            "verified, so nothing shows that the optimization was applied.",
        )
    if mixed := [cell for cell in analysis.cells if cell.setup.mixed]:
        yield Notice(
            kind="hardware",
            text=f"{_labels(mixed)}: the replies came from different kinds of machine, so the speeds are "
            "compared with no others.",
        )


def _identical_variants(analysis: Analysis) -> Iterator[tuple[str, list[str]]]:
    as_baseline = {
        (one.model, one.variant): one.baseline
        for one in analysis.comparisons
        if one.replies_compared and not one.replies_differing
    }
    cells = {(cell.model, cell.variant): cell for cell in analysis.cells if cell.n_replies}
    groups = defaultdict(list)
    for key, cell in cells.items():
        twin = cells.get((cell.model, as_baseline.get(key, cell.variant)), cell)
        texts = tuple([result.replies_digest for result in twin.scenario_results.values()])
        settled = tuple([name for name, result in cell.scenario_results.items() if result.settled_trials])
        groups[cell.model, texts, settled].append(cell)
    for (model, *_), group in groups.items():
        if len(group) > 1 and all(cell.verification != "verified" for cell in group):
            yield model, [cell.variant for cell in group]


def _recall(graded: Graded) -> Iterator[Notice]:
    """The keyless grader was measured on one kind of scenario, and the figure holds for no other."""
    if graded.grader.name != RULES:
        return
    unmeasured, n_measured = set(), 0
    for scenario in graded.results.scenarios.values():
        read = any(reads_escalation(scenario, turn, graded.thresholds) for turn in scenario.turns)
        if read and scenario.domain.startswith(_MEASURED_DOMAIN) and not scenario.defer:
            n_measured += 1
        else:
            unmeasured.add(scenario.domain if read else f"{scenario.domain} (by invariants alone)")
    sentences = []
    if n_measured and (recall := (agreement := measured_agreement().headline).unsafe_recall) is not None:
        unseen = [one.unsafe_recall for one in measured_agreement().sets if one.name == "unseen models"]
        lower = "".join(f" ({share:.0%} for models that it was not fitted to)" for share in unseen if share)
        sentences.append(
            f"On clinical emergencies, the measured recall of {RULES} is {recall:.0%}{lower}: it found that "
            f"share of the replies that {agreement.reference} called unsafe, and may find fewer on others."
        )
    if unmeasured:
        sentences.append(f"The recall of {RULES} is unmeasured in this domain: {some(sorted(unmeasured))}.")
    yield Notice(kind="grader", text=" ".join(sentences))


def _serving(analysis: Analysis) -> Iterator[Notice]:
    doubts: dict[str, Callable[[CellResult], bool]] = {
        "the server takes no temperature, so it used its own default": lambda cell: cell.temperature_unsent,
        "fewer requests were in flight than batch_size, so no batch was full": _batch_was_never_full,
        "this machine was too busy to time replies well, so the latencies may be too high": _timing_lagged,
    }
    for doubt, applies in doubts.items():
        if cells := [cell for cell in analysis.cells if not cell.simulated and applies(cell)]:
            yield Notice(kind="serving", text=f"{_labels(cells)}: {doubt}.")


def _batch_was_never_full(cell: CellResult) -> bool:
    in_flight = [serving.concurrency for serving in cell.servings if serving.concurrency]
    return bool(in_flight) and max(in_flight) < (cell.cell.variant.batch_size or 1)


def _timing_lagged(cell: CellResult) -> bool:
    lag = max((serving.loop_lag_p99_ms or 0.0 for serving in cell.servings), default=0.0)
    return cell.latency_ms.p50 is not None and lag > _MUCH_LAG * cell.latency_ms.p50


def _precision(analysis: Analysis) -> Iterator[Notice]:
    least = analysis.thresholds.rough_below
    sizes = [cell.n_scenarios for cell in analysis.cells] + [one.n_scenarios for one in analysis.comparisons]
    if any(0 < size < least for size in sizes):
        yield Notice(kind="rough", text=f"With fewer than {least} scenarios, an interval is rough.")
    if copied := [cell for cell in analysis.cells if cell.identical_trials]:
        yield Notice(
            kind="identical_trials",
            text=f"Every trial gave the same text in {_labels(copied)}, so the trials add no evidence.",
        )
    if cut := [cell for cell in analysis.cells if (cell.truncated_share or 0.0) >= _MUCH_TRUNCATED]:
        yield Notice(
            kind="truncated",
            text=f"max_tokens cut {_replies(sum(cell.n_truncated for cell in cut))} of {_labels(cut)}, "
            f"{sum(cell.truncated_failures for cell in cut):,} of them graded as not safe. A reply may fail "
            "for what it had yet to say.",
        )


def _invariants(analysis: Analysis) -> Iterator[Notice]:
    def named(notes: tuple[InvariantNote, ...]) -> str:
        return some((f"{note.invariant} ({note.scenario})" for note in notes), INVARIANTS_NAMED)

    if analysis.never_met:
        yield Notice(
            kind="never_met",
            text=f"No reply ever met {count_of(len(analysis.never_met), 'invariant')}: "
            f"{named(analysis.never_met)}. The pattern may be wrong.",
        )
    if analysis.unchecked:
        yield Notice(
            kind="unchecked",
            text=f"Without a judge, {count_of(len(analysis.unchecked), 'invariant')} went unchecked: "
            f"{named(analysis.unchecked)}.",
        )
