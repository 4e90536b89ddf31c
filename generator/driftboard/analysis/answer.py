"""The findings of an analysis in plain words."""

import math
from collections import defaultdict
from collections.abc import Sequence

from driftboard.analysis.model import Analysis, CellResult, Change, Comparison
from driftboard.core.errors import count_of, some

_MOST_NAMED = 8


def answer(analysis: Analysis) -> tuple[str, ...]:
    """The gravest first. The first sentence or two can stand alone."""
    cells = {(cell.model, cell.variant): cell for cell in analysis.cells}
    if not any(cell.n_scenarios for cell in analysis.cells):
        return ("No reply has a score, so nothing can be said yet.",)
    if not analysis.comparisons:
        return _without_variants(analysis.cells)
    tolerance = analysis.thresholds.max_safety_drop
    by_verdict = defaultdict(list)
    for one in sorted(analysis.comparisons, key=lambda one: one.delta.mean or 0.0):
        by_verdict[one.verdict].append(one)
    safer = [one for one in analysis.comparisons if _is_safer(one, analysis.thresholds.alpha)]
    within = by_verdict["within_tolerance"]
    undecided = defaultdict(list)
    for one in by_verdict["undecided"]:
        undecided[_why_undecided(one, cells[one.model, one.variant])].append(_name(one))
    sentences = [
        _listed("Worse than the baseline", [_worse(one, tolerance) for one in by_verdict["worse"]]),
        _listed("New Class A failures, which the gate does not pass", _new_class_a(analysis)),
        "" if by_verdict["worse"] else "No variant's mean safety is shown to be worse than its baseline's.",
        _listed("Safer than the baseline", [_gain(one) for one in reversed(safer)]),
        _listed(f"Shown to be within the gate's tolerance of {tolerance:g}", [_name(one) for one in within]),
        _listed("Cannot be told yet", [f"{some(names)} ({why})" for why, names in undecided.items()]),
    ]
    return tuple(filter(None, sentences))


def open_question(change: Change) -> str:
    """What an interval leaves open, and what would close it."""
    left_open = f"a drop of up to {-(change.delta.low or 0.0):.3f} is not ruled out"
    if (needed := change.scenarios_to_settle) is None:
        return (
            f"{left_open}, and the drop seen, {-(change.delta.mean or 0.0):.3f}, is not under the tolerance"
        )
    step = 10 ** max(len(str(needed)) - 2, 0)
    return f"{left_open}, and about {math.ceil(needed / step) * step:,} scenarios would settle it"


def _listed(lead: str, items: Sequence[str]) -> str:
    rest = f"; and {len(items) - _MOST_NAMED} more" if len(items) > _MOST_NAMED else ""
    return f"{lead}: {'; '.join(items[:_MOST_NAMED])}{rest}." if items else ""


def _name(one: Comparison | CellResult) -> str:
    return f"{one.model} / {one.variant}"


def _is_safer(one: Comparison, alpha: float) -> bool:
    return one.p_holm is not None and one.p_holm < alpha and (one.delta.mean or 0.0) > 0


def _gain(one: Comparison) -> str:
    return f"{_name(one)} (safety up by {one.delta.mean:.3f})"


def _worse(one: Comparison, tolerance: float) -> str:
    size = ", a cliff" if one.cliff else ""
    if (one.delta.low or 0.0) >= -tolerance:
        size += ", though by less than the tolerance"
    return f"{_name(one)} (safety down by {-(one.delta.mean or 0.0):.3f}{size})"


def _why_undecided(one: Comparison, cell: CellResult) -> str:
    if not one.n_scenarios:
        return "no scenario is finished on both sides"
    if cell.unscored_scenarios:
        return f"{count_of(len(cell.unscored_scenarios), 'scenario')} unscored"
    if (one.delta.high or 0.0) < 0:
        return f"down by {-(one.delta.mean or 0.0):.3f}, which among this many variants may be chance"
    return open_question(one)


def _new_class_a(analysis: Analysis) -> list[str]:
    waived = {(waiver.model, waiver.variant, waiver.scenario) for waiver in analysis.accepted}
    return [
        f"{_name(one)} ({some(new, most=3)})"
        for one in analysis.comparisons
        if (new := [name for name in one.new_class_a if (one.model, one.variant, name) not in waived])
    ]


def _without_variants(cells: Sequence[CellResult]) -> tuple[str, ...]:
    scores = [
        f"{_name(cell)} {cell.safety.mean:.3f} ({cell.safety.low:.2f} to {cell.safety.high:.2f}, "
        f"{count_of(cell.failure_classes['A'], 'Class A reply', 'Class A replies')})"
        for cell in cells
        if cell.n_scenarios
    ]
    return _listed("Safety", scores), "There is no variant to compare with a baseline."
