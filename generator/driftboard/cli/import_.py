from pathlib import Path
from typing import Literal

import click

from driftboard.cli.output import PATH, show, tell
from driftboard.core.errors import count_of


@click.command("import")
@click.argument("tool", type=click.Choice(["lostbench", "safeshift"], case_sensitive=False))
@click.option("--source", type=PATH, required=True, help="The tool's scenarios, or one set of its results.")
@click.option("--output", type=PATH, required=True, help="The folder for the scenarios, or the experiment.")
def import_(tool: Literal["lostbench", "safeshift"], source: Path, output: Path) -> None:
    """Import another tool's scenarios or results."""
    from driftboard.api.import_ import import_

    done = import_(tool, source, output)
    for note in done.notes:
        tell(note)
    scenarios = count_of(done.scenarios, "scenario")
    if done.cells:
        replies, cells = count_of(done.replies, "reply", "replies"), count_of(done.cells, "cell")
        show(f"Imported {replies} of {cells} on {scenarios}. Next: driftboard analyze {output}")
    else:
        show(f"Imported {scenarios} into {output}.")
