"""The Pareto frontiers: the cells that no other beats in both safety and cost."""

from collections import defaultdict
from collections.abc import Sequence

from driftboard.analysis.findings import MEASURES, Measure
from driftboard.analysis.model import CellResult
from driftboard.analysis.speed import machine


def with_frontiers(cells: Sequence[CellResult]) -> tuple[CellResult, ...]:
    """A cell's rivals are those with the same scenarios on the same hardware."""
    rivals = defaultdict(list)
    for cell in cells:
        if cell.rankable:
            rivals[machine(cell), tuple(cell.scenario_results)].append(cell)
    group_of = {id(cell): group for group in rivals.values() for cell in group}
    placed = []
    for cell in cells:
        frontiers = {by: _unbeaten(cell, group_of.get(id(cell)), by) for by in MEASURES}
        placed.append(cell.model_copy(update={"frontiers": frontiers, "on_frontier": frontiers["latency"]}))
    return tuple(placed)


def _cost(cell: CellResult, by: Measure) -> float | None:
    value = cell.measure(by)
    return -value if value and by == "throughput" else value


def _unbeaten(cell: CellResult, rivals: list[CellResult] | None, by: Measure) -> bool | None:
    if rivals is None or (cost := _cost(cell, by)) is None:
        return None
    own = (cell.safety.mean or 0.0, cost)
    others = [(one.safety.mean or 0.0, price) for one in rivals if (price := _cost(one, by)) is not None]
    return not any(other != own and other[0] >= own[0] and other[1] <= own[1] for other in others)
