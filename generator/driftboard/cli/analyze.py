"""`driftboard analyze`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from driftboard.cli.output import PATH, format_option, show
from driftboard.cli.progress import TerminalProgress

if TYPE_CHECKING:
    from driftboard.analysis.findings import Measure

by_option = click.option(
    "--by",
    type=click.Choice(["latency", "throughput", "memory", "cost"], case_sensitive=False),
    default="latency",
    show_default=True,
    help="What the variant to ship should save most of.",
)


@click.command()
@click.argument("experiment", type=PATH, required=False)
@click.option("--results", type=PATH, help="In place of EXPERIMENT: a folder, or its results.jsonl.")
@click.option(
    "--grader", metavar="NAME", help="rules, source or judge:MODEL. By default the experiment's own."
)
@click.option(
    "--compare", "other", type=PATH, metavar="OTHER", help="Show EXPERIMENT minus another, or a run."
)
@click.option("--release", metavar="VERSION", help="Show the numbers that this release holds.")
@by_option
@format_option
@click.option("--per-scenario", is_flag=True, help="Put every scenario's results in the JSON.")
@click.option("--write/--no-write", default=True, help="Whether to write report.md and its chart.")
def analyze(
    experiment: Path | None,
    results: Path | None,
    grader: str | None,
    other: Path | None,
    release: str | None,
    by: "Measure",
    output_format: str,
    per_scenario: bool,
    write: bool,
) -> None:
    """Give each variant's verdict, and name the one to ship.

    EXPERIMENT is an experiment's folder or one of its runs.
    """
    if (path := experiment or results) is None or (experiment and results):
        raise click.UsageError("Name one experiment, as EXPERIMENT or with --results.")
    if other and release:
        raise click.UsageError("Give --compare or --release. To compare releases, use `driftboard diff`.")
    from driftboard.api import analyze as api
    from driftboard.reports.analysis import contrast_blocks, report_blocks
    from driftboard.reports.document import render
    from driftboard.reports.worded import analysis_json

    progress, as_json = TerminalProgress(), output_format == "json"
    if other:
        pair = api.compare(path, other, grader=grader, progress=progress)
        show(
            analysis_json(pair, per_scenario=per_scenario)
            if as_json
            else render(contrast_blocks(pair), output_format)
        )
    else:
        one = api.analyze(path, grader=grader, by=by, release=release, write=write, progress=progress)
        show(
            analysis_json(one, per_scenario=per_scenario)
            if as_json
            else render(report_blocks(one), output_format)
        )
