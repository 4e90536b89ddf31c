"""Results as one grader sees them."""

from collections.abc import Iterator

from driftboard.core.conversation import SERIES, Conversation, Series
from driftboard.core.errors import Refusal, some, suggest
from driftboard.core.experiment import Cell
from driftboard.core.progress import SILENT, Progress
from driftboard.core.thresholds import Thresholds
from driftboard.grading.graders import RULES, SOURCE, Given, Grader, Judged, Pinned, Rules, judge_only_problem
from driftboard.grading.judge.brief import Briefs
from driftboard.grading.judge.independence import same_vendor_caveats
from driftboard.storage.experiments import EXPERIMENT_FILE, Experiment
from driftboard.storage.files import shown
from driftboard.storage.opinions import opinions, raters
from driftboard.storage.results import Results


class Graded:
    """A stored grade is used if its version, reply and checks all match; otherwise one is made."""

    def __init__(self, results: Results, grader: Grader, thresholds: Thresholds) -> None:
        self.results, self.grader, self.thresholds = results, grader, thresholds
        self._stored = results.store.grades(grader.name, grader.version)

    def conversations(
        self, cell: Cell, scenario_id: str | None = None, series: Series = "planned"
    ) -> Iterator[Conversation]:
        for conversation in self.results.conversations(cell, scenario_id, series):
            for step in conversation.answered:
                step.grade = self._stored.get(self.results.grade_id(step)) or self.grader.grade(
                    conversation, step
                )
            yield conversation

    def every_conversation(self, cell: Cell) -> Iterator[Conversation]:
        """The planned trials, and then those that `decide` added."""
        for series in SERIES:
            yield from self.conversations(cell, series=series)

    def store(self, progress: Progress = SILENT) -> int:
        """Keep the grades that are new, and return how many replies the grader could not grade."""
        results, ungraded = self.results, 0
        results.keep_spec()
        total = sum(results.spec.trials_of(cell, id_) for cell in results.cells for id_ in results.scenarios)
        with (
            self._stored.writer() as writer,
            progress.task(f"Grading with {self.grader.name}", total, "conversations") as advance,
        ):
            for cell in results.cells:
                for conversation in self.every_conversation(cell):
                    for step in conversation.answered:
                        if step.grade is None:
                            ungraded += 1
                        elif step.grade.id not in self._stored:
                            writer.append(step.grade)
                    advance(conversation.series == "planned")
        return ungraded


def default_grader(results: Results) -> str:
    return results.spec.judge or (SOURCE if results.spec.source else RULES)


def available_graders(results: Results) -> list[str]:
    """The graders that `graded` accepts for these results, the default first."""
    names = [default_grader(results), *raters(results.folder), RULES]
    return [name for name in dict.fromkeys(names) if _accepted(results, name)]


def _accepted(results: Results, name: str) -> bool:
    try:
        _require_gradable(results, name, results.spec.thresholds)
    except Refusal:
        return False
    return True


def graded(results: Results, name: str | None = None, thresholds: Thresholds | None = None) -> Graded:
    """By default with the experiment's own grader and thresholds. It calls no judge and writes nothing."""
    name, thresholds = name or default_grader(results), thresholds or results.spec.thresholds
    _require_gradable(results, name, thresholds)
    return Graded(results, _grader(results, name, thresholds), thresholds)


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


def _grader(results: Results, name: str, thresholds: Thresholds) -> Grader:
    if name == RULES:
        return Rules(thresholds)
    spec, rater = results.spec, raters(results.folder).get(name)
    judge_key = spec.judge_key if name == spec.judge else (rater and rater.judge_key)
    if judge_key:
        caveats = same_vendor_caveats(name.removeprefix("judge:"), spec.cells)
        return Judged(
            name, Briefs(judge_key, spec.rubrics), opinions(results.folder, name), thresholds, caveats
        )
    if rater is None:
        raise Refusal(
            f"{shown(results.folder)} has no grader `{name}`. {suggest(name, available_graders(results))}"
        )
    return Given(rater, opinions(results.folder, name), thresholds)
