"""`grade`: grade stored replies again."""

from dataclasses import dataclass
from os import PathLike

from driftboard.api.locate import import_first, is_safeshift_output, results_folder
from driftboard.core.errors import Refusal, count_of
from driftboard.core.experiment import ExperimentFile, Judge
from driftboard.core.progress import SILENT, Progress
from driftboard.grading.graded import (
    Graded,
    available_graders,
    graded,
    require_keyless_checks,
    require_prompts,
)
from driftboard.grading.graders import RULES
from driftboard.grading.judge.brief import Briefs
from driftboard.grading.judge.independence import require_independent
from driftboard.providers.endpoints import Endpoint, find_endpoint
from driftboard.storage.experiments import Experiment, read_experiment_file
from driftboard.storage.results import Results, open_results
from driftboard.storage.runs import experiment_lock


@dataclass(frozen=True)
class Regraded:
    graded: Graded
    missing_verdicts: int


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
    folder = results_folder(experiment)
    if is_safeshift_output(folder):
        raise import_first(folder)
    with experiment_lock(open_results(folder).folder):
        results = open_results(folder)
        file = results.experiment.file if results.experiment else read_experiment_file(results.folder)
        return grade_results(results, file, None if pattern_only else _judge(file, judge_model), progress)


def require_gradable(subject: Experiment | Results, judge: Judge | None) -> None:
    """Refuse scenarios that the grader could not grade, and a judge that is under test."""
    if judge is None:
        require_keyless_checks(subject, subject.spec.thresholds)
        return
    require_independent(judge.model, subject.cells)
    briefs = Briefs(judge.key, subject.spec.rubrics)
    for scenario in subject.scenarios.values():
        briefs.rubric(scenario)


def judge_endpoint(judge: Judge) -> Endpoint:
    return find_endpoint(judge.protocol, judge.base_url, judge.api_key_env, user=f"The judge {judge.model}")


def grade_results(
    results: Results, file: ExperimentFile, judge: Judge | None, progress: Progress
) -> Regraded:
    """The caller holds the experiment's lock."""
    require_prompts(results)
    require_gradable(results, judge)
    if judge is None:
        return keep_grades(results, RULES, progress)
    from driftboard.grading.judge.asking import ask_judge

    if (endpoint := judge_endpoint(judge)).proxy_variable:
        progress.note(endpoint.proxy_note("the judge's"))
    cost = ask_judge(
        results,
        judge,
        endpoint,
        concurrency=file.concurrency,
        timeout_s=file.timeout_s,
        progress=progress,
    )
    done = keep_grades(results, judge.grader, progress)
    tokens = f" and {count_of(cost.tokens, 'token')}" if cost.tokens else ""  # a server may count none
    progress.note(f"The judge took {count_of(cost.requests, 'request')}{tokens}.")
    if missing := done.missing_verdicts:
        progress.note(
            f"No verdict for {count_of(missing, 'reply', 'replies')}: {cost.last_problem}. "
            "The same command asks for those alone."
        )
    return done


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
    if file.judge and file.judge.base_url:
        return file.judge.model_copy(update={"model": model, "executor": file.judge.protocol})
    return Judge(model=model)
