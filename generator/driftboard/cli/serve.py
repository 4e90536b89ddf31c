import time
from contextlib import suppress
from pathlib import Path

import click

from driftboard.cli.output import PATH, show, tell
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.argument("results", nargs=-1, type=PATH)
@click.option(
    "--port", type=click.IntRange(0, 65535), help="By default 8765, or any free one if it is taken."
)
def serve(results: tuple[Path, ...], port: int | None) -> None:
    """Preview the site on this machine, unpublished experiments included.

    RESULTS are further experiments, from outside experiments/. It leaves site/ as it is.
    """
    from driftboard.api import serve as api

    with api.serve(port, also=results, progress=TerminalProgress()) as address, suppress(KeyboardInterrupt):
        show(address)
        tell("Open that address. Ctrl-C stops the preview; start it again to see later results.")
        while True:
            time.sleep(3600)
