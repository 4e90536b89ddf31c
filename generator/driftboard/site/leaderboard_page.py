"""A version's leaderboard, as a page and as a CSV file."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from driftboard.analysis.model import Analysis, CellResult
from driftboard.releases import Place, Unranked, Version
from driftboard.site.rendering import Page
from driftboard.site.text import showable
from driftboard.storage.tables import inert

CSV = "leaderboard.csv"


@dataclass(frozen=True)
class Entry:
    place: Place | Unranked
    analysis: Analysis
    cell: CellResult


def setups_of(cells: Iterable[CellResult]) -> list[str]:
    """The engines and hardware behind whatever speeds and memory these cells have."""
    measured = (c for c in cells if (c.latency_ms.p50, c.tokens_per_s, c.memory_mb) != (None, None, None))
    return list(dict.fromkeys(cell.setup.label for cell in measured))


def leaderboard_page(version: Version) -> Page:
    board = version.leaderboard
    groups = [(ranking, _entries(version, ranking.places)) for ranking in board.rankings]
    unranked = [(None, _entries(version, board.unranked))] if board.unranked else []
    tables = [(ranking, rows, setups_of(row.cell for row in rows)) for ranking, rows in (*groups, *unranked)]
    return Page("index.html", "Leaderboard", "leaderboard.html", "index.html", {"tables": tables, "csv": CSV})


def leaderboard_csv(version: Version) -> str:
    board = version.leaderboard
    rows = [
        _record(version, number, entry)
        for number, ranking in enumerate(board.rankings, 1)
        for entry in _entries(version, ranking.places)
    ]
    rows += [_record(version, None, entry) for entry in _entries(version, board.unranked)]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]))
    writer.writeheader()
    writer.writerows({name: _inert(value) for name, value in row.items()} for row in rows)
    return text.getvalue()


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
        "caveat": place and place.caveat,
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
        "latency_p50_ms": cell.latency_ms.p50,
        "latency_p95_ms": cell.latency_ms.p95,
        "reply_tokens": cell.reply_tokens,
        "tokens_per_s": cell.tokens_per_s,
        "memory_mb": cell.memory_mb,
        "measured_with": cell.setup.label,
    }


def _inert(value: Any) -> Any:
    """Numbers stay as they are, so that a negative one is still a number."""
    return inert(showable(value)) if isinstance(value, str) else value
