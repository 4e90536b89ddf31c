import sys
from pathlib import Path

import click

from driftboard.cli.output import GAPS, PATH, show
from driftboard.cli.progress import TerminalProgress


@click.command()
@click.argument("experiment", type=PATH, required=False)
@click.option("--results", type=PATH, help="Another way to name the experiment.")
@click.option("--pattern-only", is_flag=True, help="Use the keyless grader, and no judge.")
@click.option("--judge-model", metavar="MODEL", help="Ask this judge in place of the experiment's.")
def grade(experiment: Path | None, results: Path | None, pattern_only: bool, judge_model: str | None) -> None:
    """Grade stored replies again.

    No reply is asked again, a judge is paid only for what changed, and earlier graders' grades stay.
    """
    from driftboard.analysis import analyze
    from driftboard.api.finish import closing_summary
    from driftboard.api.grade import grade

    if (path := experiment or results) is None or (experiment and results):
        raise click.UsageError("Name one experiment.")
    done = grade(path, pattern_only=pattern_only, judge_model=judge_model, progress=TerminalProgress())
    show(closing_summary(analyze(done.graded), done.graded.results))
    if done.missing_verdicts:
        sys.exit(GAPS)
