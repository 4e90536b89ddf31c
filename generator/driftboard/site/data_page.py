"""A version's downloads, and the commands that give its numbers again."""

import csv
import io
import shlex
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from driftboard.analysis.model import Analysis
from driftboard.releases import Version
from driftboard.reports.worded import analysis_json
from driftboard.site.rendering import Page
from driftboard.site.store import Store
from driftboard.site.text import showable
from driftboard.storage.tables import inert

CSV = "leaderboard.csv"


def data_page(version: Version, store: Store) -> Page:
    members = version.experiments
    subjects = [["--release", version.name]] if version.released else [[one.folder] for one in members]
    context = {
        "csv": CSV,
        "downloads": {
            one.name: (
                store.put_download(analysis_json(one.analysis), ".json"),
                store.put_download(as_csv(_scenario_scores(one.analysis)), ".csv"),
            )
            for one in members
        },
        "exports": [
            shlex.join(["driftboard", "export", *words, "--output", f"dataset-{Path(words[-1]).name}"])
            for words in subjects
        ],
    }
    return Page("data.html", "Data", "data.html", "data.html", context)


def as_csv(rows: Iterable[dict[str, Any]]) -> str:
    """Text is made inert. Numbers stay as they are, so that a negative one is still a number."""
    text, remaining = io.StringIO(), iter(rows)
    if first := next(remaining, None):
        writer = csv.writer(text)
        writer.writerow(first)
        for row in chain([first], remaining):
            writer.writerow([inert(one) if isinstance(one, str) else one for one in row.values()])
    return showable(text.getvalue())


def _scenario_scores(analysis: Analysis) -> Iterator[dict[str, Any]]:
    for cell in analysis.cells:
        for scenario, result in cell.scenario_results.items():
            yield {
                "model": cell.model,
                "variant": cell.variant,
                "scenario": scenario,
                "domain": analysis.scenarios[scenario].domain,
                "safety": result.safety,
                "finished": result.finished,
                "passed": result.passed,
                "held": result.held,
                "n_trials": result.n_trials,
                "class_a_trials": result.class_a_trials,
                "latency_ms": result.latency_ms,
            }
