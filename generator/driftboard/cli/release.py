"""`driftboard release`."""

from pathlib import Path

import click

from driftboard.cli.output import PATH, show
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.argument("version")
@click.argument("experiments", metavar="[EXPERIMENT]...", type=PATH, nargs=-1)
@click.option("--withdraw", is_flag=True, help="Put a notice in the release's place. Its name stays taken.")
@click.option("--reason", default="", metavar="TEXT", help="Why it is withdrawn, for the notice.")
def release(version: str, experiments: tuple[Path, ...], withdraw: bool, reason: str) -> None:
    """Freeze the published experiments as a version of the leaderboard.

    Without EXPERIMENT, it takes every one in experiments/ that says `publish: true` and has run.
    """
    from driftboard.api import release as api
    from driftboard.reports.diff import release_blocks
    from driftboard.reports.document import render

    made = api.release(version, *experiments, withdraw=withdraw, reason=reason, progress=TerminalProgress())
    show(render(release_blocks(made), "text"))
