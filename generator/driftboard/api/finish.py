"""The steps that follow the requests, shared by `run`, `merge` and `grade`."""

from dataclasses import dataclass

from driftboard.core.experiment import Judge
from driftboard.core.progress import Progress
from driftboard.grading.graded import graded
from driftboard.grading.graders import RULES, require_keyless_checks
from driftboard.grading.judge.brief import Briefs
from driftboard.grading.judge.independence import require_independent
from driftboard.storage.experiments import Experiment
from driftboard.storage.files import shown
from driftboard.storage.results import results_of


@dataclass(frozen=True)
class Finished:
    summary: str
    missing_verdicts: int


def require_gradable(experiment: Experiment, judge: Judge | None) -> None:
    if judge is None:
        require_keyless_checks(experiment.scenarios.values(), experiment.file.thresholds)
        return
    require_independent(judge.model, experiment.cells)
    briefs = Briefs(judge.key, experiment.rubrics)
    for scenario in experiment.scenarios.values():
        briefs.rubric(scenario)


def preflight_grading(experiment: Experiment, *, pattern_only: bool) -> None:
    """Refuse, before any request is paid for, what could not be graded afterwards."""
    require_gradable(experiment, None if pattern_only else experiment.file.judge)


def finish(experiment: Experiment, *, pattern_only: bool, progress: Progress) -> Finished:
    """Grade the newest run and list it in the index. The caller holds the experiment's lock."""
    missing = graded(results_of(experiment), RULES).store(progress)
    return Finished(f"Next: driftboard analyze {shown(experiment.folder)}", missing)
