"""For reports/gate.py, until it words a comparison with reports/wording.py."""

from driftboard.analysis.model import Change


def open_question(change: Change) -> str:
    return f"a drop of up to {-(change.delta.low or 0.0):.3f} is not ruled out"
