"""`driftboard push`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.dataset.connection import connected, require_token
from driftboard.dataset.folder import write_dataset
from driftboard.dataset.hub import require_repo_name, upload
from driftboard.dataset.summary import Push
from driftboard.releases import Pushed, store
from driftboard.releases.current import notes_on_publishing
from driftboard.storage.files import shown
from driftboard.storage.outputs import files_in


def push(
    version: str | None = None,
    *,
    repo: str,
    newest: bool = False,
    public: bool = False,
    dry_run: bool = False,
    progress: Progress = SILENT,
) -> Push | None:
    """Upload a release's dataset and tag it. None if `newest` finds no release."""
    workspace = Path()
    if newest == (version is not None):
        raise Refusal("Name one release to push: a VERSION, or --newest.")
    require_repo_name(repo)
    if version is None:
        if not (names := store.release_names(workspace, withdrawn=False)):
            return None
        version = names[-1]
    release = store.open_standing(workspace, version)
    if not dry_run:
        with connected(repo, progress):
            require_token()
    for note in notes_on_publishing(workspace, release):
        progress.note(note)
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, done = write_dataset(release, Path(scratch, "dataset"), progress).folder, None
        files = {name: (folder / name).stat().st_size for name in files_in(folder)}
        if not dry_run:
            with connected(repo, progress), progress.task(f"Pushing {version} to {repo}"):
                done = upload(folder, repo, public=public, progress=progress)
    if done and store.record_push(workspace, version, Pushed(repo=repo, tag=version, public=done.public)):
        record = shown(store.pushes_file(workspace, version))
        progress.note(f"Wrote {record}, from which the site's Data page links to the Hub.")
    return Push(version, repo, tuple(member.name for member in release.experiments), files, done)
