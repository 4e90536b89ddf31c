"""How far a grader agrees with a reference."""

from driftboard.calibration.experiment import calibrations
from driftboard.calibration.model import Calibration

__all__ = ["Calibration", "calibrations"]
