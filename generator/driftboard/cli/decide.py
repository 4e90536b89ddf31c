from pathlib import Path
from typing import Any

import click

from driftboard.cli.analyze import by_option
from driftboard.cli.output import GAPS, PATH, format_option, show, tell
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.argument("experiment", type=PATH, required=False)
@click.option("--variant", metavar="ID", help="Decide this variant alone.")
@by_option
@click.option(
    "--max-requests",
    type=click.IntRange(min=0),
    metavar="N",
    help="Make at most N requests, with retries and the judge's. With no limit: 5,000 further remote ones.",
)
@click.option("--max-cost", type=float, metavar="X", help="Spend at most X, by each `price`.")
@click.option("--fresh", is_flag=True, help="Ask everything again. To go on after a stop, leave it out.")
@click.option("--baseline", type=PATH, metavar="A", help="In place of EXPERIMENT: what to compare with.")
@click.option("--current", type=PATH, metavar="B", help="With --baseline: the experiment to decide on.")
@click.option("--allow-changes", is_flag=True, help="With --baseline: compare what both still have.")
@format_option
def decide(experiment: Path | None, output_format: str, **options: Any) -> int:
    """Run an experiment until each variant has a verdict, and name the one to ship.

    Exits 0 when every verdict is in, whichever way, and 3 when one is left undecided.
    """
    from driftboard.api.decide import decide
    from driftboard.reports.decision import decision_blocks
    from driftboard.reports.document import Paragraph, render
    from driftboard.reports.gate import gate_blocks
    from driftboard.reports.worded import analysis_json

    decided = decide(experiment, **options, progress=TerminalProgress())
    if output_format == "json":
        show(analysis_json(decided, per_scenario=False))
        tell("\n".join(decided.closing_notes))
    else:
        blocks = gate_blocks(decided.gate) if decided.gate else decision_blocks(decided)
        show(render([*blocks, Paragraph(" ".join(decided.closing_notes))], output_format))
    return 0 if decided.settled else GAPS
