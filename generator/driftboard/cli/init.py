"""`driftboard init`."""

import sys
from pathlib import Path

import click

from driftboard.cli.output import PATH, show
from driftboard.cli.progress import TerminalProgress


def _ask(question: str) -> str:
    return str(click.prompt(question, default="", show_default=False, err=True))


@click.command()
@click.argument("directory", metavar="[DIR]", type=PATH, default=".")
@click.option(
    "--from", "table", metavar="TABLE", help="Start from your prompts: a sheet, a chat log or an address."
)
@click.option("--workflows", is_flag=True, help="Rewrite the GitHub workflows, and nothing else.")
@click.option(
    "--install-from",
    metavar="URL",
    help="Where the workflows get driftboard: a git or archive URL, or a wheel in the repository.",
)
def init(directory: Path, table: str | None, workflows: bool, install_from: str | None) -> None:
    """Make a workspace: a first experiment, the site's settings and the GitHub workflows.

    Files that are already there are kept.
    """
    from driftboard.api import init as api

    ask = _ask if all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)) else None
    made = api.init(
        directory,
        from_table=table,
        workflows=workflows,
        install_from=install_from,
        ask=ask,
        progress=TerminalProgress(),
    )
    show(made.summary)
