from pathlib import Path

import click

from driftboard.cli.output import PATH, show
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.argument("experiment", type=PATH)
@click.argument("copies", metavar="COPY...", type=PATH, nargs=-1, required=True)
@click.option(
    "--partial", is_flag=True, help="Take unfinished shards too, so that `run` can go on from them."
)
def merge(experiment: Path, copies: tuple[Path, ...], partial: bool) -> None:
    """Make one run of an experiment's shards, each from its own copy of the folder."""
    from driftboard.api.merge import merge

    show(merge(experiment, *copies, partial=partial, progress=TerminalProgress()).summary)
