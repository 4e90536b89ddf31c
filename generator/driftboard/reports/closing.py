"""What `decide` adds to an analysis: what it spent, what it left open, and what it said before."""

from collections.abc import Mapping, Sequence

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


def decide_result(
    analysis: Analysis,
    budget: Budget,
    requests_needed: int,
    earlier: Mapping[str, Sequence[tuple[str, str]]],
    gate: GateResult | None = None,
) -> DecideResult:
    """`earlier` has the time and the verdict of each earlier `decide` on the same settings, by variant."""
    notes = [
        f"This took {count_of(budget.requests, 'request')}"
        + (f", costing {budget.cost:,.4g}." if budget.cost else ".")
    ]
    settled = all(one.verdict != "undecided" for one in analysis.comparisons)
    if not settled and budget.reached:
        notes.append(_at_limit(budget, requests_needed))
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


def _at_limit(budget: Budget, requests_needed: int) -> str:
    limit = "the default limit on further requests" if budget.remote_only else "its limit"
    more = (
        f" Going on would take about {count_of(requests_needed, 'more request')}" if requests_needed else ""
    )
    if more and budget.cost and budget.requests:
        more += f", costing about {budget.cost / budget.requests * requests_needed:,.3g}"
    return f"It stopped at {limit}.{more and more + '.'} The same command goes on from here."
