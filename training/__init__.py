"""Fits the escalation reader. Run ``python -m training --help`` from the repository's root."""
