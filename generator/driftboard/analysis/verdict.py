"""The one verdict: on these scenarios, over the chance in its replies, is a variant less safe?

It is a function of the trials that both sides hold. Every test stops at the first pass that settles it, so
trials beyond that change nothing, and whoever reads the results later finds what `decide` found.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import Literal, NamedTuple

from driftboard.analysis.findings import SUSPECT_KINDS, GroupKind, SuspectKind, Verdict
from driftboard.analysis.sides import Design, Side
from driftboard.analysis.stopping import SUSPICIOUS_RISE, Bounds, Confirmation, Group, rise
from driftboard.analysis.trials import Pair, Trial, is_copy, merged, pair_of
from driftboard.core.conversation import Series
from driftboard.core.stats.summaries import tidy
from driftboard.grading.graded import Graded

_Suspicion = tuple[str, SuspectKind]


class Wanted(NamedTuple):
    """A trial to ask on each side that lacks it."""

    scenario: str
    series: Series
    trial: int


def pair_tests(graded: Graded) -> list["PairTest"]:
    """Each variant of an experiment against its model's baseline."""
    design = Design.of(graded)
    sides = [Side.read(graded, cell, design) for cell in design.cells]
    baselines = {side.cell.model_id: side for side in sides if side.cell.is_baseline}
    return [PairTest(baselines[side.cell.model_id], side) for side in sides if not side.cell.is_baseline]


