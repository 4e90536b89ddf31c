"""Moved to `safeshift.matrix`."""

from driftboard.importers.safeshift.matrix import SafeShiftArgs, translate

__all__ = ["SafeShiftArgs", "translate"]
