"""An experiment's replies with one grader's scores. Nothing here asks a judge or runs a user's code."""

from collections.abc import Iterator
from contextlib import suppress

from driftboard.core.conversation import SERIES, Conversation, Series
from driftboard.core.errors import Refusal, some, suggest
from driftboard.core.experiment import Cell
from driftboard.core.progress import SILENT, Progress
from driftboard.core.scores import Grade
from driftboard.core.thresholds import Thresholds
from driftboard.grading.graders import (
    RULES,
    SOURCE,
    Grader,
    ImportedGrader,
    JudgeGrader,
    Pinned,
    PythonScores,
    Rules,
    judge_only_problem,
)
from driftboard.grading.judge.fitted import local_caveat
from driftboard.grading.judge.independence import same_vendor_caveats
from driftboard.grading.judge.prompts import JudgePrompts
from driftboard.grading.python_checks import PYTHON, python_score_id
from driftboard.storage.experiments import EXPERIMENT_FILE, Experiment
from driftboard.storage.files import shown
from driftboard.storage.logs import Writer
from driftboard.storage.opinions import ScoreCache, opinions, raters
from driftboard.storage.results import Results


class Graded:
    """A stored grade is used if its version, reply and checks all match; otherwise the grader gives one.

    With `recompute`, no stored grade is trusted.
    """

    def __init__(
        self, results: Results, grader: Grader, thresholds: Thresholds, *, recompute: bool = False
    ) -> None:
        self.results, self.grader, self.thresholds = results, grader, thresholds
        self._stored, self._recompute = results.store.grades(grader.name, grader.version), recompute

    def conversations(
        self, cell: Cell, scenario_id: str | None = None, series: Series = "planned"
    ) -> Iterator[Conversation]:
        for conversation in self.results.conversations(cell, scenario_id, series):
            self.grade(conversation)
            yield conversation

    def every_conversation(self, cell: Cell) -> Iterator[Conversation]:
        """The planned trials, and then those that `decide` added."""
        for series in SERIES:
            yield from self.conversations(cell, series=series)

    def grade(self, conversation: Conversation, writer: Writer[Grade] | None = None) -> int:
        """Give each step its `grade` or its `unscored`, and return how many got neither.

        A writer gets the grades that are not stored, or are stored wrongly.
        """
        ungraded = 0
        for step in conversation.answered:
            grade_id = self.results.grade_id(step)
            if self._recompute or (grade := self._stored.get(grade_id)) is None:
                grade = self.grader.grade(conversation, step)
                if writer and grade and not (self._recompute and self._is_stored(grade)):
                    writer.append(grade)
            ungraded += grade is None
            step.unscored = grade.unscored if grade else None
            step.grade = None if step.unscored else grade
        return ungraded

    def _is_stored(self, grade: Grade) -> bool:
        with suppress(Refusal):  # a damaged record is replaced like a wrong one
            return self._stored.get(grade.id) == grade
        return False

    def writer(self) -> Writer[Grade]:
        return self._stored.writer()

    def store(self, progress: Progress = SILENT) -> int:
        """Keep the grades that are new, and return how many replies the grader could not grade."""
        results, ungraded = self.results, 0
        results.keep_spec()
        total = sum(results.spec.trials_of(cell, id_) for cell in results.cells for id_ in results.scenarios)
        with (
            self.writer() as writer,
            progress.task(f"Grading with {self.grader.name}", total, "conversations") as advance,
        ):
            for cell in results.cells:
                for conversation in results.every_conversation(cell):
                    ungraded += self.grade(conversation, writer)
                    advance(conversation.series == "planned")
        self._recompute = False  # what is stored is now right
        return ungraded


def default_grader(results: Results) -> str:
    return results.spec.judge or (SOURCE if results.spec.source else RULES)


def available_graders(results: Results) -> list[str]:
    """The graders that `graded` accepts for these results, the default first."""
    names = [default_grader(results), *(name for name in raters(results.folder) if name != PYTHON), RULES]
    return [name for name in dict.fromkeys(names) if _accepted(results, name)]


def _accepted(results: Results, name: str) -> bool:
    try:
        _require_gradable(results, name, results.spec.thresholds)
    except Refusal:
        return False
    return True


def graded(
    results: Results,
    name: str | None = None,
    thresholds: Thresholds | None = None,
    *,
    recompute: bool = False,
    python: ScoreCache | None = None,
) -> Graded:
    """By default with the experiment's own grader and thresholds. It calls no judge and writes nothing."""
    name, thresholds = name or default_grader(results), thresholds or results.spec.thresholds
    _require_gradable(results, name, thresholds)
    scores = python or ScoreCache(results.folder, PYTHON)
    grader = _grader(results, name, thresholds, lambda *checked: scores.get(python_score_id(*checked)))
    return Graded(results, grader, thresholds, recompute=recompute)


def pinned(results: Results, name: str, version: str) -> Graded:
    """Just the stored grades of one version, whatever today's graders would say."""
    return Graded(results, Pinned(name, version), results.spec.thresholds)


def require_prompts(results: Results) -> None:
    if unknown := [scenario.id for scenario in results.scenarios.values() if scenario.stand_in]:
        raise Refusal(
            f"{shown(results.folder / EXPERIMENT_FILE)}: scenarios: these results came without their "
            f"prompts and checks. To regrade them, list the files of {some(unknown)} here."
        )


def require_keyless_checks(subject: Experiment | Results, thresholds: Thresholds) -> None:
    if problem := judge_only_problem(subject.scenarios.values(), thresholds):
        raise Refusal(f"{shown(subject.folder / EXPERIMENT_FILE)}: scenarios: {problem}")


def _require_gradable(results: Results, name: str, thresholds: Thresholds) -> None:
    if name == RULES or name.startswith("judge:"):
        require_prompts(results)
    if name == RULES:
        require_keyless_checks(results, thresholds)


def _grader(results: Results, name: str, thresholds: Thresholds, python: PythonScores) -> Grader:
    spec, temperature = results.spec, results.spec.sampling.temperature
    if name == RULES:
        return Rules(thresholds, temperature, python)
    rater = raters(results.folder).get(name)
    if judge_key := spec.judge_key if name == spec.judge else (rater and rater.judge_key):
        model = name.removeprefix("judge:")
        caveats = same_vendor_caveats(model, spec.cells)
        if rater and rater.local:
            caveats.append(local_caveat(model))
        if rater and rater.rejected:
            caveats.append(rejected_caveat(model, rater.rejected))
        prompts, verdicts = JudgePrompts(judge_key, spec.rubrics), ScoreCache(results.folder, name)
        return JudgeGrader(name, prompts, verdicts, thresholds, temperature, python, caveats)
    if rater is None or name == PYTHON:
        raise Refusal(
            f"{shown(results.folder)} has no grader `{name}`. {suggest(name, available_graders(results))}"
        )
    return ImportedGrader(rater, opinions(results.folder, name), thresholds)


def rejected_caveat(judge_model: str, settings: tuple[str, ...]) -> str:
    varies = " Its verdicts may vary from one request to the next." if "temperature" in settings else ""
    named = some(f"`{name}`" for name in settings)
    return f"The judge {judge_model} rejected {named}, and was asked without.{varies}"
