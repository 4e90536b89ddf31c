"""The regression gate: may this ship?"""

from driftboard.gate.matching import Matching, NothingToGate, match, match_variants
from driftboard.gate.model import GateOptions, GateResult

__all__ = ["GateOptions", "GateResult", "Matching", "NothingToGate", "match", "match_variants"]
