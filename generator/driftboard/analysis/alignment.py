"""Setting two sets of results side by side: which cells and scenarios match, and grading both alike."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from driftboard.core.errors import Refusal, some
from driftboard.core.experiment import Cell
from driftboard.grading.graded import Graded, default_grader, graded
from driftboard.grading.graders import RULES
from driftboard.storage.results import Results

_MOST_NAMED = 50


@dataclass(frozen=True)
class Alignment:
    cells: list[tuple[Cell, Cell]]  # the baseline's and the current one's
    removed_cells: list[Cell]
    added_cells: list[Cell]
    scenarios: list[str]  # asked in the same words on both sides
    removed_scenarios: list[str]
    added_scenarios: list[str]
    reworded_scenarios: list[str]
    rechecked_scenarios: list[str]  # the same words, but other checks


def align(baseline: Results, current: Results) -> Alignment:
    old = {(cell.model_id, cell.variant_id): cell for cell in baseline.cells}
    new = {(cell.model_id, cell.variant_id): cell for cell in current.cells}
    if len(old) == len(new) == 1:
        old = dict(zip(new, old.values(), strict=True))
    before, after = baseline.scenarios, current.scenarios
    in_both = [name for name in after if name in before]
    same = [name for name in in_both if before[name].prompt_digest == after[name].prompt_digest]
    return Alignment(
        cells=[(old[key], cell) for key, cell in new.items() if key in old],
        removed_cells=[cell for key, cell in old.items() if key not in new],
        added_cells=[cell for key, cell in new.items() if key not in old],
        scenarios=same,
        removed_scenarios=[name for name in before if name not in after],
        added_scenarios=[name for name in after if name not in before],
        reworded_scenarios=[
            name for name in in_both if before[name].prompt_digest != after[name].prompt_digest
        ],
        rechecked_scenarios=[
            name for name in same if before[name].checks_digest != after[name].checks_digest
        ],
    )


def restricted(results: Results, cells: Iterable[Cell], scenarios: Collection[str]) -> Results:
    spec = results.spec.model_copy(update={"cells": tuple(cells)})
    return replace(results, spec=spec, scenarios={name: results.scenarios[name] for name in scenarios})


def grade_alike(
    baseline: Results, current: Results, rechecked: Collection[str], grader: str | None = None
) -> tuple[Graded, Graded, list[str]]:
    """Both by one grader version, with the baseline's thresholds and checks, and a note of any choice made.

    By default that is the grader that both have as their own, and else `rules`.
    """
    thresholds = baseline.spec.thresholds
    current = replace(
        current, scenarios=current.scenarios | {name: baseline.scenarios[name] for name in rechecked}
    )
    names = (grader, grader) if grader else (default_grader(baseline), default_grader(current))
    if names[0] == names[1]:
        old, new = graded(baseline, names[0], thresholds), graded(current, names[1], thresholds)
        if old.grader.version == new.grader.version:
            return old, new, []
        difference = f"The two sides have different versions of {names[0]}"
    else:
        difference = f"The baseline's grader is {names[0]} and the current one's is {names[1]}"
    if grader:
        raise Refusal(
            f"{difference}, and grades of different versions are never mixed. Use `--grader rules`."
        )
    note = f"{difference}, so both are graded by {RULES}."
    return graded(baseline, RULES, thresholds), graded(current, RULES, thresholds), [note]


def changed_settings(baseline: Results, current: Results) -> list[str]:
    """The thresholds and sampling settings that differ."""
    old, new = baseline.spec, current.spec
    thresholds = differences(old.thresholds.model_dump(), new.thresholds.model_dump())
    sampling = differences(
        dict(old.sampling, n_trials=old.n_trials), dict(new.sampling, n_trials=new.n_trials)
    )
    return [
        *(f"The threshold {one}. The baseline's is used." for one in thresholds),
        *(f"The setting {one}." for one in sampling),
    ]


def differences(old: dict[str, object], new: dict[str, object]) -> list[str]:
    return [
        f"{name} changed from {old[name]} to {value}" for name, value in new.items() if value != old[name]
    ]


def listed(*groups: tuple[str, Sequence[str]]) -> list[str]:
    """A sentence for each group of names that is not empty."""
    return [f"{lead}: {some(names, _MOST_NAMED)}." for lead, names in groups if names]
