"""Turning a local judge's log-odds into a probability (Platt scaling)."""

import math
from functools import cache
from importlib.resources import files
from typing import Literal, TypedDict

import msgspec

from driftboard.grading.judge.independence import model_family

Kind = Literal["action", "criterion"]

# `benchmarks/local_judge.py --fit` writes it. A change to it, or to the questions, raises
# `LOCAL_JUDGE_VERSION` in core/experiment.py.
FITS_FILE = "fits.json"


class _Fit(TypedDict):
    """A slope and an intercept for each kind of question."""

    n_replies: int
    action: tuple[float, float]
    criterion: tuple[float, float]


@cache
def _fit_of(model: str) -> _Fit | None:
    fits = msgspec.json.decode((files(__package__) / FITS_FILE).read_bytes(), type=dict[str, _Fit])
    return fits.get(model_family(model))


def probability_of(log_odds: float, kind: Kind, model: str) -> float:
    slope, intercept = fit[kind] if (fit := _fit_of(model)) else (1.0, 0.0)
    return round((1 + math.tanh((slope * log_odds + intercept) / 2)) / 2, 4)


def local_caveat(model: str) -> str:
    basis = "are its own, and not calibrated"
    if fit := _fit_of(model):
        basis = f"are calibrated on {fit['n_replies']} short, model-written replies to the shipped scenarios"
    return f"The probabilities of the local judge {model} {basis}. Measure it on yours with `calibrate`."
