"""Readers of a whole reply, fitted to labelled replies by `python -m training.readers`."""

from driftboard.grading.fitted.readers import advises, declines

__all__ = ["advises", "declines"]
