"""`driftboard regression`."""

from pathlib import Path
from typing import Any

import click

from driftboard.cli.output import GATE_FAILED, PATH, REFUSED, format_option, show, tell
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.argument("experiment", type=PATH, required=False)
@click.option("--baseline", type=PATH, metavar="A", help="The experiment or run to gate against.")
@click.option("--current", type=PATH, metavar="B", help="The experiment or run to gate.")
@click.option("--variant", metavar="ID", help="Gate this variant alone.")
@click.option("--grader", metavar="NAME", help="Grade both sides by this one, such as rules.")
@click.option("--strict", is_flag=True, help="Fail on a suspicion too.")
@click.option("--require-evidence", is_flag=True, help="Exit 2 unless every cell is within tolerance.")
@click.option(
    "--allow-changes", is_flag=True, help="List what was removed or reworded, and compare the rest."
)
@format_option
def regression(experiment: Path | None, output_format: str, **options: Any) -> int:
    """The gate: may this ship?

    With EXPERIMENT, each variant is set against its model's baseline. With --baseline and --current, each
    cell is set against its counterpart. Exits 1 if a cell is shown to be worse, 2 if one is
    suspected of it or there is no verdict, and otherwise 0.
    """
    from driftboard.api import regression as api
    from driftboard.reports.document import render
    from driftboard.reports.gate import gate_blocks, why_inconclusive

    result = api.regression(experiment, **options, progress=TerminalProgress())
    show(
        result.model_dump_json(indent=2)
        if output_format == "json"
        else render(gate_blocks(result), output_format)
    )
    if result.status == "inconclusive":
        tell(f"Error: {why_inconclusive(result)}")
        return REFUSED
    return 0 if result.passed else GATE_FAILED
