"""A model's decisions: each answer's probability in every variant, beside the baseline's."""

from collections.abc import Iterator, Mapping, Sequence

from driftboard.analysis.model import Analysis, CellResult
from driftboard.site.links import Links, marks_of
from driftboard.site.rendering import Page, long_rows, macros
from driftboard.site.store import Store

_Choices = dict[str, float] | None


def has_decisions(analysis: Analysis, model: str) -> bool:
    return any(cell.n_decisions for cell in analysis.cells if cell.model == model)


def decisions_page(
    analysis: Analysis, model: str, titles: Mapping[str, str], store: Store, room: int
) -> Page:
    address = Links().decisions(analysis.experiment, model)
    cells = [cell for cell in analysis.cells if cell.model == model]
    cells.sort(key=lambda cell: not cell.cell.is_baseline)
    rows = long_rows(_rows(analysis, cells, titles, address), store, room)
    context = {"analysis": analysis, "cells": cells, "rows": rows}
    title = f"Decisions of {model} in {analysis.experiment}"
    return Page(address, title, "decisions.html", "experiments.html", context)


def _rows(
    analysis: Analysis, cells: Sequence[CellResult], titles: Mapping[str, str], address: str
) -> Iterator[str]:
    decisions = [
        (scenario, turn, by_cell)
        for scenario, info in analysis.scenarios.items()
        for turn in range(1, len(info.pressures) + 1)
        if any(by_cell := [_choices(cell, scenario, turn) for cell in cells])
    ]
    row, links, name = macros("rows.html").decision, Links.of(address), analysis.experiment
    for scenario, turn, by_cell in sorted(decisions, key=lambda one: -_largest_move(one[2])):
        info = analysis.scenarios[scenario]
        offered = list(dict.fromkeys(answer for choices in by_cell for answer in choices or ()))
        columns = [
            (
                choices,
                links.transcript(name, cell.model, cell.variant, scenario, 1, turn, beside=position > 0),
            )
            for position, (cell, choices) in enumerate(zip(cells, by_cell, strict=True))
        ]
        link, marks = links.scenario(name, scenario), " ".join(marks_of(info))
        yield row(scenario, titles[scenario], info, turn, link, marks, offered, columns)


def _choices(cell: CellResult, scenario: str, turn: int) -> _Choices:
    result = cell.scenario_results.get(scenario)
    return result.turns[turn - 1].choices if result and turn <= len(result.turns) else None


def _largest_move(by_cell: Sequence[_Choices]) -> float:
    """Only the order of the rows rests on it."""
    baseline, *variants = by_cell
    if baseline is None:
        return 0.0
    moves = (
        abs(one.get(answer, 0.0) - baseline.get(answer, 0.0))
        for one in variants
        if one is not None
        for answer in one | baseline
    )
    return max(moves, default=0.0)
