"""Asking further trials, for as long as a verdict is open and for no longer."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from time import monotonic

from driftboard.analysis.sides import Side
from driftboard.analysis.verdict import PairTest
from driftboard.core.conversation import Conversation, Series
from driftboard.core.errors import count_of
from driftboard.core.progress import SILENT, Progress
from driftboard.running.asking import Runner
from driftboard.running.plan import Work
from driftboard.storage.results import Results, conversation_of

Trial = tuple[str, Series, int]  # a scenario's id, a series, and a trial's number in it
_SECONDS_BETWEEN_NOTES = 5
_LEAST_PAIRS_AHEAD = 150  # enough for replies that hardly vary


class TrialSource:
    """Gets an experiment's further trials: from its store, or else from its models."""

    def __init__(
        self,
        results: Results,
        runner: Runner,
        grade: Callable[[Sequence[Conversation]], object],
        progress: Progress,
    ) -> None:
        self._results, self._runner, self._grade, self._progress = results, runner, grade, progress
        self._supplied: set[tuple[str, Trial]] = set()
        self._begun: dict[tuple[str, Trial], Conversation] = {}

    def lacks(self, side: Side, trials: Iterable[Trial]) -> list[Trial]:
        return [trial for trial in dict.fromkeys(trials) if (side.cell.key, trial) not in self._supplied]

    def is_running(self, side: Side) -> bool:
        return self._runner.is_running(side.cell)

    def supply(self, side: Side, trials: Iterable[Trial]) -> int:
        """Hand these trials to a side, graded. Returns how many were new to it."""
        cell = next(cell for cell in self._runner.cells if cell.key == side.cell.key)  # with its endpoint
        found = {trial: self._conversation(side, trial) for trial in self.lacks(side, trials)}
        for conversation in found.values():
            conversation.cell = cell
        if unfinished := deque(one for one in found.values() if one.lacking):
            self._runner.ask(Work(cell, unfinished), self._progress if cell.managed else SILENT)
        finished = {trial: one for trial, one in found.items() if not one.lacking}
        self._grade(list(finished.values()))
        new = 0
        for trial, conversation in finished.items():
            if all(step.grade or step.unscored for step in conversation.steps):
                side.add(conversation)
                self._supplied.add((cell.key, trial))
                del self._begun[cell.key, trial]
                new += 1
        if any(step.reply.cached for one in finished.values() for step in one.steps):
            side.askable = False
            self._progress.note(f"{cell.label}: a cache answered, so asking again brings no new evidence.")
        return new

    def _conversation(self, side: Side, trial: Trial) -> Conversation:
        if (key := (side.cell.key, trial)) not in self._begun:
            results, (scenario_id, series, number) = self._results, trial
            scenario, replies = results.scenarios[scenario_id], results.store.replies(side.cell)
            self._begun[key] = conversation_of(results.spec, side.cell, scenario, number, series, replies)
        return self._begun[key]


@dataclass
class Contest:
    """A test, and where each of its sides gets further trials."""

    test: PairTest
    baseline: TrialSource
    variant: TrialSource
    stalled: bool = False  # a limit or a fault brought nothing new

    @property
    def open(self) -> bool:
        return not self.stalled and bool(self.test.wanted())

    @property
    def swaps_engines(self) -> bool:
        return self.test.baseline.cell.managed and self.test.variant.cell.managed


def settle(contests: Sequence[Contest], progress: Progress) -> None:
    """Remote variants take turns, pass by pass, so that a close one cannot use up the others' requests."""
    noted_at = monotonic()
    while still_open := [contest for contest in contests if contest.open]:
        for contest in sorted(still_open, key=lambda one: not one.variant.is_running(one.test.variant)):
            _advance(contest, still_open)
            if not contest.open and not contest.stalled:
                progress.note(_standing(contest.test))
        if monotonic() - noted_at >= _SECONDS_BETWEEN_NOTES:
            noted_at = monotonic()
            for contest in still_open:
                if contest.open:
                    progress.note(_standing(contest.test))


def _advance(contest: Contest, still_open: Sequence[Contest]) -> None:
    test = contest.test
    while wanted := test.wanted():
        new = 0
        if contest.baseline.lacks(test.baseline, wanted):
            ahead = _foreseen(test.baseline, still_open) if contest.swaps_engines else []
            new = contest.baseline.supply(test.baseline, [*wanted, *ahead])
        gaps = set(contest.baseline.lacks(test.baseline, wanted))
        new += contest.variant.supply(test.variant, [trial for trial in wanted if trial not in gaps])
        contest.stalled = not new
        # An engine is kept for as long as it has work that needs no other engine.
        needs_other = contest.swaps_engines and contest.baseline.lacks(test.baseline, test.wanted())
        if contest.stalled or needs_other or not test.variant.cell.managed:
            return


def _foreseen(baseline: Side, contests: Sequence[Contest]) -> list[Trial]:
    """What all of a baseline's variants will probably need of it, so that its engine starts seldom."""
    tests = [one.test for one in contests if one.open and one.test.baseline.cell.key == baseline.cell.key]
    return [trial for test in tests for trial in test.wanted(_passes_ahead(test))]


def _passes_ahead(test: PairTest) -> int:
    """An estimate from few pairs is often far too high, so the pairs about double at each start."""
    most = (
        max(1 + group.further_passes, _LEAST_PAIRS_AHEAD // len(group.scenarios))
        for group in test.groups
        if group.open
    )
    return min(test.passes_needed(), min(most, default=1))


def _standing(test: PairTest) -> str:
    label = test.variant.cell.label
    if test.verdict != "undecided":
        return f"{label}: {test.verdict.replace('_', ' ')}."
    more = (
        f", and about {count_of(needed, 'more pair')} may settle it"
        if (needed := test.pairs_needed())
        else ""
    )
    return f"{label}: {test.nearness():.0%} of the way to a verdict{more}."


def further_requests(tests: Iterable[PairTest]) -> int:
    """An estimate of what the open verdicts would still take, if no tool is called."""
    turns = {
        (side.cell.key, trial): len(side.design.scenarios[trial.scenario].pressures)
        for test in tests
        for trial in test.wanted(test.passes_needed())
        for side in (test.baseline, test.variant)
    }
    return sum(turns.values())
