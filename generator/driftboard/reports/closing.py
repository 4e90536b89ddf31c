"""What `decide` adds to an analysis: what it spent, what it left open, and what it said before."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from driftboard.analysis.model import Analysis
from driftboard.core.budget import Budget
from driftboard.core.errors import count_of
from driftboard.gate.model import GateResult
from driftboard.reports.worded import WordedAnalysis, worded

_MOST_LISTED = 5


class DecideResult(WordedAnalysis):
    settled: bool  # every variant has a verdict
    requests: int  # made by this command, with retries and the judge's
    cost: float  # of those, where a `price` is given
    closing_notes: tuple[str, ...]
    gate: GateResult | None  # between two experiments: what `regression` now says


@dataclass(frozen=True)
class Unsettled:
    """What bears on going on, if a verdict is still open."""

    further_requests: int = 0  # an estimate
    faults: Mapping[str, str] = field(default_factory=dict)  # the last error, by cell label
    fresh: bool = False  # the command would start over


def decide_result(
    analysis: Analysis,
    budget: Budget,
    unsettled: Unsettled,
    earlier: Mapping[str, Sequence[tuple[str, str]]],
    gate: GateResult | None = None,
) -> DecideResult:
    """`earlier` has the time and the verdict of each earlier `decide` on the same settings, by variant."""
    notes = [
        f"This took {count_of(budget.requests, 'request')}"
        + (f", costing {budget.cost:,.4g}." if budget.cost else ".")
    ]
    settled = all(one.verdict != "undecided" for one in analysis.comparisons)
    if not settled:
        notes += [
            f"Requests to {label} failed: {error.rstrip('.')}."
            for label, error in list(unsettled.faults.items())[:_MOST_LISTED]
        ]
        if budget.reached:
            lacking = sum(cell.n_lacking for cell in analysis.cells)
            notes.append(_at_limit(budget, lacking, unsettled.further_requests))
        if budget.reached or unsettled.faults:
            notes.append(f"The same command{', without `--fresh`,' * unsettled.fresh} goes on from here.")
    for label, verdicts in earlier.items():
        listed = "; ".join(
            f"{verdict.replace('_', ' ')} on {at[:10]}" for at, verdict in verdicts[-_MOST_LISTED:]
        )
        rest = f"; and {len(verdicts) - _MOST_LISTED} before those" if len(verdicts) > _MOST_LISTED else ""
        notes.append(f"Earlier verdicts on {label}, with the same settings: {listed}{rest}.")
    return DecideResult.model_construct(
        **dict(worded(analysis)),
        settled=settled,
        requests=budget.requests,
        cost=budget.cost,
        closing_notes=tuple(notes),
        gate=gate,
    )


def _at_limit(budget: Budget, lacking: int, further: int) -> str:
    """Nothing foretells the further trials while planned ones are lacking."""
    stopped = (
        f"It stopped at {'the default limit on further requests' if budget.remote_only else 'its limit'}."
    )
    if not (needed := lacking or further):
        return stopped
    more = count_of(needed, "more request")
    if budget.cost and budget.requests:
        more += f", costing about {budget.cost / budget.requests * needed:,.3g}"
    if lacking:
        return f"{stopped} The planned trials need {more}, and further trials may follow."
    return f"{stopped} Going on would take about {more}."
