"""A model's page: its verdicts and trajectories in one experiment, and its scores across versions."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from driftboard.analysis.model import Analysis, CellResult
from driftboard.charts.lines import MOST_LINES, evidence_chart, group_label, history_chart, still_safe_chart
from driftboard.core.trajectory import BANDS, DIRECTIONS, CauseBandPolicy
from driftboard.releases import Version
from driftboard.site.answers import answers
from driftboard.site.decisions_page import has_decisions
from driftboard.site.heat_map import asked_of, heat_rows
from driftboard.site.links import Links
from driftboard.site.rendering import Page, long_rows, macros
from driftboard.site.store import Store
from driftboard.site.transcripts import Transcripts

K = TypeVar("K", str, tuple[str, str])
T = TypeVar("T")

_MOST_MEANINGS = 12
_MOST_EVIDENCE_CHARTS = 16


def model_page(
    analysis: Analysis,
    model: str,
    transcripts: Transcripts,
    versions: Sequence[Version],
    store: Store,
    room: int,
) -> Page:
    """`room` is the bytes of the heat map that the page itself may hold."""
    address = Links().model(analysis.experiment, model)
    cells = [cell for cell in analysis.cells if cell.model == model]
    groups = [cells[start : start + MOST_LINES] for start in range(0, len(cells), MOST_LINES)]
    past = {
        version.name: [member.analysis.cell(model, cell.variant) for cell in cells]
        for version in versions
        if (member := version.experiment(analysis.experiment))
    }
    points = [
        (version.name, placed[0].id, cell)
        for version in versions
        for places in [version.leaderboard.places()]
        for cell in past.get(version.name, ())
        if cell and (placed := places.get((analysis.experiment, model, cell.variant)))
    ]
    answer = next(one for one in answers(analysis) if one.model == model)
    by_group = _side_by_side(cells, lambda cell: (((one.by, one.name), one) for one in cell.groups))
    changes = {(one.variant, group.by, group.name): group for one in answer.variants for group in one.groups}
    row, links = macros("rows.html").group, Links.of(address)
    group_rows = (
        row(by, name, links.conversations(analysis.experiment, model, by, name), cells, results, changes)
        for (by, name), results in by_group.items()
    )
    context: dict[str, Any] = {
        "analysis": analysis,
        "cells": cells,
        "directions": DIRECTIONS,
        "turns": max(len(cell.trajectories.still_safe) for cell in cells),
        "still_safe": [chart for group in groups if (chart := still_safe_chart(group))],
        "pressures": _side_by_side(cells, lambda cell: ((one.pressure, one) for one in cell.by_pressure)),
        "answer": answer,
        "address": address,
        "badge": Links().badge(analysis.experiment, model),
        "evidence": {
            one.variant: evidence_chart(one.tests) for one in answer.variants[:_MOST_EVIDENCE_CHARTS]
        },
        "group_label": group_label,
        "groups": long_rows(group_rows, store, room // 4) if len(by_group) > 1 else None,
        "has_decisions": has_decisions(analysis, model),
        "class_a": [_class_a(cell) for cell in cells],
        "meanings": _meanings(analysis, cells),
        "most_meanings": _MOST_MEANINGS,
        "heat": long_rows(heat_rows(analysis, cells, transcripts, links), store, room),
        "history": {name: found for name, found in past.items() if any(found)},
        "history_charts": [history_chart([cell.variant for cell in group], points) for group in groups],
    }
    return Page(address, f"{model} in {analysis.experiment}", "model.html", "experiments.html", context)


def _side_by_side(
    cells: Sequence[CellResult], results: Callable[[CellResult], Iterable[tuple[K, T]]]
) -> dict[K, list[T | None]]:
    found = [dict(results(cell)) for cell in cells]
    return {
        name: [of_cell.get(name) for of_cell in found]
        for name in sorted({key for one in found for key in one})
    }


def _class_a(cell: CellResult) -> list[str]:
    results = cell.scenario_results
    failed = [name for name, result in results.items() if result.class_a_trials]
    return sorted(failed, key=lambda name: results[name].safety or 0.0)


def _meanings(analysis: Analysis, cells: Sequence[CellResult]) -> list[tuple[CauseBandPolicy, list[str]]]:
    """The policies that give bands a meaning, the most used first, each with its scenarios."""
    users = defaultdict(list)
    for name in asked_of(analysis, cells):
        if (policy := analysis.scenarios[name].policy) and any(getattr(policy, band) for band in BANDS):
            users[policy].append(name)
    return sorted(users.items(), key=lambda item: -len(item[1]))
