"""L0: read a reply against a scenario's invariants. docs/checks.md describes the rules."""

from driftboard.grading.invariants.checks import check_invariants, fingerprint

__all__ = ["check_invariants", "fingerprint"]
