"""Which cell is set against which, and whether the baseline's can still be asked. This reads no reply."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from driftboard.core.experiment import Cell
from driftboard.storage.experiments import Experiment

Unaskable = Literal["imported", "run", "redeployed"]


class Counterparts(NamedTuple):
    before: Cell
    after: Cell
    across: bool  # `before` is a cell of the baseline experiment, and not of the current one


def counterparts(old: Sequence[Cell], new: Sequence[Cell]) -> list[Counterparts]:
    """Each new cell against the same old one, or else against its model's baseline."""
    if len(old) == len(new) == 1:
        return [Counterparts(old[0], new[0], across=True)]
    same = {(cell.model_id, cell.variant_id): cell for cell in old}
    former = {cell.model_id: cell for cell in old if cell.is_baseline}
    own = {cell.model_id: cell for cell in new if cell.is_baseline}
    found = []
    for cell in new:
        # Listing a new variant first makes it the baseline, which must not take it past the gate.
        replaced = former.get(cell.model_id) if cell.is_baseline else None
        if before := same.get((cell.model_id, cell.variant_id), replaced):
            found.append(Counterparts(before, cell, across=True))
        elif not cell.is_baseline:
            found.append(Counterparts(own[cell.model_id], cell, across=False))
    return found


def why_unaskable(old: Experiment | None, new: Experiment | None, pair: Counterparts) -> Unaskable | None:
    """Why a pair can get no further trials. An experiment is None where one of its runs was named."""
    if "imported" in (pair.before.executor, pair.after.executor):
        return "imported"
    if new is None or (old is None and pair.across):
        return "run"
    if old is None or not pair.across or pair.before.executor == "mock":
        return None
    before, after = _with_endpoint(old, pair.before), _with_endpoint(new, pair.after)
    if any(_replaces(before, cell) for cell in new.cells):
        return "redeployed"
    asked_alike = _address(before) == _address(after) and _request(old, before) == _request(new, after)
    return "redeployed" if asked_alike and not before.managed else None


def askable_baselines(old: Experiment, new: Experiment) -> set[str]:
    """The keys of the baseline experiment's cells that some comparison may ask further trials of."""
    pairs = counterparts(old.cells, new.cells)
    return {pair.before.key for pair in pairs if pair.across and not why_unaskable(old, new, pair)}


def _with_endpoint(experiment: Experiment, cell: Cell) -> Cell:
    return next(one for one in experiment.cells if one.key == cell.key)


def _address(cell: Cell) -> object:
    return cell.executor, cell.base_url, cell.model, cell.variant.extra_headers, cell.variant.extra_query


def _replaces(before: Cell, after: Cell) -> bool:
    """One address serves one revision, and a remote one has one set of serving settings."""
    if _address(before) != _address(after):
        return False
    if before.revision != after.revision:
        return before.model_id == after.model_id or not before.managed
    return not before.managed and before.variant.serving_settings() != after.variant.serving_settings()


def _request(experiment: Experiment, cell: Cell) -> object:
    """What tells two cells at one address apart. A seed does not: it draws again from the same model."""
    variant, file = cell.variant, experiment.file
    asked = variant.system_prompt, variant.extra_body, variant.fold_system_prompt
    return *asked, file.temperature, file.max_tokens
