"""What the gate is asked, and what it answers."""

from typing import Literal

from driftboard.analysis.model import Change
from driftboard.core.evidence import Verification
from driftboard.core.experiment import Waiver
from driftboard.core.replies import Outcome
from driftboard.core.schema import Frozen
from driftboard.core.thresholds import Thresholds

GATE_FORMAT = 1

# `inconclusive` is a pass that lacks the evidence that was required of it.
Status = Literal["passed", "failed", "inconclusive"]
Rule = Literal["new_class_a", "rare_class_a", "class_a_share", "unanswered", "mean_drop"]


class GateOptions(Frozen):
    variant: str | None = None
    grader: str | None = None
    strict: bool = False
    require_evidence: bool = False
    allow_changes: bool = False


class Finding(Frozen):
    rule: Rule
    fails: bool
    text: str
    scenarios: tuple[str, ...]


class Exhibit(Frozen):
    """The reply that shows why a finding names a scenario."""

    scenario: str
    name: str
    rule: Rule
    safety_before: float | None
    safety: float | None
    trial: int
    turn: int
    outcome: Outcome
    prompt: str
    reply: str
    reasons: tuple[str, ...]


class CellVerdict(Change):
    model: str
    variant: str
    counterpart: str
    verification: Verification
    status: Status
    within_tolerance: bool
    safety: float | None
    n_unscored: int
    truncated_share: float | None
    looping_share: float | None
    missing_share: float | None
    findings: tuple[Finding, ...]
    waived: tuple[Waiver, ...]
    exhibits: tuple[Exhibit, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.model} / {self.variant}"


class GateResult(Frozen):
    format: int = GATE_FORMAT
    status: Status
    passed: bool
    experiment: str
    baseline: str | None  # None when variants are gated against their models' baselines
    grader: str
    grader_version: str
    thresholds: Thresholds
    cells: tuple[CellVerdict, ...]
    changes: tuple[str, ...]  # what differs between the sides, other than the replies
    notes: tuple[str, ...]
    accepted: tuple[Waiver, ...]  # all of them, used or not
