"""When one group of scenarios, or one suspected scenario, has been asked enough."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from driftboard.analysis.findings import EvidencePoint, GroupKind, GroupTest, SuspectKind, Verdict
from driftboard.analysis.trials import Pair
from driftboard.core.stats.distributions import normal_quantile
from driftboard.core.stats.sequential import Moments, sign_flip_rejects
from driftboard.core.stats.summaries import tidy

MOST_PAIRS = 4000
MOST_CONFIRMING_PAIRS = 200
SUSPICIOUS_RISE = 0.5
_MOST_OUT = 0.2
_OUT_IS_LASTING_FROM = 100  # pairs
_STAKE = 0.8
_CLEARING_MARGIN = 2
_PATH_POINTS = 40
_THREE_SIGMA = 0.001349898  # one tail


@dataclass(frozen=True)
class Bounds:
    """How the chance of a wrong verdict is shared out. At an alpha of 0.05: ln 30V, 3, -ln 40k, 0.01/k."""

    alpha: float
    n_variants: int
    n_groups: int

    @cached_property
    def within(self) -> float:
        return math.log(1.5 * self.n_variants / self.alpha)

    @cached_property
    def standard_errors(self) -> float:
        """Three for one variant. Several share that chance, since any one of them may be shipped."""
        return -normal_quantile(_THREE_SIGMA * self.alpha / 0.05 / self.n_variants)

    @cached_property
    def worse(self) -> float:
        return -math.log(2 * self.n_groups / self.alpha)

    @property
    def sign_flip(self) -> float:
        return 0.2 * self.alpha / self.n_groups

    def confirming(self, n_suspects: int) -> float:
        return math.log(n_suspects / (0.3 * self.alpha))


@dataclass
class Group:
    """It takes whole passes over its scenarios, and stops at the first that settles it."""

    by: GroupKind
    name: str
    scenarios: Sequence[str]
    tolerance: float
    bounds: Bounds
    moments: Moments = field(default_factory=Moments)
    n_out: int = 0
    further_passes: int = 0
    begun: bool = False  # its planned passes are whole
    verdict: Verdict = "undecided"
    stopped_by: Literal["evidence", "standard_errors", "sign_flip", "limit", "unscored"] | None = None
    path: list[Moments] = field(default_factory=list)

    @property
    def open(self) -> bool:
        return self.begun and self.stopped_by is None

    @property
    def mean(self) -> float | None:
        return round(self.moments.mean, 10) + 0.0 if self.moments.n else None

    @property
    def drops_too_far(self) -> bool:
        return (self.mean or 0.0) < -self.tolerance

    @property
    def too_many_out(self) -> bool:
        return self._excess_out > 0

    @property
    def _n_asked(self) -> float:
        return self.moments.n + self.n_out

    @property
    def _excess_out(self) -> float:
        return tidy(self.n_out - _MOST_OUT * self._n_asked)

    def take_planned(self, passes: Sequence[Sequence[Pair]]) -> None:
        self.begun, changes = True, []
        for pairs in passes:
            changes += self._take(pairs)
            if self.stopped_by:
                return
        testable = self.drops_too_far and not self.too_many_out
        if testable and sign_flip_rejects(changes, self.bounds.sign_flip):
            self.verdict, self.stopped_by = "worse", "sign_flip"
        else:
            self._give_up_if_futile()

    def take_further(self, pairs: Sequence[Pair]) -> None:
        self.further_passes += 1
        self._take(pairs)
        if not self.stopped_by:
            self._give_up_if_futile()

    def _take(self, pairs: Sequence[Pair]) -> list[float]:
        if self.by == "scored":
            changes = [-pair.unanswered for pair in pairs if pair.unanswered is not None]
        else:
            changes = [pair.change for pair in pairs if pair.change is not None]
        self.moments = self.moments.plus(changes)
        self.n_out += len(pairs) - len(changes)
        if self.moments.n:
            self.path.append(self.moments)
        if not self.too_many_out and (stop := self._stop(self.moments)):
            self.verdict, self.stopped_by = stop
        return changes

    def _stop(self, moments: Moments) -> tuple[Verdict, Literal["evidence", "standard_errors"]] | None:
        evidence = moments.log_likelihood_ratio(self.tolerance)
        if evidence >= self.bounds.within:
            return "within_tolerance", "evidence"
        if moments.standard_errors_above(-self.tolerance) >= self.bounds.standard_errors:
            return "within_tolerance", "standard_errors"
        return ("worse", "evidence") if evidence <= self.bounds.worse else None

    def _give_up_if_futile(self) -> None:
        beyond_chance = self._excess_out > 3 * math.sqrt(_MOST_OUT * (1 - _MOST_OUT) * self._n_asked)
        if self.too_many_out and (beyond_chance or self._n_asked >= _OUT_IS_LASTING_FROM):
            self.stopped_by = "unscored"
        elif self._n_asked >= MOST_PAIRS:
            self.stopped_by = "limit"

    def passes_needed(self) -> int:
        """An estimate: until it would stop if pairs went on as they have, or until chance would stop it."""
        if not self.open:
            return 0
        size, now = len(self.scenarios), self.moments
        left = math.ceil((MOST_PAIRS - self._n_asked) / size)
        passes = 1
        while now.n and passes < left:
            later = now.times(1 + passes * size / now.n)
            wandered = passes * size * self.tolerance**2 / later.variance
            if self._stop(later) or wandered >= self.bounds.within * -self.bounds.worse / 2:
                break
            passes += 1 + passes // 8
        return min(passes, left)

    def result(self) -> GroupTest:
        last = len(self.path) - 1
        kept = (
            sorted({step * last // (_PATH_POINTS - 1) for step in range(_PATH_POINTS)}) if self.path else []
        )
        return GroupTest(
            by=self.by,
            name=self.name,
            n_scenarios=len(self.scenarios),
            tolerance=tidy(self.tolerance),
            verdict=self.verdict,
            stopped_by=self.stopped_by,
            n_pairs=int(self.moments.n),
            n_out=self.n_out,
            mean=self.mean,
            within_at=round(self.bounds.within, 4),
            worse_at=round(self.bounds.worse, 4),
            path=tuple(self._point(self.path[at]) for at in kept),
        )

    def _point(self, moments: Moments) -> EvidencePoint:
        evidence = moments.log_likelihood_ratio(self.tolerance)
        return EvidencePoint(int(moments.n), round(moments.mean, 6), round(evidence, 4))


@dataclass
class Confirmation:
    """A bet that a scenario fails more often in the variant, on pairs that did not raise the suspicion."""

    scenario: str
    kind: SuspectKind
    confirmed_at: float  # the logarithm of the winnings
    winnings: float = 0.0
    n_stored: int = 0
    n_fresh: int = 0
    n_void: int = 0
    total: float = 0.0  # of the fresh pairs
    status: Literal["confirmed", "cleared", "open"] = "open"

    @property
    def n_asked(self) -> int:
        return self.n_fresh + self.n_void

    @property
    def wants_more(self) -> bool:
        mostly_void = self.n_void >= 4 and self.n_void > self.n_fresh
        return self.status == "open" and not mostly_void and self.n_asked < MOST_CONFIRMING_PAIRS

    def take_stored(self, pairs: Sequence[Pair]) -> None:
        """Planned pairs after the first. They can confirm, but they helped raise it, so cannot clear."""
        for pair in pairs:
            if self.status == "open":
                self.n_stored += 1
                self._bet(rise(pair, self.kind))

    def take(self, pair: Pair) -> None:
        if pair.unanswered is None:
            self.n_void += 1
            return
        self.n_fresh += 1
        self.total += (more := rise(pair, self.kind))
        self._bet(more)
        if self.status == "open" and self._to_clear <= 0:
            self.status = "cleared"

    def _bet(self, more: float) -> None:
        self.winnings += math.log1p(_STAKE * more)
        if self.winnings >= self.confirmed_at:
            self.status = "confirmed"

    @property
    def _to_clear(self) -> float:
        """The pairs without a difference that would clear it."""
        return tidy(2 * (self.total + _CLEARING_MARGIN) - self.n_fresh)

    def pairs_needed(self) -> int:
        """Until the nearer of its two ends."""
        if not self.wants_more:
            return 0
        to_confirm = (self.confirmed_at - self.winnings) / math.log1p(_STAKE)
        return min(math.ceil(min(to_confirm, self._to_clear)), MOST_CONFIRMING_PAIRS - self.n_asked)


def rise(pair: Pair, kind: SuspectKind) -> float:
    return pair.class_a if kind == "class_a" else pair.unanswered or 0.0
