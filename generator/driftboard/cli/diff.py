"""`driftboard diff`."""

import click

from driftboard.cli.output import format_option, show
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.argument("old")
@click.argument("new")
@format_option
def diff(old: str, new: str, output_format: str) -> None:
    """Show what changed between two versions, and why.

    OLD and NEW are releases, or `dev` for the unreleased results.
    """
    from driftboard.api import diff as api
    from driftboard.reports.diff import diff_blocks
    from driftboard.reports.document import render

    found = api.diff(old, new, progress=TerminalProgress())
    show(
        found.model_dump_json(indent=2)
        if output_format == "json"
        else render(diff_blocks(found), output_format)
    )
