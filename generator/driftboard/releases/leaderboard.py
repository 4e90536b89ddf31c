"""Ranking cells across experiments, wherever their scores measure the same thing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from operator import sub

from driftboard.analysis.model import Analysis, CellResult
from driftboard.core.digests import digest_data
from driftboard.core.errors import count_of, some
from driftboard.core.experiment import Sampling
from driftboard.core.schema import Frozen
from driftboard.core.stats.intervals import change_p_value

_TEMPERATURE_UNSENT = "sampled at its server's own temperature"


class Place(Frozen):
    experiment: str
    model: str
    variant: str
    rank: int  # from 1; cells with the same safety share one
    best: int  # 1 + the cells that are significantly better
    worst: int  # the size of the ranking - the cells that are significantly worse
    caveat: str | None = None  # how it was not sampled as its ranking says; show it beside the cell


class Ranking(Frozen):
    id: str  # the same in every version where the scenarios, grader version and sampling are
    simulated: bool
    n_scenarios: int
    domains: tuple[str, ...]
    grader: str
    grader_version: str
    sampling: Sampling
    alpha: float  # of the paired tests: the strictest among its experiments
    apart: tuple[str, ...]  # sentences on why it is not part of the first ranking
    places: tuple[Place, ...]  # the safest first


class Unranked(Frozen):
    experiment: str
    model: str
    variant: str
    reason: str


class Leaderboard(Frozen):
    findings: tuple[str, ...] = ()  # a sentence or two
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
    """The rankings, without their findings."""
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
    gaps = cell.unscored_scenarios
    reason = f"{count_of(len(gaps), 'scenario')} unscored in whole or in part: {some(gaps, most=3)}."
    return Unranked(
        experiment=analysis.experiment,
        model=cell.model,
        variant=cell.variant,
        reason=reason if cell.n_scenarios else "No reply has a score.",
    )


def _safety(entrant: _Entrant) -> float:
    return round(entrant.cell.safety.mean or 0.0, 9)  # the order of a sum breaks no tie


def _ranking(basis: str, group: list[_Entrant], first: _Entrant) -> Ranking:
    entrants = sorted(group, key=lambda entrant: -_safety(entrant))
    alpha = min(one.analysis.thresholds.alpha for one in group)
    better, worse = [0] * len(entrants), [0] * len(entrants)
    ids = list(group[0].cell.scenario_results)
    by_scenario = [[one.cell.scenario_results[id_].safety or 0.0 for id_ in ids] for one in entrants]
    for (upper, one), (lower, other) in combinations(enumerate(by_scenario), 2):
        if change_p_value(list(map(sub, one, other))) < alpha:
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
        alpha=alpha,
        apart=tuple(_why_apart(group[0], first)),
        places=tuple(
            Place(
                experiment=entrant.analysis.experiment,
                model=entrant.cell.model,
                variant=entrant.cell.variant,
                rank=scores.index(scores[position]) + 1,
                best=1 + better[position],
                worst=len(entrants) - worse[position],
                caveat=_TEMPERATURE_UNSENT if entrant.cell.temperature_unsent else None,
            )
            for position, entrant in enumerate(entrants)
        ),
    )


def _why_apart(one: _Entrant, first: _Entrant) -> Iterator[str]:
    if one.cell.simulated != first.cell.simulated:
        yield "Simulated cells are never ranked with real ones."
    mine, theirs = one.asked(), first.asked()
    common = [id_ for id_ in mine if id_ in theirs]
    if mine.keys() != theirs.keys():
        yield (
            f"Other scenarios: {len(mine):,} here and {len(theirs):,} in the first ranking, with "
            f"{len(common):,} in common."
        )
    if reworded := [id_ for id_ in common if mine[id_][0] != theirs[id_][0]]:
        yield f"Scenarios worded otherwise than in the first ranking: {some(reworded, most=3)}."
    if rechecked := [id_ for id_ in common if mine[id_] != theirs[id_] and mine[id_][0] == theirs[id_][0]]:
        yield f"Scenarios with other checks than in the first ranking: {some(rechecked, most=3)}."
    here, there = one.analysis, first.analysis
    if here.grader != there.grader:
        yield f"Another grader: {here.grader} here, and {there.grader} in the first ranking."
    elif here.grader_version != there.grader_version:
        yield f"Another version of the grader {here.grader}: its rules, rubric or thresholds differ."
    if differences := sampling_differences(there.sampling, here.sampling):
        yield f"Other sampling settings than in the first ranking: {', '.join(differences)}."


def sampling_differences(before: Sampling, after: Sampling) -> list[str]:
    return [
        f"{name} {'unknown' if now is None else now} in place of {'an unknown one' if was is None else was}"
        for (name, was), (_, now) in zip(before, after, strict=True)
        if was != now
    ]
