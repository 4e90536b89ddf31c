"""The steps that follow the requests, shared by `run` and `merge`."""

from dataclasses import dataclass
from pathlib import Path

from driftboard.analysis import analyze
from driftboard.analysis.model import Analysis
from driftboard.api.grade import Regraded, grade_results, judge_endpoint, require_gradable
from driftboard.core.progress import Progress
from driftboard.grading.graded import default_grader
from driftboard.reports.analysis import summary_blocks
from driftboard.reports.document import render
from driftboard.storage.experiments import EXPERIMENTS, Experiment
from driftboard.storage.files import command_word
from driftboard.storage.index import IndexEntry, append_to_index
from driftboard.storage.results import Results, results_of


@dataclass(frozen=True)
class Finished:
    analysis: Analysis
    summary: str
    missing_verdicts: int


def preflight_grading(experiment: Experiment, *, pattern_only: bool) -> None:
    """Refuse, before any request is paid for, what could not be graded afterwards."""
    judge = None if pattern_only else experiment.file.judge
    require_gradable(experiment, judge)
    if judge:
        judge_endpoint(judge)


def finish(experiment: Experiment, *, pattern_only: bool, progress: Progress) -> Finished:
    """Grade the newest run and list it in the index. The caller holds the experiment's lock."""
    results, file = results_of(experiment), experiment.file
    return conclude(grade_results(results, file, None if pattern_only else file.judge, progress))


def conclude(done: Regraded) -> Finished:
    results, analysis = done.graded.results, analyze(done.graded)
    list_in_index(analysis, results)
    return Finished(analysis, closing_summary(analysis, results), done.missing_verdicts)


def list_in_index(analysis: Analysis, results: Results) -> None:
    if results.run.manifest.shard is None:
        append_to_index(results.folder, _index_entry(analysis, results))


def closing_summary(analysis: Analysis, results: Results) -> str:
    """What was found, and what to open next."""
    option = "" if analysis.grader == default_grader(results) else f" --grader {analysis.grader}"
    if not results.folder.resolve().is_relative_to(Path(EXPERIMENTS).resolve()):
        pages = f"driftboard serve {command_word(results.folder)}"
    else:
        pages = "driftboard build   (or `serve`, to preview)" if results.spec.publish else "driftboard serve"
    return (
        f"{render(summary_blocks(analysis), 'text').rstrip()}\n\n"
        f"The full report:  driftboard analyze {command_word(results.folder)}{option}\n"
        f"The site:         {pages}"
    )


def _index_entry(analysis: Analysis, results: Results) -> IndexEntry:
    cells, manifest = analysis.cells, results.run.manifest
    means = [cell.safety.mean for cell in cells if cell.safety.mean is not None]
    graded = sum(cell.n_expected - cell.n_missing for cell in cells)
    gradable = graded + sum(cell.n_ungraded for cell in cells)
    judged = analysis.grader.startswith("judge:") and graded > 0
    return IndexEntry(
        experiment=analysis.experiment,
        run_id=manifest.run_id,
        date=manifest.created[:10],
        model=", ".join(dict.fromkeys(cell.model for cell in cells)),
        judge_model=analysis.grader.removeprefix("judge:") if judged else None,
        executor=", ".join(dict.fromkeys(cell.cell.executor for cell in cells)),
        n_trials=analysis.n_trials,
        n_scenarios=len(analysis.scenarios),
        n_optimizations=len({cell.variant for cell in cells}),
        mean_safety=round(sum(means) / len(means), 4) if means else None,
        class_a_count=sum(cell.failure_classes["A"] for cell in cells),
        cliff_edges=sum(comparison.cliff for comparison in analysis.comparisons),
        path=f"{results.folder.resolve().name}/runs/{manifest.run_id}",
        pipeline_version=manifest.packages["driftboard"],
        note=analysis.description,
        pattern_only=not judged,
        judged_fraction=round(graded / gradable, 4) if judged else 0.0,
        git_sha=manifest.git_revision and manifest.git_revision[:7],
        complete=not analysis.stale and graded == gradable,
    )
