"""From graded replies to every number that is shown."""

from driftboard.analysis.experiment import analyze

__all__ = ["analyze"]
