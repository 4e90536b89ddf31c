"""`decide` answers for what is deployed now, and a remote endpoint can change without a word."""

from collections.abc import Collection
from datetime import UTC, datetime, timedelta

from driftboard.core.experiment import Cell
from driftboard.running.plan import Plan, plan_run
from driftboard.storage.experiments import Experiment
from driftboard.storage.verdicts import finished_decides

_LONGEST_AGE = timedelta(days=1)


def plan_decision(experiment: Experiment, cell_keys: Collection[str], *, fresh: bool) -> Plan:
    """The planned trials of these cells, asked afresh where the stored ones may speak of something else."""
    if fresh:
        everything = len(cell_keys) == len(experiment.cells)
        afresh = _with_left_out(experiment, cell_keys, cell_keys)
        return plan_run(experiment, fresh=everything, afresh=afresh, only=cell_keys)
    plan = plan_run(experiment, only=cell_keys)
    used = {item for one in finished_decides(plan.store) for item in one.used.items()}
    outdated = [
        cell.key
        for cell in experiment.cells
        if cell.key in cell_keys
        and _can_change_unseen(cell)
        and ((cell.key, plan.store.start_of(cell.key)) in used or _is_old(plan.oldest_kept.get(cell.key)))
    ]
    afresh = _with_left_out(experiment, outdated, cell_keys)
    return plan_run(experiment, afresh=afresh, only=cell_keys) if outdated else plan


def _with_left_out(experiment: Experiment, afresh: Collection[str], asked: Collection[str]) -> list[str]:
    """A variant that is not asked goes stale with its baseline, whose replies its verdict rests on."""
    models = {cell.model_id for cell in experiment.cells if cell.is_baseline and cell.key in afresh}
    left_out = (cell.key for cell in experiment.cells if cell.model_id in models and cell.key not in asked)
    return sorted({*afresh, *left_out})


def _can_change_unseen(cell: Cell) -> bool:
    return not (cell.managed or cell.revision or cell.executor in ("mock", "imported"))


def _is_old(moment: str | None) -> bool:
    return moment is not None and datetime.now(UTC) - datetime.fromisoformat(moment) > _LONGEST_AGE
