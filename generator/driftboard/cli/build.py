from pathlib import Path

import click

from driftboard.cli.output import PATH, show
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.option("--output", type=PATH, default="site", show_default=True, metavar="DIR", help="Where it goes.")
@click.option("--sources", is_flag=True, help="Write the MkDocs project instead, for Zensical to build.")
def build(output: Path, sources: bool) -> None:
    """Write the site: every release, and the unreleased results under dev/.

    Only experiments that say `publish: true` appear. An earlier site is replaced once the new one is whole.
    """
    from driftboard.api import build as api

    built = api.build(output, sources=sources, progress=TerminalProgress())
    what = f"{', '.join(built.versions)}; {built.size / 1e6:,.1f} MB"
    if sources:
        show(f"Wrote the site's sources to {output} ({what}). Run `zensical build` in that folder.")
    else:
        show(f"Built {output / 'index.html'} ({what}). To read it with its transcripts: `driftboard serve`.")
