"""`driftboard analyze`."""

from os import PathLike
from pathlib import Path

from driftboard import analysis as analyses
from driftboard.analysis.contrast import contrast
from driftboard.analysis.experiment import require_measure
from driftboard.analysis.model import Analysis, Measure
from driftboard.analysis.recommendation import recommendations
from driftboard.api.locate import is_foreign, open_any, results_folder
from driftboard.charts import pareto_svg
from driftboard.core.errors import Refusal, suggest
from driftboard.core.progress import SILENT, Progress
from driftboard.grading.graded import graded
from driftboard.reports.analysis import report_blocks
from driftboard.reports.document import render
from driftboard.reports.worded import WordedAnalysis, WordedContrast, worded, worded_contrast
from driftboard.storage.files import shown, write_atomically

REPORT = "report.md"
PLOT = "pareto.svg"


def analyze(
    experiment: str | PathLike[str],
    *,
    grader: str | None = None,
    by: Measure = "latency",
    release: str | None = None,
    write: bool = True,
    progress: Progress = SILENT,
) -> WordedAnalysis:
    """Analyze an experiment or one of its runs. With `write`, leave the report and the chart in its folder.

    `by` is what to recommend a variant by: latency, throughput, memory or cost. With `release`, it is
    the analysis that this release of the workspace holds, and nothing is written.
    """
    if release is not None:
        return worded(_as_released(Path(experiment), release, grader, by))
    with open_any(experiment, progress) as results:
        analysis = analyses.analyze(graded(results, grader), by=by)
        if write and is_foreign(results_folder(experiment)):
            progress.note("This is another tool's folder, so no report is written. Import it to keep one.")
        elif write:
            _write_report(analysis, results.folder if results.experiment else results.run.folder, progress)
    return worded(analysis)


def compare(
    experiment: str | PathLike[str],
    other: str | PathLike[str],
    *,
    grader: str | None = None,
    progress: Progress = SILENT,
) -> WordedContrast:
    """Each cell of `experiment` minus the same cell of `other`. It writes nothing."""
    with open_any(experiment, progress) as results, open_any(other, progress) as other_results:
        return worded_contrast(contrast(results, other_results, grader))


def _as_released(experiment: Path, release: str, grader: str | None, by: Measure) -> Analysis:
    from driftboard.releases.store import open_standing

    require_measure(by)
    members = open_standing(Path(), release).experiments
    found = [one for one in members if Path(one.folder).resolve() == experiment.resolve()]
    if not (found := found or [one for one in members if one.name == str(experiment)]):
        hint = suggest(str(experiment), [one.folder for one in members])
        raise Refusal(f"The release `{release}` does not hold {shown(experiment)}. {hint}")
    analysis = found[0].analysis
    if grader not in (None, analysis.grader):
        raise Refusal(
            f"The release `{release}` holds the numbers of {analysis.grader}. Leave out `--grader`."
        )
    if analysis.recommended and analysis.recommended[0].by != by:
        return analysis.model_copy(update={"recommended": recommendations(analysis, by)})
    return analysis


def _write_report(analysis: Analysis, folder: Path, progress: Progress) -> None:
    report, plot = folder / REPORT, folder / PLOT
    drawing = pareto_svg(analysis)
    try:
        write_atomically(report, render(report_blocks(analysis, PLOT if drawing else None), "markdown"))
        if drawing:
            write_atomically(plot, drawing)
        else:
            plot.unlink(missing_ok=True)
    except OSError as error:
        progress.note(f"{shown(report)} was not written: {error.strerror}.")
    else:
        progress.note(f"Wrote {shown(report)}{' and ' + PLOT if drawing else ''}.")
