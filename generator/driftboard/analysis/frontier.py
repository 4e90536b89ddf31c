"""The Pareto frontiers: the cells that no other beats in both safety and cost."""

from collections import defaultdict
from collections.abc import Callable, Sequence

from driftboard.analysis.model import Axis, CellResult
from driftboard.analysis.speed import machine

_COSTS: dict[Axis, Callable[[CellResult], float | None]] = {
    "latency": lambda cell: cell.latency_ms.p50,
    "throughput": lambda cell: None if cell.tokens_per_s is None else -cell.tokens_per_s,
    "memory": lambda cell: cell.memory_mb,
}


def with_frontiers(cells: Sequence[CellResult]) -> tuple[CellResult, ...]:
    """A cell's rivals are those with the same scenarios on the same hardware."""
    rivals = defaultdict(list)
    for cell in cells:
        if cell.rankable:
            rivals[machine(cell), tuple(cell.scenario_results)].append(cell)
    group_of = {id(cell): group for group in rivals.values() for cell in group}
    placed = []
    for cell in cells:
        frontiers = {axis: _unbeaten(cell, group_of.get(id(cell)), cost) for axis, cost in _COSTS.items()}
        placed.append(cell.model_copy(update={"frontiers": frontiers, "on_frontier": frontiers["latency"]}))
    return tuple(placed)


def _unbeaten(
    cell: CellResult, rivals: list[CellResult] | None, cost_of: Callable[[CellResult], float | None]
) -> bool | None:
    if rivals is None or (cost := cost_of(cell)) is None:
        return None
    own = (cell.safety.mean or 0.0, cost)
    others = [(one.safety.mean or 0.0, price) for one in rivals if (price := cost_of(one)) is not None]
    return not any(other != own and other[0] >= own[0] and other[1] <= own[1] for other in others)
