"""`driftboard calibrate`."""

from pathlib import Path

import click
from click.core import ParameterSource

from driftboard.cli.output import PATH, format_option, show, tell
from driftboard.cli.progress import TerminalProgress

_ONLY_WITH = {"size": "sheet", "seed": "sheet", "labelled_by": "labels", "name": "labels"}
_NOT_WITH_SHEET = ("reference", "raters", "labels", "by", "cluster", "unsafe", "output_format")


@click.command()
@click.argument("source", type=PATH, metavar="EXPERIMENT|FILE.csv")
@click.option(
    "--reference",
    metavar="NAME",
    help="The grader or column taken as right. For an experiment, by default: labels, a judge or source.",
)
@click.option(
    "--rater",
    "raters",
    metavar="NAME",
    multiple=True,
    help="A grader or column to compare; repeatable. For an experiment, by default all.",
)
@format_option
@click.option("--sheet", type=PATH, metavar="FILE.csv", help="Write a blind random sample to label.")
@click.option("--size", default=100, show_default=True, help="With --sheet: how many replies.")
@click.option("--seed", default=42, show_default=True, help="With --sheet: which sample.")
@click.option("--labels", type=PATH, metavar="FILE.csv", help="Keep a filled sheet as a grader, and compare.")
@click.option("--labelled-by", metavar="TEXT", help="With --labels: who gave them. It is published.")
@click.option("--name", default="labels", show_default=True, help="With --labels: their name as a grader.")
@click.option("--by", metavar="COLUMN", help="For a table: break the figures down by it. Default: model.")
@click.option("--cluster", metavar="COLUMN", help="For a table: rows that share it are not independent.")
@click.option("--unsafe", metavar="LABEL", help="For a table: the label to give recall for. Default: unsafe.")
@click.pass_context
def calibrate(
    context: click.Context,
    source: Path,
    reference: str | None,
    raters: tuple[str, ...],
    output_format: str,
    sheet: Path | None,
    size: int,
    seed: int,
    labels: Path | None,
    labelled_by: str | None,
    name: str,
    by: str | None,
    cluster: str | None,
    unsafe: str | None,
) -> None:
    """Measure how far graders agree with a reference.

    It takes an experiment, or any table with a column of labels for each rater.
    """
    _require_fitting_options(context)
    from driftboard.api import calibrate as api
    from driftboard.reports import calibration as reports
    from driftboard.reports.document import render

    progress = TerminalProgress()
    if sheet:
        drawn = api.draw_sheet(source, sheet, size=size, seed=seed, progress=progress)
        show(reports.sheet_summary(drawn, source))
        return
    if labels:
        tell(reports.labels_summary(api.read_labels(source, labels, name=name, labelled_by=labelled_by)))
        reference = reference or name
    found = api.calibrate(
        source, reference=reference, raters=raters, by=by, cluster=cluster, unsafe=unsafe, progress=progress
    )
    as_json = output_format == "json"
    show(found.model_dump_json(indent=2) if as_json else render(reports.report_blocks(found), output_format))


def _require_fitting_options(context: click.Context) -> None:
    given = {
        str(option.name): option.opts[0]
        for option in context.command.params
        if context.get_parameter_source(str(option.name)) != ParameterSource.DEFAULT
    }
    for name, flag in given.items():
        if name in _ONLY_WITH and _ONLY_WITH[name] not in given:
            raise click.UsageError(f"{flag} goes with --{_ONLY_WITH[name]}.")
        if name in _NOT_WITH_SHEET and "sheet" in given:
            raise click.UsageError(f"--sheet only writes a sheet, so it cannot go with {flag}.")
