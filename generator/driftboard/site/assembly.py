"""Putting the versions together: their pages, the frame around each, and what they share."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from markupsafe import escape

from driftboard.core.progress import Advance, Progress
from driftboard.releases import Member, Version
from driftboard.site import pages
from driftboard.site.calibration_page import calibration_page
from driftboard.site.handwritten import Handwritten
from driftboard.site.leaderboard_page import CSV, leaderboard_csv, leaderboard_page
from driftboard.site.links import VIEWER, Links
from driftboard.site.model_page import model_page
from driftboard.site.project import Project
from driftboard.site.rendering import HANDWRITTEN, Page, render
from driftboard.site.store import Store
from driftboard.site.text import showable
from driftboard.site.transcripts import Transcripts, write_transcripts

_TABS = {
    "index.html": "Leaderboard",
    "experiments.html": "Experiments",
    "calibration.html": "Calibration",
    "changes.html": "Changes",
    "scenarios.html": "Scenarios",
    "method.html": "Method",
    "data.html": "Data",
}
# The bytes of long tables that a page, and all model pages of a version, hold themselves.
_PAGE_ROOM = 400_000
_VERSION_ROOM = 4_000_000


def newest(versions: Sequence[Version]) -> Version:
    """The last release that stands; failing that, the unreleased results."""
    standing = [version for version in versions if not version.withdrawn]
    return ([version for version in standing if version.released] or standing)[-1]


def write_project(folder: Path, workspace: Path, versions: Sequence[Version], progress: Progress) -> Project:
    """`versions` are oldest first, and at least one of them is not withdrawn."""
    site = _Site(Project(folder, workspace), Handwritten(workspace), versions)
    cells = sum(len(member.analysis.cells) for version in versions for member in version.experiments)
    with progress.task("Writing pages and transcripts", cells, "cells") as advance:
        for version in versions:
            site.write_version(version, advance)
    site.write_root()
    return site.project


class _Site:
    def __init__(self, project: Project, handwritten: Handwritten, versions: Sequence[Version]) -> None:
        self.project, self._handwritten, self._versions = project, handwritten, versions
        self._standing = [version for version in versions if not version.withdrawn]
        self._newest = newest(versions)
        self._store = Store(project.docs)
        self._written: dict[str, tuple[object, Transcripts]] = {}
        self._tabs = _TABS | handwritten.tabs(project.nav, {*_TABS, VIEWER})
        self._addresses = {version.name: self._addresses_in(version) for version in versions}

    def write_version(self, version: Version, advance: Advance) -> None:
        if version.withdrawn:
            notice = Page("index.html", "Withdrawn", "withdrawn.html", "")
            self._write(f"{version.name}/index.html", notice, version, Links())
            return
        generated = set()
        for page in self._pages(version, advance):
            generated.add(page.address)
            self._write(f"{version.name}/{page.address}", page, version, Links.of(page.address))
        for address, written in self._handwritten.pages.items():
            if address not in generated:
                page = Page(address, written.title, "handwritten.html", address)
                self._write(f"{version.name}/{address}", page, version, Links.of(address))
        self._handwritten.copy_linked(self.project, version.name)
        if version.experiments:
            self.project.write(f"{version.name}/{CSV}", leaderboard_csv(version))

    def write_root(self) -> None:
        import vl_convert

        links = Links(f"{self._newest.name}/")
        self._write("index.html", Page("index.html", "Results", "root.html", ""), self._newest, links)
        listed = [
            {
                "version": version.name,
                "title": version.name,
                "aliases": ["latest"] if version is self._newest else [],
                "created": version.created,
                "withdrawn": bool(version.withdrawn),
            }
            for version in reversed(self._versions)
        ]
        self.project.write("versions.json", json.dumps(listed, indent=1) + "\n")
        # The bundle declares short global names, so it gets a scope of its own.
        bundle = vl_convert.javascript_bundle()  # type: ignore[call-arg]
        self.project.write("assets/vega/vega.js", f"/*! See LICENSES.txt */(()=>{{{bundle}\n}})();\n")
        self._handwritten.copy_shared(self.project)

    def _pages(self, version: Version, advance: Advance) -> Iterator[Page]:
        store, transcripts = self._store, {}
        n_models = sum(len(_models(member)) for member in version.experiments)
        for member in version.experiments:
            found = transcripts[member.name] = self._transcripts(member, advance)
            yield pages.experiment_page(member)
            for model in _models(member):
                room = min(_PAGE_ROOM, _VERSION_ROOM // n_models)
                yield model_page(member.analysis, model, found, self._standing, store, room)
        yield leaderboard_page(version)
        yield pages.experiments_page(version)
        yield pages.viewer_page(transcripts)
        yield pages.scenarios_page(version, store, _PAGE_ROOM)
        yield calibration_page(version)
        yield from pages.changes_pages(version, self._standing)
        yield pages.method_page(version)
        yield pages.data_page(version, store)

    def _transcripts(self, member: Member, advance: Advance) -> Transcripts:
        """Results that the version before had too are not read again, though their hashes are checked."""
        graded = member.graded()
        basis = (member.analysis, graded.results.spec)
        if (kept := self._written.get(member.name)) and kept[0] == basis:
            advance(len(member.analysis.cells))
            return kept[1]
        self._written[member.name] = (basis, write_transcripts(self._store, member.analysis, graded, advance))
        return self._written[member.name][1]

    def _addresses_in(self, version: Version) -> set[str]:
        """The pages that have a counterpart in other versions, to which the version menu then leads."""
        if version.withdrawn:
            return set()
        found = {*_TABS, VIEWER, *self._handwritten.pages}
        for member in version.experiments:
            found |= {
                Links().experiment(member.name),
                *(Links().model(member.name, m) for m in _models(member)),
            }
        return found

    def _write(self, path: str, page: Page, version: Version, links: Links) -> None:
        def counterpart(other: Version) -> str:
            known = self._addresses[other.name]
            address = next((one for one in (page.address, page.tab) if one in known), "index.html")
            return links.to_version(other.name).page(address)

        shared: dict[str, Any] = {"version": version, "newest": self._newest, "links": links}
        html = render(page.template, **shared, **page.context)
        lead, place, body = html.partition(HANDWRITTEN)
        home = links.to_version(self._newest.name) if version.withdrawn else links
        frame = {**shared, "counterpart": counterpart}
        scripts = {"charts.js": 'class="chart"' in html, "viewer.js": page.address == VIEWER}
        written = self._handwritten.pages.get(page.address) if place else None
        meta = {
            "title": str(escape(showable(f"{page.title} · {version.name}"))),
            "home": home.page("index.html"),
            "navigation": render(
                "navigation.html", **frame, versions=self._versions, tabs=self._tabs, tab=page.tab, home=home
            ),
            "notice": render("notice.html", **frame),
            "lead": str(lead),
            "body": str(body),
            "handwritten": bool(written),
            "scripts": [links.shared(f"assets/driftboard/{name}") for name, used in scripts.items() if used],
            "leads_to": links.page("index.html") if path == "index.html" else "",
        }
        own_meta, markdown = (written.meta, written.markdown) if written else ({}, "")
        self.project.write_page(
            path, {"template": "driftboard.html", **own_meta, "driftboard": meta}, markdown
        )


def _models(member: Member) -> list[str]:
    return list(dict.fromkeys(cell.model for cell in member.analysis.cells))