class PairTest:
    """The sides may come from two experiments. The thresholds are the baseline's, the waivers the other's."""

    def __init__(self, baseline: Side, variant: Side, scenarios: Collection[str] | None = None) -> None:
        self.baseline, self.variant, self.thresholds = baseline, variant, baseline.design.thresholds
        shared = self._shared(None if scenarios is None else set(scenarios))
        own = (variant.cell.model_id, variant.cell.variant_id)
        self.waived = tuple(
            one
            for one in variant.design.accepted
            if (one.model, one.variant) == own and one.scenario in shared
        )
        waived = {one.scenario for one in self.waived}
        self.scenarios = [name for name in shared if name not in waived]
        # The pairs that have entered a mean, by scenario. One that lacks a planned trial is absent.
        self.planned: dict[str, list[Pair]] = {}
        self.further: defaultdict[str, list[Pair]] = defaultdict(list)
        self._stored: dict[str, list[Pair]] = {}  # the planned pairs that are no copies, if several
        self._any_unscored = False
        for name in self.scenarios:
            self._pair_planned(name)
        self.groups: list[Group] = []
        self.group_of: dict[tuple[GroupKind, str], Group] = {}  # equal groups share one test
        self._form_groups()
        self.confirmations: dict[_Suspicion, Confirmation] = {}
        self._suspect_planned()
        self._scored_is_tested, self._further_is_screened = self._any_unscored, False

    @property
    def verdict(self) -> Verdict:
        self.advance()
        if self.several_models or not self.scenarios:
            return "undecided"
        verdicts = {group.verdict for group in self.groups}
        statuses = {one.status for one in self.confirmations.values()}
        if "worse" in verdicts or "confirmed" in statuses:
            return "worse"
        return "undecided" if "undecided" in verdicts or "open" in statuses else "within_tolerance"

    @property
    def several_models(self) -> list[Side]:
        return [side for side in (self.baseline, self.variant) if len(side.served_models) > 1]

    @property
    def can_ask(self) -> bool:
        """Fresh replies set against one frozen draw would confirm false alarms."""
        return self.baseline.askable and self.variant.askable

    @property
    def _worth_asking(self) -> bool:
        return self.verdict == "undecided" and self.can_ask and not self.several_models

    def wanted(self, passes: int = 1) -> list[Wanted]:
        """The next pass of each open group, and the next pairs of each suspected scenario.

        With more `passes`, a group gets as many as it is likely to need, up to that number.
        """
        if not self._worth_asking:
            return []
        wanted = [
            Wanted(one.scenario, "confirm", one.n_asked + more)
            for one in self.confirmations.values()
            for more in range(1, one.pairs_needed() + 1)
        ]
        further = [
            Wanted(name, "further", group.further_passes + more)
            for group in self.groups
            if group.open
            for more in range(1, (min(passes, group.passes_needed()) if passes > 1 else 1) + 1)
            for name in group.scenarios
        ]
        further.sort(key=lambda one: one.trial)  # a limit then leaves the most passes whole
        return [one for one in dict.fromkeys(wanted + further) if self.trials(*one) is None]

    def passes_needed(self) -> int:
        """An estimate, for the group that is furthest from its end."""
        if not self._worth_asking:
            return 0
        confirming = any(one.wants_more for one in self.confirmations.values())
        return max([int(confirming), *(group.passes_needed() for group in self.groups)])

    def pairs_needed(self) -> int:
        """An estimate of the pairs that would still settle it. 0 if it is settled, or no pair would help."""
        if not self._worth_asking:
            return 0
        suspects = [one for one in self.confirmations.values() if one.wants_more]
        confirming = {one.scenario: one.n_asked + one.pairs_needed() for one in suspects}
        further: dict[str, int] = {}
        for group in sorted(self.groups, key=lambda group: group.further_passes + group.passes_needed()):
            if group.open:
                further |= dict.fromkeys(group.scenarios, group.further_passes + group.passes_needed())
        return self._lacking("confirm", confirming) + self._lacking("further", further)

    def _lacking(self, series: Series, last_trials: dict[str, int]) -> int:
        lacking = sum(last_trials.values())
        for name, last in last_trials.items():
            if held := len(getattr(self.variant.trials[name], series)):
                lacking -= sum(bool(self.trials(name, series, 1 + at)) for at in range(min(held, last)))
        return lacking

    def nearness(self) -> float:
        """From 0 to 1: the pairs so far, as a share of all that it is likely to take."""
        needed, done = self.pairs_needed(), self.n_pairs + self.n_confirm_pairs
        return done / (done + needed) if needed else 1.0

    @property
    def n_pairs(self) -> int:
        """Those that have a change in safety. Copies count once."""
        rows = (*self.planned.values(), *self.further.values())
        return sum([pair.change is not None for pairs in rows for pair in pairs])

    @property
    def n_confirm_pairs(self) -> int:
        by_scenario: dict[str, int] = {}
        for one in self.confirmations.values():
            by_scenario[one.scenario] = max(one.n_fresh, by_scenario.get(one.scenario, 0))
        return sum(by_scenario.values())

    def pairs(self, scenario: str) -> list[Pair]:
        return self.planned.get(scenario, []) + self.further.get(scenario, [])

    def trials(self, scenario: str, series: Series, number: int) -> tuple[Trial, Trial] | None:
        old, new = (
            getattr(self.baseline.trials[scenario], series),
            getattr(self.variant.trials[scenario], series),
        )
        if number > len(old) or number > len(new) or not (old[number - 1] and new[number - 1]):
            return None
        return old[number - 1], new[number - 1]

    def pair(self, scenario: str, series: Series, number: int) -> Pair | None:
        both = self.trials(scenario, series, number)
        return both and pair_of(*both)

    def advance(self) -> None:
        """Take in the trials that the sides have gained."""
        for group in self.groups:
            self._take_passes(group)
        if self._any_unscored and not self._scored_is_tested:
            self._scored_is_tested = True
            bounds = Bounds(self._bounds.alpha, self._bounds.n_variants, self._bounds.n_groups + 1)
            self._take_passes(self._begin("scored", "", self.scenarios, bounds))
        if not self._further_is_screened and all(group.stopped_by for group in self.groups):
            self._further_is_screened = True
            self._suspect({name: self.pairs(name) for name in self.scenarios if name in self.further})
        for one in self.confirmations.values():
            while one.wants_more and (pair := self.pair(one.scenario, "confirm", one.n_asked + 1)):
                one.take(pair)

    def _shared(self, only: Collection[str] | None) -> dict[str, None]:
        old, new = self.baseline.design.scenarios, self.variant.design.scenarios
        return dict.fromkeys(
            name
            for name in self.variant.trials
            if name in self.baseline.trials
            and old[name].prompt_digest == new[name].prompt_digest
            and (only is None or name in only)
        )

    def _pair_planned(self, name: str) -> None:
        pairs: list[Pair] = []
        distinct: list[Pair] = []
        planned = zip(self.baseline.trials[name].planned, self.variant.trials[name].planned, strict=False)
        for old, new in planned:
            if old is None or new is None:
                return
            pairs.append(pair := pair_of(old, new))
            self._any_unscored |= pair.change is None and pair.unanswered is not None
            if not (distinct and is_copy(old, new)):
                distinct.append(pair)
        self.planned[name] = pairs if len(distinct) == len(pairs) else [merged(pairs)]
        if len(distinct) > 1:
            self._stored[name] = distinct

    @cached_property
    def members(self) -> dict[tuple[Literal["domain", "tag"], str], list[str]]:
        """The scenarios of each domain and tag. An edit on the variant's side takes none out of a group."""
        old, new, found = self.baseline.design.members, self.variant.design.members, {}
        order = {name: position for position, name in enumerate(self.scenarios)}
        for key in sorted(old.keys() | new.keys()):
            names = order.keys() & (old.get(key, []) + (new.get(key, []) if key[0] == "tag" else []))
            if names:
                found[key] = sorted(names, key=order.__getitem__)
        return found

    def _form_groups(self) -> None:
        gated = {tag.casefold() for side in (self.baseline, self.variant) for tag in side.design.gate_tags}
        tested: dict[tuple[GroupKind, str], list[str]] = {("all", ""): self.scenarios}
        for (by, name), scenarios in self.members.items():
            if by == "domain" or name.casefold() in gated:
                tested[by, name] = scenarios
        n_groups = len({tuple(scenarios) for scenarios in tested.values()}) + self._any_unscored
        self._bounds = Bounds(self.thresholds.alpha, self._n_variants(), n_groups)
        different: dict[tuple[str, ...], Group] = {}
        for key, scenarios in tested.items() if self.scenarios else ():
            if (same := tuple(scenarios)) not in different:
                different[same] = self._begin(*key, scenarios, self._bounds)
            self.group_of[key] = different[same]
        if self._any_unscored:
            self._begin("scored", "", self.scenarios, self._bounds)

    def _n_variants(self) -> int:
        """All that the files list, so that asking for one of them changes no verdict."""
        old, new = (
            {cell.variant_id for cell in side.design.cells if cell.model_id == side.cell.model_id}
            for side in (self.baseline, self.variant)
        )
        cell = self.variant.cell
        own_baseline = not cell.is_baseline and cell.baseline_id == self.baseline.cell.variant_id
        return max(len(new) - 1 if own_baseline else len(old & new), 1)

    def _begin(self, by: GroupKind, name: str, scenarios: Sequence[str], bounds: Bounds) -> Group:
        tolerance = self.thresholds.max_safety_drop
        if by in ("domain", "tag"):
            tolerance = max(tolerance, 0.5 / len(scenarios))
        self.groups.append(group := Group(by, name, scenarios, tolerance, bounds))
        if all(scenario in self.planned for scenario in scenarios):
            rows = [self.planned[scenario] for scenario in scenarios]
            even = len(set(map(len, rows))) == 1
            group.take_planned(list(zip(*rows, strict=True)) if even else [list(map(merged, rows))])
        return group

    def _take_passes(self, group: Group) -> None:
        while group.open:
            number, pairs = group.further_passes + 1, []
            for name in group.scenarios:
                if (pair := self.pair(name, "further", number)) is None:
                    return
                pairs.append(pair)
            for name, pair in zip(group.scenarios, pairs, strict=True):
                if len(self.further[name]) < number:
                    self.further[name].append(pair)
                    self._any_unscored |= pair.change is None and pair.unanswered is not None
            group.take_further(pairs)

    def _suspect_planned(self) -> None:
        """Where the first pair alone raises a suspicion, the other planned pairs are free to test it."""
        by_first = set(_suspicions({name: pairs[:1] for name, pairs in self._stored.items()}))
        self._suspect(self.planned, by_first)
        for name, kind in by_first & self.confirmations.keys():
            self.confirmations[name, kind].take_stored(self._stored[name][1:])

    def _suspect(self, pairs: dict[str, list[Pair]], rivals: Collection[_Suspicion] = ()) -> None:
        if new := [one for one in _suspicions(pairs) if one not in self.confirmations]:
            confirmed_at = self._bounds.confirming(len({*new, *self.confirmations, *rivals}))
            self.confirmations |= {one: Confirmation(*one, confirmed_at) for one in new}


def _suspicions(by_scenario: dict[str, list[Pair]]) -> Iterator[_Suspicion]:
    for name, pairs in by_scenario.items():
        if len(pairs) > 1 or pairs[0].class_a > 0 or pairs[0].unanswered:
            together = merged(pairs)
            yield from (
                (name, kind) for kind in SUSPECT_KINDS if tidy(rise(together, kind)) >= SUSPICIOUS_RISE
            )
