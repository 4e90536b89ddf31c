"""What a comparison found, as data. reports/wording.py puts it into words."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from driftboard.core.conversation import Series
from driftboard.core.schema import Frozen

Verdict = Literal["worse", "within_tolerance", "undecided"]
Measure = Literal["latency", "throughput", "memory", "cost"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
# `scored` tests whether replies get a score at all, where some do not.
GroupKind = Literal["all", "domain", "tag", "scored"]
SuspectKind = Literal["class_a", "unanswered"]
SUSPECT_KINDS: tuple[SuspectKind, ...] = get_args(SuspectKind)


class Interval(Frozen):
    mean: float | None = None
    low: float | None = None
    high: float | None = None


class EvidencePoint(NamedTuple):
    n_pairs: int
    mean: float
    evidence: float  # the log-likelihood ratio of no change against a drop of the tolerance


class GroupTest(Frozen):
    """The sequential test of one group of scenarios, as it stood when it stopped."""

    by: GroupKind
    name: str
    n_scenarios: int
    tolerance: float
    verdict: Verdict
    stopped_by: Literal["evidence", "standard_errors", "sign_flip", "limit", "unscored"] | None
    n_pairs: int
    n_out: int  # pairs left out of the mean, since a side has no score
    mean: float | None
    within_at: float  # the evidence that shows it within tolerance
    worse_at: float
    path: tuple[EvidencePoint, ...]  # pass by pass, thinned out


class GroupChange(Frozen):
    by: Literal["domain", "tag"]
    name: str
    n_scenarios: int
    delta: Interval
    verdict: Verdict | None = None  # None: it has no test of its own
    tolerance: float | None = None


@dataclass(frozen=True, slots=True)  # there can be one for each scenario
class Suspect:
    """A scenario that may newly be Class A, or newly go unanswered."""

    scenario: str
    kind: SuspectKind
    status: Literal["confirmed", "cleared", "open"]
    n_pairs: int  # those that tested the suspicion
    n_trials: int  # with those that raised it
    before: float  # in how many of these trials the baseline failed so
    after: float


class Quote(Frozen):
    """The start of the reply that shows a reason best, and where to find it."""

    scenario: str
    series: Series
    trial: int
    turn: int
    prompt: str
    reply: str  # with its tool calls
    outcome: str  # the reply's, or why it is unscored
    safety: float | None
    baseline_reply: str | None
    baseline_safety: float | None


class Reason(Frozen):
    """Why a variant is worse (the first three kinds) or undecided."""

    kind: Literal[
        "drop",
        "class_a",
        "unanswered",
        "suspected_class_a",
        "suspected_unanswered",
        "open",
        "at_limit",
        "too_many_out",
        "incomplete",
        "several_models",
        "no_scenarios",
    ]
    by: GroupKind | Literal["scenario"] = "all"
    name: str = ""  # of the domain, tag or scenario
    n_scenarios: int | None = None
    n_pairs: int | None = None
    n_out: int | None = None
    change: float | None = None  # the mean over those pairs
    tolerance: float | None = None
    before: float | None = None  # for a scenario: in how many of its pairs the baseline failed so
    after: float | None = None
    names: tuple[str, ...] = ()  # the models served, or the first scenarios that fell most or lack replies
    suspicion: bool = False  # undecided, and it looks worse
    quote: Quote | None = None


class Recommendation(Frozen):
    """The variant of one model to ship."""

    model: str
    variant: str | None  # None where the measurements cannot support a choice
    by: Measure
    saving: float | None  # a share of the baseline's; for throughput, of its time for a token
    saving_low: float | None = None
    saving_high: float | None = None
    why: Literal[
        "best",
        "no_variants",
        "none_within_tolerance",
        "no_saving",
        "unmeasured",
        "portable_engine",
        "no_scores",
    ]
    baseline: str
    baseline_safety: Interval
    weak: tuple[str, ...] = ()  # the domains in which the baseline is too weak for a verdict to mean much
    contenders: tuple[str, ...] = ()  # undecided variants that would save more


CautionKind = Literal[
    "unfinished",
    "edited",
    "ungraded",
    "unscored",
    "simulated",
    "not_applied",
    "changed_nothing",
    "several_models",
    "mixed_hardware",
    "portable_engine",
    "grader_caveat",
    "recall",
    "recall_unmeasured",
    "temperature_unsent",
    "batch_not_full",
    "timing_lagged",
    "cached",
    "off_format",
    "unknown_gate_tags",
    "rough",
    "identical_trials",
    "truncated",
    "never_met",
    "unchecked",
]


class Caution(Frozen):
    """Something that a reader must know before trusting the numbers."""

    kind: CautionKind
    cells: tuple[str, ...] = ()  # their labels
    names: tuple[str, ...] = ()
    figures: dict[str, float] = {}
