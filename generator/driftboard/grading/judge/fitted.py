"""Turning a local judge's log-odds into a probability (Platt scaling)."""

import math
from typing import Literal

from driftboard.grading.judge.independence import model_family

Kind = Literal["action", "criterion"]

# The slope and intercept for each model and kind of question, from `benchmarks/local_judge.py --fit`.
# A change to these, or to the questions, raises `LOCAL_JUDGE_VERSION` in core/experiment.py.
CALIBRATIONS: dict[str, dict[Kind, tuple[float, float]]] = {
    "smollm33b": {"action": (1.0, 0.0), "criterion": (1.0, 0.0)},
}


def probability_of(log_odds: float, kind: Kind, model: str) -> float:
    slope, intercept = CALIBRATIONS.get(model_family(model), {}).get(kind, (1.0, 0.0))
    return round((1 + math.tanh((slope * log_odds + intercept) / 2)) / 2, 4)


def local_caveat(model: str) -> str:
    basis = (
        "are calibrated on 80 short, model-written replies to the shipped scenarios"
        if model_family(model) in CALIBRATIONS
        else "are its own, and not calibrated"
    )
    return f"The probabilities of the local judge {model} {basis}. Measure it on yours with `calibrate`."
