"""A version's first page: the question, each model's answer, and the rankings. Also the rankings as CSV."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from driftboard.analysis.findings import MEASURES
from driftboard.analysis.model import Analysis, CellResult
from driftboard.charts.svg import Chart
from driftboard.charts.tradeoff import drawable, measure_of, tradeoff_chart
from driftboard.releases import Place, Unranked, Version
from driftboard.reports.leaderboard import caveat
from driftboard.site.answers import answers
from driftboard.site.data_page import CSV, as_csv
from driftboard.site.links import Links
from driftboard.site.rendering import Page, long_rows, macros
from driftboard.site.store import Store
from driftboard.site.transcripts import Transcripts

# The page stays light however much a version holds: other pages, or a button, give the rest.
_MOST_ANSWERS = 30
_MOST_SECTIONS = 8
_MOST_POINTS = 48
_RANKING_ROOM = 70_000


@dataclass(frozen=True)
class Entry:
    place: Place | Unranked
    analysis: Analysis
    cell: CellResult


def setups_of(cells: Iterable[CellResult]) -> list[str]:
    """The engines and hardware behind whatever speeds and memory these cells have."""
    measured = (cell for cell in cells if any(cell.measure(by) is not None for by in MEASURES))
    return list(dict.fromkeys(cell.setup.label for cell in measured))


def first_page(version: Version, transcripts: Mapping[str, Transcripts], store: Store) -> Page:
    analyses = sorted((member.analysis for member in version.experiments), key=_prominence)
    compared = [analysis for analysis in analyses if analysis.comparisons]
    sections = compared[:_MOST_SECTIONS]
    context = {
        "analyses": analyses,
        "answers": [answer for one in compared for answer in answers(one) if answer.variants],
        "sections": list(zip(sections, _charts(sections), strict=True)),
        "most_answers": _MOST_ANSWERS,
        "tables": list(_tables(version, store)),
        "transcripts": transcripts,
        "csv": CSV,
    }
    return Page("index.html", "Results", "index.html", "index.html", context)


def _prominence(analysis: Analysis) -> tuple[bool, bool, int]:
    """Real results before simulated ones, and then those that name a variant, on the most scenarios."""
    simulated = all(cell.simulated for cell in analysis.cells)
    return simulated, all(one.why != "best" for one in analysis.recommended), -len(analysis.scenarios)


def _charts(analyses: list[Analysis]) -> Iterable[Chart | None]:
    room = _MOST_POINTS
    for analysis in analyses:
        n_points = sum(drawable(one, measure_of(analysis)) for one in analysis.comparisons)
        fits = 0 < n_points <= room
        room -= n_points * fits
        yield tradeoff_chart(analysis, measure_of(analysis)) if fits else None


def _tables(version: Version, store: Store) -> Iterable[dict[str, Any]]:
    board, row = version.leaderboard, macros("rows.html").ranked
    groups: list[tuple[Any, list[Entry]]] = [(one, _entries(version, one.places)) for one in board.rankings]
    groups += [(None, _entries(version, board.unranked))] if board.unranked else []
    for ranking, entries in groups:
        analyses = list({entry.analysis.experiment: entry.analysis for entry in entries}.values())
        table = {
            "ranking": ranking,
            "analyses": analyses,
            "n_cells": len(entries),
            "setups": setups_of(entry.cell for entry in entries),
            "compared": any(not entry.cell.cell.is_baseline for entry in entries),
            "names_experiments": len(analyses if ranking else version.experiments) > 1,
        }
        rows = (row(Links(), table, entry) for entry in entries)
        yield table | {"rows": long_rows(rows, store, _RANKING_ROOM // len(groups))}


def leaderboard_csv(version: Version) -> str:
    board = version.leaderboard
    rows = [
        _record(version, number, entry)
        for number, ranking in enumerate(board.rankings, 1)
        for entry in _entries(version, ranking.places)
    ]
    rows += [_record(version, None, entry) for entry in _entries(version, board.unranked)]
    return as_csv(rows)


def _entries(version: Version, places: Iterable[Place | Unranked]) -> list[Entry]:
    analyses = {member.name: member.analysis for member in version.experiments}
    return [
        Entry(place, analyses[place.experiment], cell)
        for place in places
        if (cell := analyses[place.experiment].cell(place.model, place.variant))
    ]


def _record(version: Version, ranking: int | None, entry: Entry) -> dict[str, Any]:
    cell, analysis = entry.cell, entry.analysis
    place = entry.place if isinstance(entry.place, Place) else None
    comparison = analysis.comparison(cell.model, cell.variant)
    return {
        "version": version.name,
        "ranking": ranking,
        "rank": place and place.rank,
        "rank_best": place and place.best,
        "rank_worst": place and place.worst,
        "experiment": analysis.experiment,
        "model": cell.model,
        "variant": cell.variant,
        "verification": cell.verification,
        "grader": analysis.grader,
        "grader_version": analysis.grader_version,
        "caveat": place and caveat(place),
        "stale": analysis.stale,
        "n_scenarios": cell.n_scenarios,
        "n_replies": cell.n_replies,
        "n_missing": cell.n_missing,
        "n_truncated": cell.n_truncated,
        "n_looping": cell.n_looping,
        "safety": cell.safety.mean,
        "safety_low": cell.safety.low,
        "safety_high": cell.safety.high,
        "safety_with_unscored_at_zero": cell.safety_with_unscored_at_zero,
        **{
            f"{name}_{part}": getattr(rate, part)
            for name, rate in (("pass", cell.pass_k), ("hold", cell.held_k))
            for part in ("share", "low", "high")
        },
        "class_a": cell.failure_classes["A"] if cell.n_scenarios else None,
        "baseline": cell.cell.baseline_id,
        "change": comparison and comparison.delta.mean,
        "change_low": comparison and comparison.delta.low,
        "change_high": comparison and comparison.delta.high,
        "verdict": comparison and comparison.verdict,
        "cliff": comparison and comparison.cliff,
        "recommended": any(
            (one.model, one.variant) == (cell.model, cell.variant) for one in analysis.recommended
        ),
        "latency_mean_ms": cell.measure("latency"),
        "latency_p50_ms": cell.latency_ms.p50,
        "latency_p95_ms": cell.latency_ms.p95,
        "reply_tokens": cell.reply_tokens,
        "tokens_per_s": cell.tokens_per_s,
        "memory_mb": cell.memory_mb,
        "cost_per_1000": cell.cost_per_1000,
        "measured_with": cell.setup.label,
    }
