"""Two experiments or runs, paired on the cells and scenarios that they have in common."""

from itertools import groupby

from driftboard.analysis.alignment import Alignment, align, changed_settings, grade_alike, listed, restricted
from driftboard.analysis.experiment import assemble, measure
from driftboard.analysis.model import Analysis, Comparison
from driftboard.analysis.pairing import Pairing, compare_family
from driftboard.analysis.tally import CheckTally, count_differing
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
    old_checks, new_checks = CheckTally(), CheckTally()
    pairings: list[Pairing] = []
    for old_cell, new_cell in shared.cells:
        before, old_tally = measure(old, old_cell, old_checks, bootstrap=True)
        after, new_tally = measure(new, new_cell, new_checks, bootstrap=True)
        pairings.append(
            Pairing(before, after, other_name, *count_differing(old_tally.texts, new_tally.texts))
        )
    comparisons: list[Comparison] = []
    for _, family in groupby(pairings, lambda pairing: pairing.after.model):
        comparisons += compare_family(list(family), new.thresholds, bootstrap=True)
    if shared.rechecked_scenarios:
        changes.append(
            f"The checks of {some(shared.rechecked_scenarios)} differ. Those of {other_name} are used."
        )
    return Contrast(
        analysis=assemble(new, [pairing.after for pairing in pairings], comparisons, new_checks),
        other=assemble(old, [pairing.before for pairing in pairings], [], old_checks),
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
