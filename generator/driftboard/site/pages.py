"""The pages that need little more than their template: experiments, scenarios, method and changes."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from driftboard.analysis.findings import MEASURES
from driftboard.charts.tradeoff import drawable, measure_of, tradeoff_chart
from driftboard.core.thresholds import Thresholds
from driftboard.releases import Member, Version, diff
from driftboard.reports.analysis_details import class_counts
from driftboard.site.answers import answers
from driftboard.site.first_page import setups_of
from driftboard.site.links import VIEWER, Links
from driftboard.site.rendering import Page, long_rows, macros
from driftboard.site.store import Store
from driftboard.site.transcripts import Transcripts


def experiments_page(version: Version) -> Page:
    context = {"analyses": [member.analysis for member in version.experiments], "answers": answers}
    return Page("experiments.html", "Experiments", "experiments.html", "experiments.html", context)


def experiment_page(member: Member, version: Version) -> Page:
    analysis = member.analysis
    measures = [by for by in MEASURES if any(drawable(one, by) for one in analysis.comparisons)]
    charts = {by: tradeoff_chart(analysis, by) for by in measures}
    context = {
        "analysis": analysis,
        "answers": answers(analysis),
        "chart": charts.pop(measure_of(analysis), None),
        "other_charts": charts,
        "class_counts": class_counts,
        "setups": setups_of(analysis.cells),
        "commands": [(why, shlex.join(["driftboard", *words])) for why, words in _commands(member, version)],
    }
    return Page(Links().experiment(member.name), member.name, "experiment.html", "experiments.html", context)


def _commands(member: Member, version: Version) -> Iterator[tuple[str, list[str]]]:
    if version.released:
        words = ["analyze", member.folder, "--release", version.name]
        yield "Print this release's own numbers, whatever was edited since", words
    else:
        yield "Compute these numbers from the stored replies", ["analyze", member.folder]
    if not member.analysis.source:
        yield "Ask the models again, as the experiment's files now stand", ["run", member.folder, "--fresh"]
        yield "Ask further trials until each variant has a verdict", ["decide", member.folder]


def scenarios_page(version: Version, transcripts: Mapping[str, Transcripts], store: Store, room: int) -> Page:
    row, links, sets = macros("rows.html").scenario, Links(), []
    for member in version.experiments:
        infos, titles = member.analysis.scenarios.items(), transcripts[member.name].titles
        rows = (row(id_, titles[id_], info, links.scenario(member.name, id_)) for id_, info in infos)
        sets.append((member.analysis, long_rows(rows, store, room // len(version.experiments))))
    context = {"sets": sets, "experiments": _for_scripts(transcripts)}
    return Page("scenarios.html", "Scenarios", "scenarios.html", "scenarios.html", context, ("search.js",))


def viewer_page(transcripts: Mapping[str, Transcripts]) -> Page:
    context = {"experiments": _for_scripts(transcripts)}
    return Page(VIEWER, "Transcript", "transcript.html", "scenarios.html", context, ("viewer.js",))


def _for_scripts(transcripts: Mapping[str, Transcripts]) -> list[dict[str, str]]:
    return [
        {"name": name, "index": found.index, "collection": found.collection, "page": Links().experiment(name)}
        for name, found in transcripts.items()
    ]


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


def changes_pages(version: Version, versions: Sequence[Version], newest: Version) -> Iterator[Page]:
    """One on the version before. Only the newest release and dev have one on each earlier version too."""
    standing = [other for other in versions if not other.withdrawn]
    names = [other.name for other in standing]
    pairs: dict[tuple[str, str], str] = {}  # the page that compares two versions, within the later one
    for at, later in enumerate(standing):
        if later is newest or not later.released:
            pairs |= {(old, later.name): Links().changes(old) for old in names[:at]}
        pairs |= {(old, later.name): "changes.html" for old in names[:at][-1:]}
    context = {"pairs": pairs, "first": version is versions[0]}
    if version is standing[0]:
        yield Page("changes.html", "Changes", "changes.html", "changes.html", {**context, "diff": None})
    for old in standing:
        if address := pairs.get((old.name, version.name)):
            found = {**context, "diff": diff(old, version), "old": old}
            yield Page(address, f"Changes since {old.name}", "changes.html", "changes.html", found)
