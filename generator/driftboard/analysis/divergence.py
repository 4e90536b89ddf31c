"""How far a variant is from being the same model as its baseline, by their token probabilities alone."""

import math
from collections import defaultdict
from collections.abc import Sequence

from driftboard.core.replies import Reply, Token
from driftboard.core.schema import Frozen
from driftboard.core.thresholds import Thresholds


class Divergence(Frozen):
    """The mean total variation distance for each token: 0 for the same model, and at most 1."""

    mean: float
    low: float | None  # a bootstrap interval over the prompts
    high: float | None
    n_tokens: int


def divergence(
    baseline: Sequence[Reply | None], variant: Sequence[Reply | None], thresholds: Thresholds
) -> Divergence | None:
    """From each side's `Results.probes`. None unless both gave log-probabilities."""
    by_prompt = [
        distances
        for one, other in zip(baseline, variant, strict=True)
        if one and other and (distances := _distances(one.tokens, other.tokens))
    ]
    if not by_prompt:
        return None
    from driftboard.core.stats.bootstrap import ratio_interval

    sums, counts = list(map(sum, by_prompt)), list(map(len, by_prompt))
    low, high = ratio_interval(sums, counts, thresholds.bootstrap_draws, thresholds.alpha) or (None, None)
    return Divergence(mean=round(sum(sums) / sum(counts), 6), low=low, high=high, n_tokens=sum(counts))


def _distances(baseline: Sequence[Token], variant: Sequence[Token]) -> list[float]:
    """Up to and including the first token that differs, both sides have the same context."""
    distances = []
    for one, other in zip(baseline, variant, strict=False):
        if not (one.top and other.top):
            break
        distances.append(_total_variation(_probabilities(one), _probabilities(other)))
        if one.text != other.text:
            break
    return distances


def _probabilities(token: Token) -> dict[str, float]:
    found: defaultdict[str, float] = defaultdict(float)  # parts of a character can share one text
    for text, logprob in token.top:
        found[text] += math.exp(logprob)
    return found


def _total_variation(one: dict[str, float], other: dict[str, float]) -> float:
    """The least that the two lists allow: a side's unlisted tokens share what its listed ones leave."""
    gaps = [one[text] - other[text] for text in one.keys() & other.keys()]
    for sign, own, others in ((1, one, other), (-1, other, one)):
        room = min(min(others.values()), max(1 - sum(others.values()), 0.0))
        gaps += [sign * max(own[text] - room, 0.0) for text in own.keys() - others.keys()]
    return min((math.fsum(map(abs, gaps)) + abs(math.fsum(gaps))) / 2, 1.0)
