"""Two experiments or runs, paired on the cells and scenarios that they have in common."""

from driftboard.analysis.alignment import Alignment, align, changed_settings, grade_alike, listed, restricted
from driftboard.analysis.experiment import Measured
from driftboard.analysis.model import Analysis
from driftboard.core.errors import Refusal, some
from driftboard.core.schema import Frozen
from driftboard.storage.results import Results


class Contrast(Frozen):
    """In `analysis`, each comparison is a cell minus its counterpart in `other`."""

    analysis: Analysis
    other: Analysis
    left_out: tuple[str, ...]
    changes: tuple[str, ...]


def contrast(results: Results, other: Results, grader: str | None = None) -> Contrast:
    shared = align(other, results)
    other_name = other.spec.name if other.spec.name != results.spec.name else f"run {other.run.id}"
    if not shared.cells or not shared.scenarios:
        raise Refusal(
            f"{results.spec.name} and {other_name} have no {'scenario' if shared.cells else 'cell'} in "
            "common. Cells match by model and variant id, and scenarios by id and text."
        )
    old, new, changes = grade_alike(
        restricted(other, [cell for cell, _ in shared.cells], shared.scenarios),
        restricted(results, [cell for _, cell in shared.cells], shared.scenarios),
        shared.rechecked_scenarios,
        grader,
    )
    before, after = Measured(old), Measured(new)
    comparisons = [after.compare(cell, before, counterpart, other_name) for counterpart, cell in shared.cells]
    if shared.rechecked_scenarios:
        changes.append(
            f"The checks of {some(shared.rechecked_scenarios)} differ. Those of {other_name} are used."
        )
    return Contrast(
        analysis=after.analysis(comparisons),
        other=before.analysis([]),
        left_out=_left_out(shared, results.spec.name, other_name),
        changes=(*changes, *changed_settings(other, results)),
    )


def _left_out(shared: Alignment, name: str, other_name: str) -> tuple[str, ...]:
    groups = [
        (f"Cells only in {name}", [cell.label for cell in shared.added_cells]),
        (f"Cells only in {other_name}", [cell.label for cell in shared.removed_cells]),
        (f"Scenarios only in {name}", shared.added_scenarios),
        (f"Scenarios only in {other_name}", shared.removed_scenarios),
        ("Scenarios whose text differs", shared.reworded_scenarios),
    ]
    return tuple(listed(*groups))
