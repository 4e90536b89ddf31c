"""`driftboard release`."""

from os import PathLike
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.releases import Version, store
from driftboard.releases.freezing import freeze


def release(
    version: str,
    *experiments: str | PathLike[str],
    withdraw: bool = False,
    reason: str = "",
    progress: Progress = SILENT,
) -> Version:
    """Freeze the published experiments of the current folder as a version, or withdraw a version."""
    workspace = Path()
    if not withdraw:
        if reason:
            raise Refusal("--reason explains a withdrawal. Add --withdraw, or leave it out.")
        return freeze(workspace, version, [Path(one) for one in experiments], progress)
    if experiments:
        raise Refusal("--withdraw withdraws a whole release. Name no experiment.")
    store.withdraw(workspace, version, reason)
    for pushed in store.pushes(workspace, version):
        progress.note(f"Its dataset stays on the Hub until you remove it there: {pushed.url}")
    return store.open_release(workspace, version)
