"""`driftboard analyze`."""

from os import PathLike
from pathlib import Path

from driftboard import analysis as analyses
from driftboard.analysis.contrast import Contrast, contrast
from driftboard.analysis.model import Analysis
from driftboard.api.locate import is_safeshift_output, open_any, results_folder
from driftboard.charts import pareto_svg
from driftboard.core.progress import SILENT, Progress
from driftboard.grading.graded import graded
from driftboard.reports.analysis import report_blocks
from driftboard.reports.document import render
from driftboard.storage.files import shown, write_atomically

REPORT = "report.md"
PLOT = "pareto.svg"


def analyze(
    experiment: str | PathLike[str],
    *,
    grader: str | None = None,
    write: bool = True,
    progress: Progress = SILENT,
) -> Analysis:
    """Analyze an experiment or one of its runs. With `write`, leave the report and the plot in its folder."""
    with open_any(experiment, progress) as results:
        analysis = analyses.analyze(graded(results, grader))
        if write and is_safeshift_output(results_folder(experiment)):
            progress.note("This is SafeShift's own folder, so no report is written. Import it to keep one.")
        elif write:
            results.store.close()  # drawing needs the memory that a large index holds
            _write_report(analysis, results.folder if results.experiment else results.run.folder, progress)
    return analysis


def compare(
    experiment: str | PathLike[str],
    other: str | PathLike[str],
    *,
    grader: str | None = None,
    progress: Progress = SILENT,
) -> Contrast:
    """Each cell of `experiment` minus the same cell of `other`. It writes nothing."""
    with open_any(experiment, progress) as results, open_any(other, progress) as other_results:
        return contrast(results, other_results, grader)


def _write_report(analysis: Analysis, folder: Path, progress: Progress) -> None:
    report, plot = folder / REPORT, folder / PLOT
    with_plot = render(report_blocks(analysis, PLOT), "markdown")
    try:
        # Drawing takes longer than most analyses, and the report shows every number of the plot.
        if plot.is_file() and report.is_file() and report.read_bytes() == with_plot.encode("utf-8"):
            return
        if drawing := pareto_svg(analysis):
            write_atomically(plot, drawing)
        else:
            plot.unlink(missing_ok=True)
        write_atomically(report, with_plot if drawing else render(report_blocks(analysis), "markdown"))
    except OSError as error:
        progress.note(f"{shown(report)} was not written: {error.strerror}.")
    else:
        progress.note(f"Wrote {shown(report)}{' and ' + PLOT if drawing else ''}.")
