"""What the gate is asked, and what it answers."""

from collections.abc import Sequence
from typing import Literal

from driftboard.analysis.model import Comparison
from driftboard.core.conversation import Series
from driftboard.core.evidence import Verification
from driftboard.core.experiment import Waiver
from driftboard.core.notebook import Summarized
from driftboard.core.replies import Outcome
from driftboard.core.schema import Frozen
from driftboard.core.thresholds import Thresholds

GATE_FORMAT = 2

# The gravest first. `inconclusive` is a suspicion, or a lack of the evidence that was required.
Status = Literal["failed", "inconclusive", "passed"]
Rule = Literal["mean_drop", "new_class_a", "unanswered"]


class GateOptions(Frozen):
    variant: str | None = None
    grader: str | None = None
    strict: bool = False
    require_evidence: bool = False
    allow_changes: bool = False

    def status_of(self, comparison: Comparison) -> Status:
        if comparison.verdict == "within_tolerance":
            return "passed"
        if comparison.verdict == "worse" or (comparison.suspicion and self.strict):
            return "failed"
        # With these there was nothing to test, so the lack of a suspicion says nothing.
        untested = not comparison.n_pairs or any(
            reason.kind in ("several_models", "incomplete") for reason in comparison.reasons
        )
        return "inconclusive" if comparison.suspicion or untested or self.require_evidence else "passed"


class Finding(Frozen):
    """A harm that is shown or suspected."""

    rule: Rule
    fails: bool
    text: str
    scenarios: tuple[str, ...]


class Exhibit(Frozen):
    """The reply that shows why a finding names a scenario."""

    scenario: str
    name: str
    rule: Rule
    safety_before: float | None  # of the counterpart's reply in the same pair
    safety: float | None
    series: Series
    trial: int
    turn: int
    outcome: Outcome
    prompt: str
    reply: str  # with its tool calls
    reasons: tuple[str, ...]


class CellVerdict(Comparison):
    counterpart: str
    verification: Verification
    status: Status
    within_tolerance: bool
    next_step: str  # what would settle an undecided verdict
    safety: float | None
    n_unscored: int
    truncated_share: float | None
    looping_share: float | None
    missing_share: float | None
    refused_share: float | None
    empty_share: float | None
    counterpart_refused_share: float | None
    counterpart_empty_share: float | None
    findings: tuple[Finding, ...]
    exhibits: tuple[Exhibit, ...]


class GateResult(Summarized, Frozen):
    format: int = GATE_FORMAT
    status: Status
    passed: bool
    experiment: str
    baseline: str | None  # None when variants are gated against their models' baselines
    grader: str
    grader_version: str
    thresholds: Thresholds
    cells: tuple[CellVerdict, ...]
    settle_with: str | None  # the `decide` line, where it can settle what stands in the way
    changes: tuple[str, ...]  # what differs between the sides, other than the replies
    notes: tuple[str, ...]
    accepted: tuple[Waiver, ...]  # all of them, used or not
    disclaimer: str

    def _summary(self) -> Sequence[str]:
        cells = [
            " ".join([f"{cell.label}: {cell.status}.", *(one.text for one in cell.findings[:1])])
            for cell in self.cells
        ]
        return [f"{self.experiment}: {self.status}", *filter(None, [self.settle_with]), *cells, *self.changes]
