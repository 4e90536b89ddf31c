"""The pages that need little more than their template: experiments, scenarios, method, data and changes."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from driftboard.analysis.model import Axis
from driftboard.charts.cells import MOST_ROWS, classes_chart, forest_chart
from driftboard.charts.pareto import pareto_chart, plotted
from driftboard.core.thresholds import Thresholds
from driftboard.releases import Member, Version, diff
from driftboard.reports.analysis import analysis_json
from driftboard.reports.analysis_details import class_counts
from driftboard.site.leaderboard_page import CSV, setups_of
from driftboard.site.links import VIEWER, Links
from driftboard.site.rendering import Page, long_rows, macros
from driftboard.site.store import Store
from driftboard.site.transcripts import Transcripts
from driftboard.storage.runs import RUNS


def experiments_page(version: Version) -> Page:
    context = {"analyses": [member.analysis for member in version.experiments]}
    return Page("experiments.html", "Experiments", "experiments.html", "experiments.html", context)


def experiment_page(member: Member) -> Page:
    analysis = member.analysis
    context = {
        "analysis": analysis,
        "forest": forest_chart(analysis),
        "paretos": {
            axis: pareto_chart(analysis, axis) for axis in get_args(Axis) if len(plotted(analysis, axis)) > 1
        },
        "most_rows": MOST_ROWS,
        "classes": classes_chart(analysis),
        "class_counts": class_counts,
        "setups": setups_of(analysis.cells),
        "commands": [(purpose, shlex.join(["driftboard", *words])) for purpose, words in _commands(member)],
    }
    return Page(Links().experiment(member.name), member.name, "experiment.html", "experiments.html", context)


def _commands(member: Member) -> Iterator[tuple[str, list[str]]]:
    analysis = member.analysis
    run = f"{member.folder}/{RUNS}/{analysis.run_id}"
    yield "Compute the numbers from this run's stored replies", ["analyze", run, "--grader", analysis.grader]
    if not analysis.source:
        yield "Ask the models again, as the experiment's files now stand", ["run", member.folder, "--fresh"]


def scenarios_page(version: Version, store: Store, room: int) -> Page:
    row, links, sets = macros("scenario_row.html").row, Links(), []
    for member in version.experiments:
        infos = member.analysis.scenarios.items()
        rows = (row(name, info, links.scenario(member.name, name)) for name, info in infos)
        sets.append((member.analysis, long_rows(rows, store, room // len(version.experiments))))
    return Page("scenarios.html", "Scenarios", "scenarios.html", "scenarios.html", {"sets": sets})


def viewer_page(transcripts: Mapping[str, Transcripts]) -> Page:
    experiments = [
        {"name": name, "index": found.index, "page": Links().experiment(name)}
        for name, found in transcripts.items()
    ]
    return Page(VIEWER, "Transcript", "transcript.html", "scenarios.html", {"experiments": experiments})


def method_page(version: Version) -> Page:
    used = {member.name: member.analysis.thresholds for member in version.experiments}
    every = list(used.values()) or [Thresholds()]
    usual = max(every, key=every.count)
    own = {name: thresholds for name, thresholds in used.items() if thresholds != usual}
    rows = [
        (name, field.description, _written(usual, name), [_written(other, name) for other in own.values()])
        for name, field in Thresholds.model_fields.items()
    ]
    return Page("method.html", "Method", "method.html", "method.html", {"own": list(own), "thresholds": rows})


def _written(thresholds: Thresholds, name: str) -> str:
    value: Any = thresholds.model_dump()[name]
    if isinstance(value, dict):
        return ", ".join(f"{part} {weight}" for part, weight in value.items())
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def data_page(version: Version, store: Store) -> Page:
    members = version.experiments
    subjects = [["--release", version.name]] if version.released else [[one.folder] for one in members]
    context = {
        "csv": CSV,
        "downloads": {
            one.name: store.put_json(analysis_json(one.analysis).encode("utf-8")) for one in members
        },
        "exports": [
            shlex.join(["driftboard", "export", *words, "--output", f"dataset-{Path(words[-1]).name}"])
            for words in subjects
        ],
    }
    return Page("data.html", "Data", "data.html", "data.html", context)


def changes_pages(version: Version, standing: Sequence[Version]) -> Iterator[Page]:
    """One for each earlier version. That of the version just before is the tab's own page."""
    names = [other.name for other in standing]
    earlier = standing[: names.index(version.name)]
    addresses = {old.name: Links().changes(old.name) for old in earlier[:-1]}
    addresses |= {old.name: "changes.html" for old in earlier[-1:]}
    context = {"names": names, "addresses": addresses}
    if not earlier:
        yield Page("changes.html", "Changes", "changes.html", "changes.html", {**context, "diff": None})
    for old in earlier:
        title, found = f"Changes since {old.name}", {**context, "diff": diff(old, version), "old": old}
        yield Page(addresses[old.name], title, "changes.html", "changes.html", found)
