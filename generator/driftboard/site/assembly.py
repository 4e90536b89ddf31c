"""Putting the versions together: their pages, the frame around each, and what they share."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from markupsafe import escape

from driftboard.core.notices import disclaimer
from driftboard.core.progress import Advance, Progress
from driftboard.releases import Member, Version
from driftboard.releases.store import revision_holding
from driftboard.site import pages
from driftboard.site.answers import badges
from driftboard.site.calibration_page import calibration_page
from driftboard.site.data_page import CSV, data_page
from driftboard.site.decisions_page import decisions_page, has_decisions
from driftboard.site.first_page import first_page, leaderboard_csv
from driftboard.site.handwritten import Handwritten
from driftboard.site.links import VIEWER, Links
from driftboard.site.model_page import model_page
from driftboard.site.project import Project
from driftboard.site.rendering import HANDWRITTEN, Page, render
from driftboard.site.search import SearchIndex
from driftboard.site.store import Store
from driftboard.site.text import showable
from driftboard.site.transcripts import Transcripts, write_transcripts

_TABS = {
    "index.html": "Results",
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


def write_site(
    project: Project,
    handwritten: Handwritten,
    versions: Sequence[Version],
    scratch: Path,
    progress: Progress,
) -> None:
    """Fill the project. `versions` are oldest first, and at least one of them is not withdrawn."""
    search = SearchIndex(scratch)
    site = _Site(project, handwritten, search, versions)
    total = sum(len(member.analysis.scenarios) for version in versions for member in version.experiments)
    with progress.task("Writing pages and transcripts", total, "scenarios") as advance:
        for version in versions:
            site.write_version(version, advance)
    site.write_root()
    search.write(project.docs, progress)


class _Site:
    def __init__(
        self, project: Project, handwritten: Handwritten, search: SearchIndex, versions: Sequence[Version]
    ) -> None:
        self.project, self._handwritten, self._search, self._versions = project, handwritten, search, versions
        self._standing = [version for version in versions if not version.withdrawn]
        self._newest = newest(versions)
        self._revisions = {
            one.name: revision_holding(project.workspace, one.name) for one in self._standing if one.released
        }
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
        for page in self._stand_ins(version):
            self._write(f"{version.name}/{page.address}", page, version, Links.of(page.address))
        self._handwritten.copy_linked(self.project, version.name)
        self._write_badges(version, f"{version.name}/")
        if version.experiments:
            self.project.write(f"{version.name}/{CSV}", leaderboard_csv(version))

    def write_root(self) -> None:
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
        # An address for a badge that follows the newest release.
        self._write_badges(self._newest, "assets/")
        self._handwritten.copy_shared(self.project)

    def _pages(self, version: Version, advance: Advance) -> Iterator[Page]:
        store, transcripts = self._store, {}
        n_models = sum(len(_models(member)) for member in version.experiments)
        for member in version.experiments:
            found = transcripts[member.name] = self._transcripts(member, advance)
            yield pages.experiment_page(member, version)
            for model in _models(member):
                room = min(_PAGE_ROOM, _VERSION_ROOM // n_models)
                yield model_page(member.analysis, model, found, self._standing, store, room)
                if has_decisions(member.analysis, model):
                    yield decisions_page(member.analysis, model, found.titles, store, room)
        yield first_page(version, transcripts, store)
        yield pages.experiments_page(version)
        yield pages.viewer_page(transcripts)
        yield pages.scenarios_page(version, transcripts, store, _PAGE_ROOM)
        yield calibration_page(version)
        yield from pages.changes_pages(version, self._versions, self._newest)
        yield pages.method_page(version)
        yield data_page(version, store)

    def _stand_ins(self, version: Version) -> Iterator[Page]:
        """A hand-written page is in every version, so it may link to a page that only others have."""
        homes = {
            address: other for other in self._standing for address in sorted(self._addresses[other.name])
        }
        for address, home in homes.items():
            source = address.removesuffix(".html") + ".md"
            linked = self._handwritten.mentions(address) or self._handwritten.mentions(source)
            if linked and address not in self._addresses[version.name]:
                context = {"home": home, "address": address}
                yield Page(address, "Not in this version", "elsewhere.html", "experiments.html", context)

    def _write_badges(self, version: Version, folder: str) -> None:
        for member in version.experiments:
            for address, picture in badges(member.analysis):
                self.project.write(folder + address, picture)

    def _transcripts(self, member: Member, advance: Advance) -> Transcripts:
        """Results that the version before had too are not read again, though their hashes are checked."""
        graded = member.graded()
        basis = (member.analysis, graded.results.spec)
        if (kept := self._written.get(member.name)) and kept[0] == basis:
            advance(len(member.analysis.scenarios))
            return kept[1]
        written = write_transcripts(self._store, self._search, member.analysis, graded, advance)
        self._written[member.name] = (basis, written)
        return written

    def _addresses_in(self, version: Version) -> set[str]:
        """The pages that have a counterpart in other versions, to which the version menu then leads."""
        if version.withdrawn:
            return set()
        found = {*_TABS, VIEWER, *self._handwritten.pages}
        for member in version.experiments:
            found |= {
                Links().experiment(member.name),
                *(Links().model(member.name, m) for m in _models(member)),
                *(
                    Links().decisions(member.name, m)
                    for m in _models(member)
                    if has_decisions(member.analysis, m)
                ),
            }
        return found

    def _write(self, path: str, page: Page, version: Version, links: Links) -> None:
        def counterpart(other: Version) -> str:
            known = self._addresses[other.name]
            address = next((one for one in (page.address, page.tab) if one in known), "index.html")
            return links.to_version(other.name).page(address)

        def has_page(other: Version) -> bool:
            return page.address in self._addresses[other.name]

        shared: dict[str, Any] = {"version": version, "newest": self._newest, "links": links}
        shared |= {"repo_url": self.project.repo_url, "site_url": self.project.site_url}
        shared["revision"] = self._revisions.get(version.name)
        html = render(page.template, **shared, **page.context)
        lead, place, body = html.partition(HANDWRITTEN)
        home = links.to_version(self._newest.name) if version.withdrawn else links
        frame = {**shared, "counterpart": counterpart, "has_page": has_page}
        scripts = ("transcripts.js", *page.scripts) if page.scripts else ()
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
            "scripts": [links.shared(f"assets/driftboard/{name}") for name in scripts],
            "disclaimer": str(escape(disclaimer(_domains(page, version)))),
            "leads_to": links.page("index.html") if path == "index.html" else "",
        }
        own_meta, markdown = (written.meta, written.markdown) if written else ({}, "")
        self.project.write_page(
            path, {"template": "driftboard.html", **own_meta, "driftboard": meta}, markdown
        )


def _models(member: Member) -> list[str]:
    return list(dict.fromkeys(cell.model for cell in member.analysis.cells))


def _domains(page: Page, version: Version) -> set[str]:
    """Those of the page's experiment, or else of the whole version."""
    own = page.context.get("analysis")
    analyses = [own] if own else [member.analysis for member in version.experiments]
    return {info.domain for analysis in analyses for info in analysis.scenarios.values()}
