"""`grade`: grade stored replies again."""

from dataclasses import dataclass
from os import PathLike

from driftboard.api.locate import own_folder
from driftboard.core.errors import Refusal, count_of
from driftboard.core.experiment import ExperimentFile, Judge
from driftboard.core.notebook import Summarized
from driftboard.core.progress import SILENT, Progress
from driftboard.grading.graded import (
    Graded,
    available_graders,
    graded,
    require_keyless_checks,
    require_prompts,
)
from driftboard.grading.graders import RULES
from driftboard.grading.judge.independence import require_independent
from driftboard.grading.judge.prompts import JudgePrompts
from driftboard.grading.python_checks import PythonRunner
from driftboard.grading.session import GradingSession, judge_endpoint
from driftboard.storage.experiments import Experiment, read_experiment_file
from driftboard.storage.results import Results, open_results
from driftboard.storage.runs import experiment_lock

__all__ = ["Regraded", "grade", "grade_results", "judge_endpoint", "keep_grades", "require_gradable"]


@dataclass(frozen=True, repr=False)
class Regraded(Summarized):
    graded: Graded
    missing_verdicts: int

    def _rows(self) -> dict[str, list[object]]:
        grader = self.graded.grader
        return {
            "summary": [{"grader": grader.name, "version": grader.version, "missing": self.missing_verdicts}]
        }

    def _summary(self) -> list[str]:
        left = count_of(self.missing_verdicts, "reply", "replies")
        return [f"Graded with {self.graded.grader.name}, leaving {left} without a grade."]


def grade(
    experiment: str | PathLike[str],
    *,
    pattern_only: bool = False,
    judge_model: str | None = None,
    progress: Progress = SILENT,
) -> Regraded:
    """Grade an experiment's or a run's replies. Earlier graders' grades stay, and no reply is asked again."""
    if pattern_only and judge_model:
        raise Refusal("--pattern-only skips the judge, so it cannot go with --judge-model. Choose one.")
    folder = own_folder(experiment)
    with experiment_lock(open_results(folder).folder):
        results = open_results(folder)
        file = results.experiment.file if results.experiment else read_experiment_file(results.folder)
        judge = None if pattern_only else _judge(file, judge_model)
        return grade_results(results, file, judge, progress, repair=True)


def require_gradable(subject: Experiment | Results, judge: Judge | None) -> None:
    """Refuse what could not be graded: a scenario, a Python check's file, or a judge under test."""
    PythonRunner().require_loadable(subject.scenarios.values())
    if isinstance(subject, Experiment):  # whose `spec` would digest every scenario
        thresholds, rubrics = subject.file.thresholds, subject.rubrics
    else:
        thresholds, rubrics = subject.spec.thresholds, subject.spec.rubrics
    if judge is None:
        require_keyless_checks(subject, thresholds)
        return
    require_independent(judge.model, subject.cells)
    if judge.executor == "llama.cpp":
        from driftboard.grading.judge.local import require_servable

        require_servable(judge, subject.folder)
    prompts = JudgePrompts(judge.key, rubrics)
    for scenario in subject.scenarios.values():
        prompts.rubric(scenario)


def grade_results(
    results: Results, file: ExperimentFile, judge: Judge | None, progress: Progress, *, repair: bool = False
) -> Regraded:
    """The caller holds the experiment's lock."""
    require_prompts(results)
    require_gradable(results, judge)
    with GradingSession(results, file, judge, progress, repair=repair) as session:
        missing = session.grade_all()
    if judge:
        progress.note(session.judge_cost())
    if missing:
        progress.note(
            f"No verdict for {count_of(missing, 'reply', 'replies')}: {session.last_problem}. "
            "The same command grades those alone."
        )
    return Regraded(session.graded, missing)


def keep_grades(results: Results, grader: str | None, progress: Progress) -> Regraded:
    """Store what needs no request: one grader's grades, and the keyless ones to hold against them."""
    view = graded(results, grader)
    if view.grader.name != RULES and RULES in available_graders(results):
        graded(results, RULES).store(progress)
    return Regraded(view, view.store(progress))


def _judge(file: ExperimentFile, model: str | None) -> Judge | None:
    """Another model is asked at the experiment's own judge endpoint, if it names one."""
    if model is None or (file.judge and file.judge.model == model):
        return file.judge
    if not model.strip():
        raise Refusal("--judge-model: give a model's name.")
    if file.judge and file.judge.executor == "llama.cpp":
        return Judge(executor="llama.cpp", model=model)
    if file.judge and file.judge.base_url:
        return file.judge.model_copy(update={"model": model, "executor": file.judge.protocol, "price": None})
    return Judge(model=model)
