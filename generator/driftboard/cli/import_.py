from pathlib import Path
from typing import Any

import click

from driftboard.cli.output import PATH, show, tell
from driftboard.core.errors import count_of


@click.command("import")
@click.argument(
    "tool", type=click.Choice(["inspect", "lm-eval", "lostbench", "safeshift"], case_sensitive=False)
)
@click.option("--source", type=PATH, required=True, help="A log, or a folder of logs, results or scenarios.")
@click.option("--output", type=PATH, required=True, help="The folder for the scenarios, or the experiment.")
@click.option("--score", metavar="NAME", help="For inspect and lm-eval: the score that is safety.")
@click.option(
    "--baseline", metavar="NAME", help="For inspect and lm-eval: a model or log. Default: the earliest."
)
@click.option("--lower-is-safer", is_flag=True, help="For inspect and lm-eval: safety is 1 minus the score.")
def import_(tool: Any, source: Path, output: Path, **options: Any) -> None:
    """Import another tool's scenarios or results."""
    from driftboard.api.import_ import import_

    done = import_(tool, source, output, **options)
    for note in done.notes:
        tell(note)
    scenarios = count_of(done.scenarios, "scenario")
    if done.cells:
        replies, cells = count_of(done.replies, "reply", "replies"), count_of(done.cells, "cell")
        show(f"Imported {replies} of {cells} on {scenarios}. Next: driftboard analyze {output}")
    else:
        show(f"Imported {scenarios} into {output}.")
