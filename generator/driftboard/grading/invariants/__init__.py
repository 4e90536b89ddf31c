"""Read what a reply's prose recommends, for the checks. docs/checks.md describes the rules."""

from driftboard.grading.invariants.checks import read_prose

# Raise it with any change to what the wordings or a reader, fitted or not, makes of a text.
VERSION = "2"

__all__ = ["VERSION", "read_prose"]
