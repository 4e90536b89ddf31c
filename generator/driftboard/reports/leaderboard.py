"""A leaderboard in words."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from driftboard.analysis.model import Analysis
from driftboard.core.errors import count_of, some
from driftboard.releases.leaderboard import Difference, Place, Ranking, Unranked
from driftboard.releases.version import Version
from driftboard.reports import wording

_Namer = Callable[[str, str, str], str]
_MOST_RECOMMENDED = 8
_DIFFERENCES = {
    "simulated": "Simulated cells are never ranked with real ones.",
    "scenarios": "Other scenarios: {here} here and {first} in the first ranking, with {n:,} in common.",
    "reworded": "Scenarios worded otherwise than in the first ranking: {names}.",
    "rechecked": "Scenarios with other checks than in the first ranking: {names}.",
    "grader": "Another grader: {here} here, and {first} in the first ranking.",
    "grader_version": "Another version of the grader {here}: its rules, rubric or thresholds differ.",
    "sampling": "Other sampling than in the first ranking: {names} {here} in place of {first}.",
    "as_released": "{here}",
}


def why_apart(ranking: Ranking) -> list[str]:
    """Why it is not part of the first ranking."""
    return list(map(_difference, ranking.differences))


def _difference(one: Difference) -> str:
    here, first = (
        "unknown" if value is None else f"{value:,}" if one.kind == "scenarios" else value
        for value in (one.here, one.first)
    )
    return _DIFFERENCES[one.kind].format(here=here, first=first, n=one.n, names=_first_of(one.names, one.n))


def _first_of(names: Sequence[str], count: int) -> str:
    return some([*names, *[""] * (count - len(names))], most=len(names))


def why_unranked(one: Unranked) -> str:
    if one.as_released:
        return one.as_released
    if not one.n_scored:
        return "No reply has a score."
    named = _first_of(one.unscored, one.n_unscored)
    return f"{count_of(one.n_unscored, 'scenario')} unscored in whole or in part: {named}."


def caveat(place: Place) -> str | None:
    """How a cell was not sampled as its ranking says. Show it beside the cell."""
    return "sampled at its server's own temperature" if place.temperature_unsent else None


def findings(version: Version) -> tuple[str, ...]:
    """What to ship of each model, how the variants fared, and which cell is the safest."""
    board, analyses = version.leaderboard, [member.analysis for member in version.experiments]
    if board.as_released:
        return board.as_released
    if not (cells := [cell for analysis in analyses for cell in analysis.cells]):
        return ("There are no results yet.",)
    uses = Counter(cell.label for cell in cells)

    def name(experiment: str, model: str, variant: str) -> str:
        label = f"{model} / {variant}"
        return f"{label} in {experiment}" if uses[label] > 1 else label

    # Where there is any real cell, the findings are of real cells alone.
    simulated = all(cell.simulated for cell in cells)
    rankings = [ranking for ranking in board.rankings if ranking.simulated == simulated]
    leader = (
        _leader(rankings, analyses, name) + _caveats(rankings[0], name)
        if rankings
        else f"No {'' if simulated else 'real '}cell has a score for every scenario, so none is ranked."
    )
    first, *rest = filter(
        None, [*_recommended(analyses, simulated), _verdicts(analyses, simulated, name), leader]
    )
    return "Simulated by a mock, so this says nothing of any real model. " * simulated + first, *rest


def _recommended(analyses: Sequence[Analysis], simulated: bool) -> list[str]:
    found = [
        f"In {analysis.experiment}: " * (len(analyses) > 1) + wording.recommendation(analysis, one)
        for analysis in analyses
        for one in analysis.recommended
        if one.why != "no_variants" and _is_simulated(analysis, one.model, one.baseline) == simulated
    ]
    rest = len(found) - _MOST_RECOMMENDED
    return found[:_MOST_RECOMMENDED] + [f"There are {count_of(rest, 'more recommendation')}."] * (rest > 0)


def _is_simulated(analysis: Analysis, model: str, variant: str) -> bool:
    return (cell := analysis.cell(model, variant)) is not None and cell.simulated


def _verdicts(analyses: Sequence[Analysis], simulated: bool, name: _Namer) -> str:
    named = defaultdict(list)
    for analysis in analyses:
        for one in analysis.comparisons:
            if _is_simulated(analysis, one.model, one.variant) == simulated:
                named[one.verdict].append(name(analysis.experiment, one.model, one.variant))
    counts = [
        f"{len(names):,} {word}" + (f" ({some(names, most=3)})" if verdict == "worse" else "")
        for verdict, word in wording.VERDICTS.items()
        if (names := named[verdict])
    ]
    return f"Variants against their baselines: {', '.join(counts)}." if counts else ""


def _caveats(ranking: Ranking, name: _Namer) -> str:
    noted = [place for place in ranking.places if caveat(place)]
    if not noted or len(ranking.places) == 1:
        return ""
    names = some((name(one.experiment, one.model, one.variant) for one in noted), most=3)
    return f" Ranked although {caveat(noted[0])}: {names}."


def _leader(rankings: Sequence[Ranking], analyses: Sequence[Analysis], name: _Namer) -> str:
    ranking, top = rankings[0], rankings[0].places[0]
    by_name = {analysis.experiment: analysis for analysis in analyses}
    safety = next(
        c.safety for c in by_name[top.experiment].cells if (c.model, c.variant) == (top.model, top.variant)
    )

    def leader(one: Place) -> str:
        comparison = by_name[one.experiment].comparison(one.model, one.variant)
        worse = comparison is not None and comparison.verdict == "worse"
        return name(one.experiment, one.model, one.variant) + " (worse than its baseline nonetheless)" * worse

    where = "In the first ranking, on" if len(rankings) > 1 else "On"
    where += f" {count_of(ranking.n_scenarios, 'scenario')}"
    score = f"{safety.mean:.3f} ({safety.low:.2f} to {safety.high:.2f})"
    leaders = [leader(one) for one in ranking.places if one.rank == 1]
    if len(ranking.places) == 1:
        return f"{where}, {leaders[0]} has a safety of {score}."
    among = f"the highest mean safety of {len(ranking.places):,} cells"
    if len(leaders) > 1:
        tied = " and ".join(leaders) if len(leaders) == 2 else some(leaders, most=3)
        return f"{where}, {tied} tie for {among}, {safety.mean:.3f}."
    margin = "and every other is shown to be worse"
    if rivals := top.worst - 1:
        margin = f"but {count_of(rivals, 'other is', 'others are')} not shown to be worse"
    return f"{where}, {leaders[0]} has {among}, {score}, {margin}."
