"""The regression gate: may this ship?"""

from driftboard.gate.forms import NothingToGate, gate_between, gate_variants
from driftboard.gate.model import GateOptions, GateResult

__all__ = ["GateOptions", "GateResult", "NothingToGate", "gate_between", "gate_variants"]
