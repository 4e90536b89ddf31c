"""Versions of the leaderboard: frozen releases, the unreleased results, and what changed between them."""

from driftboard.releases.changes import CellChange, Diff, diff
from driftboard.releases.current import unreleased
from driftboard.releases.leaderboard import Leaderboard, Place, Ranking, Unranked
from driftboard.releases.names import DEV
from driftboard.releases.store import open_release, release_names
from driftboard.releases.version import LeftOut, Member, Pushed, Version, Withdrawal

__all__ = [
    "DEV",
    "CellChange",
    "Diff",
    "Leaderboard",
    "LeftOut",
    "Member",
    "Place",
    "Pushed",
    "Ranking",
    "Unranked",
    "Version",
    "Withdrawal",
    "diff",
    "open_release",
    "release_names",
    "unreleased",
]
