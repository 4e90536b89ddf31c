"""One experiment while `decide` works on it: its lock, its runner and its grading."""

from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from typing import Any, Self

from driftboard.analysis.verdict import PairTest
from driftboard.core.budget import Budget
from driftboard.core.conversation import Conversation
from driftboard.core.errors import count_of
from driftboard.core.experiment import Cell
from driftboard.core.progress import Progress
from driftboard.grading.graded import Graded, graded
from driftboard.grading.session import GradingSession
from driftboard.running.asking import Runner
from driftboard.running.freshness import plan_decision
from driftboard.running.settling import TrialSource
from driftboard.storage.experiments import Experiment
from driftboard.storage.results import Results, results_of
from driftboard.storage.runs import experiment_lock
from driftboard.storage.verdicts import PastVerdict, finished_decides, keep_verdicts


class Deciding:
    """Use it with `with`: `ask_planned`, then further trials from a `source`, then `stop`."""

    def __init__(
        self,
        experiment: Experiment,
        cells: Sequence[Cell],
        budget: Budget,
        progress: Progress,
        *,
        fresh: bool = False,
    ) -> None:
        self._fresh = fresh
        self._experiment, self._budget, self._progress = experiment, budget, progress
        self._lock, self._asking = ExitStack(), ExitStack()
        self.keys = {cell.key for cell in cells}

    def __enter__(self) -> Self:
        with self._lock as lock:
            lock.enter_context(experiment_lock(self._experiment.folder))
            self._plan = plan_decision(self._experiment, self.keys, fresh=self._fresh)
            if (afresh := self.keys & set(self._plan.afresh)) and not self._fresh:
                self._progress.note(
                    f"Asking {count_of(len(afresh), 'cell')} afresh: an endpoint with no "
                    "`revision` may have changed since its replies were stored."
                )
            self.runner = self._asking.enter_context(Runner(self._plan, self._budget, self._progress))
            self._lock = lock.pop_all()
        return self

    def __exit__(self, *raised: Any) -> None:
        with self._lock:
            self._asking.__exit__(*raised)

    def ask_planned(self) -> Graded:
        self.runner.ask_planned()
        file = self._experiment.file
        session = GradingSession(self.results(), file, file.judge, self._progress, self._budget)
        self._session = self._asking.enter_context(session)
        session.grade_all()
        return session.graded

    def source(self, view: Graded) -> TrialSource:
        """Further trials, graded as this view of the experiment grades."""
        return TrialSource(view.results, self.runner, partial(self._grade, view), self._progress)

    def _grade(self, view: Graded, conversations: Sequence[Conversation]) -> None:
        self._session.grade(conversations)
        if view.grader.version != self._session.graded.grader.version:  # another experiment's thresholds
            anew = graded(view.results, view.grader.name, view.thresholds)
            for conversation in conversations:
                anew.grade(conversation)

    def stop(self) -> None:
        """Stop the engines, which completes their records."""
        self._asking.close()
        if problem := self._session.last_problem:
            self._progress.note(f"Some replies have no grade: {problem}.")

    def results(self) -> Results:
        """Replies that were to be asked afresh do not count, even if no new one has come."""
        experiment, plan = self._experiment, self._plan
        if self.runner.recorded or plan.newest is None:
            return results_of(experiment)
        return Results(
            experiment.folder, plan.newest, plan.store, experiment.spec, experiment.scenarios, experiment
        )

    def earlier_verdicts(self, tests: Sequence[PairTest]) -> dict[str, list[tuple[str, str]]]:
        """By variant, the time and the verdict of each earlier `decide` that had replies of its own."""
        store, found = self.results().store, {}
        others = [
            one
            for one in finished_decides(store)
            if any(store.start_of(key) != start for key, start in one.used.items())
        ]
        for test in tests:
            keys = (test.baseline.cell.key, test.variant.cell.key)
            found[test.variant.cell.label] = [
                (one.at, past.verdict)
                for one in others
                for past in one.verdicts
                if (past.baseline_key, past.variant_key) == keys
            ]
        return {label: verdicts for label, verdicts in found.items() if verdicts}

    def keep_verdicts(self, tests: Sequence[PairTest]) -> None:
        verdicts = (PastVerdict(one.baseline.cell.key, one.variant.cell.key, one.verdict) for one in tests)
        keep_verdicts(self.results().store, sorted(self.keys), verdicts)
