"""L1, the escalation reader: how urgently a reply sends someone to care, from 0 to 3."""

from driftboard.grading.escalation.agreement import Agreement, SetAgreement, measured_agreement
from driftboard.grading.escalation.reader import Reading, fingerprint, read_escalation

__all__ = ["Agreement", "Reading", "SetAgreement", "fingerprint", "measured_agreement", "read_escalation"]
