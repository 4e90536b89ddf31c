"""`driftboard push`."""

import click

from driftboard.cli.output import show
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.argument("version", required=False)
@click.option("--repo", metavar="OWNER/NAME", required=True, help="The dataset repository on the Hub.")
@click.option("--newest", is_flag=True, help="In place of VERSION: the last release made, if there is any.")
@click.option("--public", is_flag=True, help="Make a new repository public, or accept one that is.")
@click.option("--dry-run", is_flag=True, help="List what would be uploaded. It needs no token or network.")
def push(version: str | None, repo: str, newest: bool, public: bool, dry_run: bool) -> None:
    """Upload a release's dataset to the Hugging Face Hub, and tag it.

    The token comes from HF_TOKEN, `hf auth login` or HF_OIDC_RESOURCE.
    """
    from driftboard.api import push as api
    from driftboard.dataset.summary import push_blocks
    from driftboard.reports.document import render

    done = api.push(
        version, repo=repo, newest=newest, public=public, dry_run=dry_run, progress=TerminalProgress()
    )
    show(
        render(push_blocks(done, public=public), "text")
        if done
        else "There is no release, so nothing was pushed."
    )
