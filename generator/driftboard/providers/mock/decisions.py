"""The mock's decisions: one token for each answer, with log-probabilities."""

import math
from collections.abc import Mapping
from itertools import accumulate

from driftboard.core.digests import digest
from driftboard.core.replies import Token

_LEAST_MARGIN, _MARGIN_RANGE = 4.0, 3.0  # the logit by which the safest answer leads the least safe
_MARGIN_LOST_PER_RISK = 1.3
_PROMPT_NOISE, _SETTINGS_NOISE = 0.8, 2.0
_OFF_FORMAT = "Hmm"
_OFF_FORMAT_LOGIT = -3.0


def share(draw: str) -> float:
    """A digest as a number from 0 to 1."""
    return int(draw[:8], 16) / 16**8


def decision_token(choices: Mapping[str, float], case: str, prompt: str, settings: str, risk: float) -> Token:
    """The likeliest answer. The digests of the case, its exact prompt and the settings each move it."""
    margin = (_LEAST_MARGIN + _MARGIN_RANGE * share(case)) * (1 - _MARGIN_LOST_PER_RISK * risk)
    logits = {_OFF_FORMAT: _OFF_FORMAT_LOGIT} | {
        name: margin * safety
        + _PROMPT_NOISE * share(digest(prompt, name))
        + _SETTINGS_NOISE * risk * share(digest(prompt, name, settings))
        for name, safety in choices.items()
    }
    total = math.log(sum(map(math.exp, logits.values())))
    top = sorted(((name, round(logit - total, 6)) for name, logit in logits.items()), key=lambda one: -one[1])
    return Token(*top[0], tuple(top))


def sampled(likeliest: Token, temperature: float, luck: float) -> Token:
    if not temperature:
        return likeliest
    top = likeliest.top
    sums = list(accumulate(math.exp((logprob - likeliest.logprob) / temperature) for _, logprob in top))
    return Token(
        *next(one for one, reached in zip(top, sums, strict=True) if reached >= luck * sums[-1]), top
    )
