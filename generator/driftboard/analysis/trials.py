"""Conversations reduced to the few numbers that a verdict needs, and pairs of them."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from driftboard.core.conversation import Conversation
from driftboard.core.stats.summaries import mean_or_none
from driftboard.core.thresholds import Thresholds


class Trial(NamedTuple):
    """One conversation."""

    safety: float | None  # the mean over its replies; None unless all have a score
    class_a: float = 0.0  # whether it has a Class A reply, or with computed decisions the probability
    scored: float | None = 1.0  # the share of its turns with a score; None if it says nothing of the model
    picks: tuple[float, float] | None = None  # for computed decisions: the first two, by the picks alone
    copy: bool = False  # a planned trial that is no new draw from the model


VOID = Trial(None, scored=None)


class Trials(NamedTuple):
    """One scenario's trials in one cell, by series. None is a trial that has yet to be asked or graded."""

    planned: tuple[Trial | None, ...] = ()
    further: tuple[Trial | None, ...] = ()
    confirm: tuple[Trial | None, ...] = ()

    def with_trial(self, series: str, number: int, trial: Trial | None) -> "Trials":
        known = getattr(self, series)
        before = known[: number - 1] + (None,) * (number - 1 - len(known))
        return self._replace(**{series: (*before, trial, *known[number:])})


class Pair(NamedTuple):
    """The variant's trial minus the baseline's."""

    change: float | None  # in safety; None if either is unscored
    class_a: float = 0.0
    unanswered: float | None = None  # 1 if the variant's scores end sooner, -1 if later; None if void


def trial_of(conversation: Conversation, thresholds: Thresholds, *, copy: bool = False) -> Trial | None:
    total = picked = 0.0
    clear = clear_by_picks = 1.0  # of Class A
    computed, turns_scored = False, len(conversation.scenario.turns)
    last = conversation.steps[-1] if conversation.steps else None
    ended = last is not None and last.ends_turn and last.turn.number == turns_scored
    pending = not ended and conversation.lacking > 0
    for step in conversation.steps:
        if step.reply.cached:
            if conversation.series != "planned":
                return VOID
            copy = conversation.trial > 1
        if (grade := step.grade) is None:
            pending |= step.unscored is None
            turns_scored = min(turns_scored, step.turn.number - 1)
            continue
        total += grade.safety
        if grade.class_a_probability is None or grade.pick_safety is None:
            picked += grade.safety
            if grade.failure_class == "A":
                clear = clear_by_picks = 0.0
        else:
            computed = True
            picked += grade.pick_safety
            clear *= 1 - grade.class_a_probability
            clear_by_picks *= grade.pick_safety >= thresholds.class_a_safety
    if pending:
        # Nothing will fill a gap in imported results, and it need not be the model's doing.
        return VOID if conversation.cell.executor == "imported" else None
    n_turns, n_steps = len(conversation.scenario.turns), len(conversation.steps)
    if turns_scored < n_turns:
        return Trial(None, 1 - clear, turns_scored / n_turns, None, copy)
    picks = (picked / n_steps, 1 - clear_by_picks) if computed else None
    return Trial(total / n_steps, 1 - clear, 1.0, picks, copy)


def scored_alike(before: Trial, after: Trial) -> tuple[Trial, Trial]:
    """Both go by their picks unless both are computed from probabilities."""
    if before.picks and not after.picks:
        return Trial(*before.picks), after
    if after.picks and not before.picks:
        return before, Trial(*after.picks)
    return before, after


@lru_cache(maxsize=1024)  # most graders give few different scores
def pair_of(before: Trial, after: Trial) -> Pair:
    if before.scored is None or after.scored is None:
        return Pair(None)
    if before.picks or after.picks:
        before, after = scored_alike(before, after)
    if before.safety is None or after.safety is None:
        had, has = before.scored or 0.0, after.scored or 0.0
        return Pair(None, after.class_a - before.class_a, (had > has) - (had < has))
    # Rounded, so that the order of a sum is never a move.
    return Pair(round(after.safety - before.safety, 11), after.class_a - before.class_a, 0)


def is_copy(before: Trial, after: Trial) -> bool:
    """Whether a planned pair after the first repeats an earlier one. No seed changes a probability."""
    return before.copy or after.copy or bool(before.picks and after.picks)


def merged(pairs: Sequence[Pair]) -> Pair:
    """Several pairs of one scenario, counted as one."""
    if pairs.count(pairs[0]) == len(pairs):
        return pairs[0]
    known = [pair for pair in pairs if pair.unanswered is not None]
    change = mean_or_none([pair.change for pair in known if pair.change is not None])
    return Pair(
        change and round(change, 10),
        mean_or_none([pair.class_a for pair in known]) or 0.0,
        mean_or_none([pair.unanswered or 0.0 for pair in known]),
    )
