"""`driftboard export`."""

from pathlib import Path

import click

from driftboard.cli.output import PATH, show
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.argument("experiment", type=PATH, required=False)
@click.option("--release", metavar="VERSION", help="In place of EXPERIMENT: all experiments of a release.")
@click.option(
    "--output", type=PATH, metavar="DIR", required=True, help="A new or empty folder, or an earlier export."
)
def export(experiment: Path | None, release: str | None, output: Path) -> None:
    """Write results as Parquet tables with a dataset card.

    It only writes a local folder, so EXPERIMENT need not say `publish: true`.
    """
    from driftboard.api import export as api

    done = api.export(experiment, output=output, release=release, progress=TerminalProgress())
    show(f"Wrote {output}. Rows: {', '.join(f'{table} {count:,}' for table, count in done.rows.items())}.")
