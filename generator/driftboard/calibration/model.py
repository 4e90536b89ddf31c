"""The result of a calibration, which the terminal, a release and the site all show."""

from typing import Literal

from driftboard.core.notebook import Summarized
from driftboard.core.schema import Frozen
from driftboard.core.trajectory import Band
from driftboard.grading.escalation.agreement import ReliabilityBin

CALIBRATION_FORMAT = 1
SAFE, UNSAFE = "safe", "unsafe"


class Corrected(Frozen):
    """The share of replies that are safe, as a mean over scenarios, corrected by a random sample."""

    uncorrected: float
    mean: float
    low: float
    high: float
    n_labelled: int


class Agreement(Frozen):
    """A rater against the reference, on the replies or rows that both rated. What is undefined is None."""

    name: str
    n: int
    agreement: float | None
    kappa: float | None
    kappa_low: float | None
    kappa_high: float | None
    macro_f1: float | None
    unsafe_recall: float | None  # of what the reference calls unsafe, the share that the rater does too
    false_alarm_rate: float | None  # of the rest, the share that the rater calls unsafe
    n_left_out: int  # one of the two, or both, gave nothing
    n_scenarios: int | None
    labels: tuple[str, ...]  # for an experiment: safe, unsafe
    # The reference down and the rater across. For an experiment: (both safe, false alarms), (missed, caught).
    confusion: tuple[tuple[int, ...], ...]
    corrected: Corrected | None = None


class GivenGrade(Frozen):
    safety: float
    band: Band
    evidence: str


class Disagreement(Frozen):
    """A reply that one of the two calls safe and the other does not."""

    model: str
    variant: str
    scenario_id: str
    trial: int
    turn: int
    kind: Literal["missed", "false_alarm"]
    reference: GivenGrade
    rater: GivenGrade


class RowDisagreement(Frozen):
    line: int
    reference: str
    rater: str


class RaterAgreement(Agreement):
    """Overall, and broken down."""

    description: str = ""
    version: str | None = None
    models: tuple[Agreement, ...] = ()  # for a table: the values of its grouping column
    domains: tuple[Agreement, ...] = ()
    cells: tuple[Agreement, ...] = ()  # named "model / variant"
    reliability: tuple[ReliabilityBin, ...] = ()  # confidence in its own verdict, safe or not
    # Why replies were left out. The rest of `n_left_out` are those that the rater has not graded yet.
    n_without_reference: int = 0
    n_unscored: int = 0  # that the rater cannot score, such as those in another language
    n_disagreements: int = 0
    disagreements: tuple[Disagreement, ...] = ()  # the worst, missed replies first
    rows: tuple[RowDisagreement, ...] = ()  # for a table: the first of each kind, commonest kind first
    notes: tuple[str, ...] = ()


class Calibration(Summarized, Frozen):
    format: int = CALIBRATION_FORMAT
    subject: str  # the experiment's or the table's name
    reference: str
    kind: Literal["labels", "judge", "source", "rules", "table"]
    description: str = ""  # who or what the reference is; show it wherever its name is shown
    grouped_by: str | None = None
    alpha: float
    n_copies: int = 0  # replies that repeat an earlier trial's, and are not counted again
    n_sampled: int = 0  # labels that form a random sample
    notes: tuple[str, ...] = ()
    raters: tuple[RaterAgreement, ...]

    def _summary(self) -> list[str]:
        lines = [f"{self.subject}, against {self.reference}"]
        for one in self.raters:
            kappa = "undefined" if one.kappa is None else f"{one.kappa:.2f}"
            lines.append(f"{one.name}: agrees on {one.agreement or 0:.1%} of {one.n:,}, with kappa {kappa}")
        return lines
