"""`driftboard diff`."""

from pathlib import Path

from driftboard import releases
from driftboard.core.progress import SILENT, Progress
from driftboard.releases.store import open_standing
from driftboard.reports.notices import notices


def diff(old: str, new: str, *, progress: Progress = SILENT) -> releases.Diff:
    """What changed between two versions of the current folder. `dev` names the unreleased results."""
    workspace = Path()
    versions = {name: open_standing(workspace, name) for name in (old, new) if name != releases.DEV}
    if releases.DEV in (old, new):
        dev = versions[releases.DEV] = releases.unreleased(workspace, progress=progress)
        for left_out in dev.left_out:
            progress.note(str(left_out))
        for member in dev.experiments:
            for notice in notices(member.analysis):
                if notice.kind in ("stale", "ungraded"):
                    progress.note(f"{member.folder}: {notice.text}")
    return releases.diff(versions[old], versions[new])
