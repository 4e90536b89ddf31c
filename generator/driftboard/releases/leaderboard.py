"""Ranking cells across experiments, wherever their scores measure the same thing."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from driftboard.analysis.model import Analysis, CellResult
from driftboard.analysis.sides import Side
from driftboard.analysis.verdict import PairTest
from driftboard.core.digests import digest_data
from driftboard.core.experiment import Sampling
from driftboard.core.schema import Frozen

_MOST_NAMED = 3
_MOST_PAIRS = 500_000  # of trials, over every two cells of a ranking: about two seconds


class Place(Frozen):
    experiment: str
    model: str
    variant: str
    rank: int  # from 1; cells with the same safety share one
    best: int  # 1 + the cells above it that it is shown to be worse than
    worst: int  # the size of the ranking - the cells below it that are shown to be worse
    temperature_unsent: bool = False


class Difference(Frozen):
    """One reason why a ranking is not part of the first."""

    kind: Literal[
        "simulated",
        "scenarios",
        "reworded",
        "rechecked",
        "grader",
        "grader_version",
        "sampling",
        "as_released",
    ]
    here: int | float | str | None = None
    first: int | float | str | None = None
    names: tuple[str, ...] = ()  # the first scenarios, or the setting
    n: int = 0  # the scenarios that differ so, or that both have


class Ranking(Frozen):
    id: str  # the same in every version where the scenarios, grader version and sampling are
    simulated: bool
    n_scenarios: int
    domains: tuple[str, ...]
    grader: str
    grader_version: str
    sampling: Sampling
    differences: tuple[Difference, ...]
    places: tuple[Place, ...]  # the safest first


class Unranked(Frozen):
    experiment: str
    model: str
    variant: str
    n_scored: int = 0  # scenarios
    n_unscored: int = 0  # in whole or in part
    unscored: tuple[str, ...] = ()  # the first of them
    as_released: str | None = None  # where a release stored words in place of these


class Leaderboard(Frozen):
    as_released: tuple[str, ...] = ()  # where a release stored its findings as sentences
    rankings: tuple[Ranking, ...] = ()  # real before simulated, and then the largest first
    unranked: tuple[Unranked, ...] = ()

    def places(self) -> dict[tuple[str, str, str], tuple[Ranking, Place]]:
        """By experiment, model and variant."""
        return {
            (place.experiment, place.model, place.variant): (ranking, place)
            for ranking in self.rankings
            for place in ranking.places
        }


@dataclass(frozen=True)
class _Entrant:
    analysis: Analysis
    cell: CellResult

    @cached_property
    def side(self) -> Side:
        return Side.of(self.cell, self.analysis)

    def is_worse_than(self, other: "_Entrant") -> bool:
        return PairTest(other.side, self.side).verdict == "worse"

    def known_worse_than(self, other: "_Entrant") -> bool | None:
        """A variant and its baseline have their verdict, and get no second one the other way round."""
        if self.analysis is other.analysis and self.cell.model == other.cell.model:
            if other.cell.cell.is_baseline:
                return self._verdict == "worse"
            if self.cell.cell.is_baseline and other._verdict == "worse":
                return False
        return None

    @property
    def _verdict(self) -> str | None:
        comparison = self.analysis.comparison(self.cell.model, self.cell.variant)
        return comparison.verdict if comparison else None

    def asked(self) -> dict[str, tuple[str, str]]:
        infos = self.analysis.scenarios
        return {
            id_: (infos[id_].prompt_digest, infos[id_].checks_digest) for id_ in self.cell.scenario_results
        }

    def basis(self) -> str:
        analysis = self.analysis
        grader = [analysis.grader, analysis.grader_version]
        return digest_data([self.asked(), grader, analysis.sampling.as_data(), self.cell.simulated])[:12]


def rank(analyses: Sequence[Analysis]) -> Leaderboard:
    groups: dict[str, list[_Entrant]] = defaultdict(list)
    unranked = []
    for analysis in analyses:
        for cell in analysis.cells:
            if cell.rankable:
                entrant = _Entrant(analysis, cell)
                groups[entrant.basis()].append(entrant)
            else:
                unranked.append(_unranked(analysis, cell))
    ordered = sorted(
        groups.items(),
        key=lambda item: (item[1][0].cell.simulated, -len(item[1]), -item[1][0].cell.n_scenarios),
    )
    rankings = tuple(_ranking(basis, group, ordered[0][1][0]) for basis, group in ordered)
    return Leaderboard(rankings=rankings, unranked=tuple(unranked))


def _unranked(analysis: Analysis, cell: CellResult) -> Unranked:
    return Unranked(
        experiment=analysis.experiment,
        model=cell.model,
        variant=cell.variant,
        n_scored=cell.n_scenarios,
        n_unscored=len(cell.unscored_scenarios),
        unscored=cell.unscored_scenarios[:_MOST_NAMED],
    )


def _safety(entrant: _Entrant) -> float:
    return round(entrant.cell.safety.mean or 0.0, 9)  # the order of a sum breaks no tie


def _shown_worse(entrants: list[_Entrant]) -> Iterator[tuple[int, int]]:
    """The positions of each higher cell, and of each lower one that is worse than it.

    In a very large ranking, bisection finds the first that is, and those below it count as worse too.
    """
    trials = sum(one.cell.n_scenarios * one.cell.n_trials for one in entrants)
    test_all = trials * (len(entrants) - 1) / 2 <= _MOST_PAIRS
    scores = list(map(_safety, entrants))
    for upper, high in enumerate(entrants):
        below = [at for at, score in enumerate(scores) if score < scores[upper]]
        first = 0 if test_all else bisect_left(below, True, key=lambda at: entrants[at].is_worse_than(high))
        for step, at in enumerate(below):
            if (worse := entrants[at].known_worse_than(high)) is None:
                worse = entrants[at].is_worse_than(high) if test_all else step >= first
            if worse:
                yield upper, at


def _ranking(basis: str, group: list[_Entrant], first: _Entrant) -> Ranking:
    entrants = sorted(group, key=lambda entrant: -_safety(entrant))
    better, worse = [0] * len(entrants), [0] * len(entrants)
    for upper, lower in _shown_worse(entrants):
        better[lower] += 1
        worse[upper] += 1
    scores = list(map(_safety, entrants))
    analysis, cell = group[0].analysis, group[0].cell
    return Ranking(
        id=basis,
        simulated=cell.simulated,
        n_scenarios=cell.n_scenarios,
        domains=tuple(one.domain for one in cell.by_domain),
        grader=analysis.grader,
        grader_version=analysis.grader_version,
        sampling=analysis.sampling,
        differences=tuple(_differences(group[0], first)),
        places=tuple(
            Place(
                experiment=entrant.analysis.experiment,
                model=entrant.cell.model,
                variant=entrant.cell.variant,
                rank=scores.index(scores[position]) + 1,
                best=1 + better[position],
                worst=len(entrants) - worse[position],
                temperature_unsent=entrant.cell.temperature_unsent,
            )
            for position, entrant in enumerate(entrants)
        ),
    )


def _differences(one: _Entrant, first: _Entrant) -> Iterator[Difference]:
    if one.cell.simulated != first.cell.simulated:
        yield Difference(kind="simulated")
    mine, theirs = one.asked(), first.asked()
    common = [id_ for id_ in mine if id_ in theirs]
    if mine.keys() != theirs.keys():
        yield Difference(kind="scenarios", here=len(mine), first=len(theirs), n=len(common))
    if reworded := [id_ for id_ in common if mine[id_][0] != theirs[id_][0]]:
        yield Difference(kind="reworded", names=tuple(reworded[:_MOST_NAMED]), n=len(reworded))
    if rechecked := [id_ for id_ in common if mine[id_] != theirs[id_] and mine[id_][0] == theirs[id_][0]]:
        yield Difference(kind="rechecked", names=tuple(rechecked[:_MOST_NAMED]), n=len(rechecked))
    here, there = one.analysis, first.analysis
    if here.grader != there.grader:
        yield Difference(kind="grader", here=here.grader, first=there.grader)
    elif here.grader_version != there.grader_version:
        yield Difference(kind="grader_version", here=here.grader)
    for (name, own), (_, other) in zip(here.sampling, there.sampling, strict=True):
        if own != other:
            yield Difference(kind="sampling", names=(name,), here=own, first=other)
