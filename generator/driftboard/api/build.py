"""`driftboard build`."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.notebook import Summarized
from driftboard.core.progress import SILENT, Progress
from driftboard.releases import Version, open_release, release_names, unreleased
from driftboard.releases.store import RELEASES
from driftboard.site.assembly import newest, write_site
from driftboard.site.handwritten import SITE_SRC, Handwritten
from driftboard.site.project import Project
from driftboard.storage.experiments import EXPERIMENTS
from driftboard.storage.outputs import Output, size_of

RECEIPT = ".driftboard-site.json"
PAGES_LIMIT_BYTES = 1_000_000_000


@dataclass(frozen=True, repr=False)
class Built(Summarized):
    output: Path
    versions: tuple[str, ...]  # oldest first
    newest: str  # where the root page leads
    size: int  # in bytes


def build(
    output: str | PathLike[str] = "site",
    *,
    workspace: str | PathLike[str] = ".",
    sources: bool = False,
    unpublished: bool = False,
    also: Sequence[str | PathLike[str]] = (),
    progress: Progress = SILENT,
) -> Built:
    """Write the site. With `sources`, write the MkDocs project instead, for another tool to build.

    `unpublished` is for previews: it lets in `draft_docs`, and experiments that do not say `publish: true`.
    `also` names results from outside experiments/.
    """
    output, workspace = Path(output), Path(workspace)
    for folder in (EXPERIMENTS, RELEASES, SITE_SRC):
        if output.resolve().is_relative_to((workspace / folder).resolve()):
            raise Refusal(f"{output}: the site is built from {folder}/, so it cannot go there. Try `site`.")
    site = Output(output, "build", RECEIPT)
    with site.replacing() as draft:
        scratch = draft.parent  # it goes with the draft, even after a build that was killed
        versions = _versions(workspace, unpublished, [Path(one) for one in also], progress)
        project = Project(draft if sources else scratch / "project", workspace, drafts=unpublished)
        handwritten = Handwritten(workspace, project.excluded)
        write_site(project, handwritten, versions, scratch / "search", progress)
        if not sources:
            project.build(draft, [one.name for one in versions if not one.withdrawn], list(handwritten.pages))
        size = size_of(draft)
    if size > PAGES_LIMIT_BYTES:
        progress.note(
            f"At {size / 1e6:,.0f} MB the site is too large for GitHub Pages, which allows "
            f"{PAGES_LIMIT_BYTES / 1e6:,.0f} MB. Use another static host, publish fewer experiments, or "
            "withdraw old releases."
        )
    return Built(output, tuple(version.name for version in versions), newest(versions).name, size)


def _versions(workspace: Path, unpublished: bool, also: list[Path], progress: Progress) -> list[Version]:
    releases = [open_release(workspace, name) for name in release_names(workspace)]
    dev = unreleased(workspace, unpublished=unpublished, also=also, progress=progress)
    for left_out in dev.left_out:
        progress.note(str(left_out))
    for member in dev.experiments:
        if member.analysis.stale:
            progress.note(f"{member.folder} is stale or unfinished, and its pages under dev/ say so.")
    if not dev.experiments and any(not release.withdrawn for release in releases):
        return releases
    if not dev.experiments:
        progress.note("There are no results to show. Run an experiment that says `publish: true`.")
    return [*releases, dev]
