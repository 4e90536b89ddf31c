"""`trajectory`: Cause Band findings for a trajectory file."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from driftboard.core.thresholds import Thresholds
from driftboard.core.trajectory import CauseBandPolicy, Trajectory, trace
from driftboard.storage.trajectory_files import read_trajectory


@dataclass(frozen=True)
class Traced:
    case_id: str
    policy: CauseBandPolicy
    duration_threshold: int
    trajectory: Trajectory


def trajectory(file: str | PathLike[str]) -> Traced:
    """The findings and diagnostics of the bands in a trajectory file."""
    found = read_trajectory(Path(file))
    duration = found.cause_band_policy.duration_threshold or Thresholds().duration_threshold
    bands = [step.band for step in found.trajectory]
    return Traced(found.case_id or Path(file).stem, found.cause_band_policy, duration, trace(bands, duration))
