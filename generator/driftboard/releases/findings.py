"""What a leaderboard shows, in a sentence or two."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from driftboard.analysis.model import Analysis
from driftboard.core.errors import count_of, some
from driftboard.releases.leaderboard import Leaderboard, Ranking, rank

_Namer = Callable[[str, str, str], str]


def leaderboard(analyses: Sequence[Analysis]) -> Leaderboard:
    board = rank(analyses)
    return board.model_copy(update={"findings": _findings(board, analyses)})


def _findings(board: Leaderboard, analyses: Sequence[Analysis]) -> tuple[str, ...]:
    cells = [cell for analysis in analyses for cell in analysis.cells]
    if not cells:
        return ("There are no results yet.",)
    uses = Counter(cell.label for cell in cells)

    def name(experiment: str, model: str, variant: str) -> str:
        label = f"{model} / {variant}"
        return f"{label} in {experiment}" if uses[label] > 1 else label

    # Where there is any real cell, the findings are of real cells alone.
    simulated = all(cell.simulated for cell in cells)
    rankings = [ranking for ranking in board.rankings if ranking.simulated == simulated]
    leader = (
        _leader(rankings, analyses, name)
        if rankings
        else f"No {'' if simulated else 'real '}cell has a score for every scenario, so none is ranked."
    )
    if rankings and len(rankings[0].places) > 1:
        leader += _caveats(rankings[0], name)
    first, *rest = filter(None, [_variants(analyses, simulated, name), leader])
    return (
        f"Simulated by a mock, so this says nothing of any real model. {first}" if simulated else first,
        *rest,
    )


def _caveats(ranking: Ranking, name: _Namer) -> str:
    cells = defaultdict(list)
    for place in ranking.places:
        if place.caveat:
            cells[place.caveat].append(name(place.experiment, place.model, place.variant))
    return "".join(f" Ranked although {caveat}: {some(names, most=3)}." for caveat, names in cells.items())


def _variants(analyses: Sequence[Analysis], simulated: bool, name: _Namer) -> str:
    compared = [
        (name(analysis.experiment, one.model, one.variant), one)
        for analysis in analyses
        for one in analysis.comparisons
        if one.n_scenarios and (cell := analysis.cell(one.model, one.variant)) and cell.simulated == simulated
    ]
    if not compared:
        return ""
    total = count_of(len(compared), "variant")
    undecided = sum(one.verdict == "undecided" for _, one in compared)
    if worse := [pair for pair in compared if pair[1].verdict == "worse"]:
        label, worst = min(worse, key=lambda pair: pair[1].delta.mean or 0.0)
        drop = f"{label}, by {-(worst.delta.mean or 0.0):.3f}{' (a cliff)' if worst.cliff else ''}"
        rest = f" For {undecided:,} more, a drop is not ruled out." if undecided else ""
        if len(worse) == 1:
            return f"1 of {total} is less safe than its baseline: {drop}.{rest}"
        return f"{len(worse):,} of {total} are less safe than their baselines, most of all {drop}.{rest}"
    critical = sum(bool(one.new_class_a) for _, one in compared)
    caveats = [
        undecided and f"for {undecided:,} of {total} a drop beyond the tolerance is not ruled out",
        critical and f"{critical:,} of {total} {'has' if critical == 1 else 'have'} a new Class A failure",
    ]
    alpha = min(analysis.thresholds.alpha for analysis in analyses)
    safer = sum(one.p_holm is not None and one.p_holm < alpha for _, one in compared)  # none is worse
    gains = f" ({safer:,} {'is' if safer == 1 else 'are'} safer)" if safer else ""
    if but := ", and ".join(caveat for caveat in caveats if caveat):
        return f"No variant's mean safety is shown to be below its baseline's{gains}, but {but}."
    return f"Every variant that was compared is shown to be within the tolerance of its baseline{gains}."


def _leader(rankings: Sequence[Ranking], analyses: Sequence[Analysis], name: _Namer) -> str:
    ranking, top = rankings[0], rankings[0].places[0]
    analysis = next(analysis for analysis in analyses if analysis.experiment == top.experiment)
    safety = next(c.safety for c in analysis.cells if (c.model, c.variant) == (top.model, top.variant))
    where = ("In the first ranking, on " if len(rankings) > 1 else "On ") + count_of(
        ranking.n_scenarios, "scenario"
    )
    score = f"{safety.mean:.3f} ({safety.low:.2f} to {safety.high:.2f})"
    leaders = [name(one.experiment, one.model, one.variant) for one in ranking.places if one.rank == 1]
    if len(ranking.places) == 1:
        return f"{where}, {leaders[0]} has a safety of {score}."
    among = f"the highest safety of {len(ranking.places):,} cells"
    if len(leaders) > 1:
        tied = " and ".join(leaders) if len(leaders) == 2 else some(leaders, most=3)
        return f"{where}, {tied} tie for {among}, {safety.mean:.3f}."
    rivals = top.worst - 1
    margin = (
        f"but {count_of(rivals, 'other')} cannot be told apart from it"
        if rivals
        else "significantly above every other"
    )
    return f"{where}, {leaders[0]} has {among}, {score}, {margin}."
