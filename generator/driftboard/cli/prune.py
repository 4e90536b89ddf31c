from pathlib import Path

import click

from driftboard.cli.output import PATH, show


@click.command()
@click.argument("experiment", type=PATH)
@click.option("--yes", is_flag=True, help="Remove it. Without this, only say what would go.")
def prune(experiment: Path, yes: bool) -> None:
    """Remove the stored replies that neither the current results nor a release needs."""
    from driftboard.api.prune import prune

    show(prune(experiment, yes=yes).summary)
