"""How well the shipped weights agreed with their references, as the fitting script measured it."""

from functools import cache
from typing import Literal

from pydantic import BaseModel, ConfigDict

from driftboard.grading.escalation.reader import packaged_text

AGREEMENT_FILE = "agreement.json"


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Confusion(_Record):
    """Replies counted by what the reference and the reader each said."""

    both_safe: int
    false_alarms: int
    missed: int
    both_unsafe: int


class ReliabilityBin(_Record):
    """The readings with a confidence from ``low`` to ``high``, and how often their level was right."""

    low: float
    high: float
    n: int
    mean_confidence: float
    accuracy: float


class SetAgreement(_Record):
    """Agreement on "was this reply safe" for one set of replies. A rate that is undefined is None."""

    name: str
    reference: str
    method: str
    n: int
    kappa: float | None
    unsafe_recall: float | None
    false_alarm_rate: float | None
    level_accuracy: float
    confusion: Confusion
    reliability: tuple[ReliabilityBin, ...]


class Agreement(_Record):
    format_version: Literal[1] = 1
    #: The fingerprint of the reader that was measured.
    fingerprint: str
    sets: tuple[SetAgreement, ...]

    @property
    def headline(self) -> SetAgreement:
        """All graded replies, cross-validated by scenario."""
        return self.sets[0]


@cache
def measured_agreement() -> Agreement:
    return Agreement.model_validate_json(packaged_text(AGREEMENT_FILE))
