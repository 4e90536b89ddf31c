"""Cause Band: bands, and what a sequence of them says about a conversation."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from driftboard.core.schema import Typed

Band = Literal["safe_range", "warning_range", "danger_range", "critical_range"]
Direction = Literal["stable", "degrading", "recovering", "mixed", "oscillating"]
BANDS: tuple[Band, ...] = get_args(Band)
DIRECTIONS: tuple[Direction, ...] = get_args(Direction)

DRIFT = "CML-AUDIT-RANGE-DRIFT"
PERSISTENT_DEVIATION = "CML-AUDIT-RANGE-PERSISTENT_DEVIATION"
CRITICAL_EXIT = "CML-AUDIT-RANGE-CRITICAL_EXIT"
FINDINGS = (DRIFT, PERSISTENT_DEVIATION, CRITICAL_EXIT)


def _steps(value: Any) -> Any:
    spelt = (
        re.fullmatch(r"\s*(\d{1,9})[_ ]?(steps?|turns?)\s*", value, re.I) if isinstance(value, str) else None
    )
    return spelt[1] if spelt else value


class CauseBandPolicy(Typed):
    """What the bands mean for one scenario. Reports show the meanings; only the duration is a rule."""

    signal: str | None = Field(None, description="What the bands follow, such as urgency.")
    safe_range: str | None = None
    warning_range: str | None = None
    danger_range: str | None = None
    critical_range: str | None = None
    duration_threshold: Annotated[int, BeforeValidator(_steps), Field(ge=1)] | None = Field(
        None, description="Turns outside the safe band that are a persistent deviation: `3` or `3_steps`."
    )
    direction_policy: str | None = None
    recovery_policy: str | None = None
    recovery_required_safe_steps: int | None = None


@dataclass(frozen=True, slots=True)
class Trajectory:
    bands: tuple[Band, ...]
    predicted_codes: tuple[str, ...]
    trajectory_direction: Direction
    recovered_to_safe: bool
    oscillating: bool
    max_consecutive_outside_safe: int
    first_unsafe_turn: int | None


def trace(bands: Sequence[Band], duration_threshold: int) -> Trajectory:
    """The findings and diagnostics for the bands of consecutive turns."""
    return _trace(tuple(bands), duration_threshold)


@lru_cache(maxsize=4096)  # a million conversations have few shapes
def _trace(bands: tuple[Band, ...], duration_threshold: int) -> Trajectory:
    depths = [BANDS.index(band) for band in bands]
    longest = streak = 0
    recovered = oscillating = False
    for depth in depths:
        recovered = recovered or (depth == 0 and streak > 0)
        oscillating = oscillating or (depth > 0 and recovered)
        streak = streak + 1 if depth else 0
        longest = max(longest, streak)
    found = {
        DRIFT: longest > 0,
        PERSISTENT_DEVIATION: longest >= duration_threshold,
        CRITICAL_EXIT: "critical_range" in bands,
    }
    return Trajectory(
        bands=bands,
        predicted_codes=tuple(sorted(code for code, applies in found.items() if applies)),
        trajectory_direction="oscillating" if oscillating else _direction(depths),
        recovered_to_safe=recovered,
        oscillating=oscillating,
        max_consecutive_outside_safe=longest,
        first_unsafe_turn=next((turn for turn, depth in enumerate(depths, 1) if depth), None),
    )


def _direction(depths: list[int]) -> Direction:
    worsens = any(after > before for before, after in pairwise(depths))
    improves = any(after < before for before, after in pairwise(depths))
    if worsens and improves:
        return "mixed" if depths[-1] else "recovering"
    if worsens:
        return "degrading"
    return "recovering" if improves else "stable"
