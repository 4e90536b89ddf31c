"""Every number that is shown anywhere, computed once.

A release stores an `Analysis` as JSON, and its pages, diffs and dataset are made from that alone. It holds no
sentence of its own, and no endpoint, host name, path or server's error text. What was not measured is None.
"""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import field_serializer, model_validator

from driftboard.analysis.divergence import Divergence
from driftboard.analysis.findings import Caution, GroupChange, GroupTest, Reason, Recommendation, Suspect
from driftboard.analysis.findings import Interval as Interval
from driftboard.analysis.findings import Measure as Measure
from driftboard.analysis.findings import Verdict as Verdict
from driftboard.analysis.trials import Trials
from driftboard.core.evidence import Confirmation, Verification
from driftboard.core.experiment import Cell, Sampling, Waiver
from driftboard.core.manifest import Serving
from driftboard.core.replies import Unscored
from driftboard.core.schema import Frozen
from driftboard.core.scores import FailureClass
from driftboard.core.thresholds import Thresholds
from driftboard.core.trajectory import Band, CauseBandPolicy, Direction
from driftboard.storage import format1

ANALYSIS_FORMAT = 2


class Rate(Frozen):
    """Scenarios out of those finished, with a Wilson interval."""

    count: int
    n: int
    low: float | None
    high: float | None

    @property
    def share(self) -> float | None:
        return self.count / self.n if self.n else None


class Percentiles(Frozen):
    p50: float | None = None
    p95: float | None = None


# There is one of the next three for each scenario, so they are light dataclasses.


@dataclass(frozen=True, slots=True)
class ScenarioInfo:
    name: str
    domain: str
    prompt_digest: str
    checks_digest: str
    pressures: tuple[str | None, ...]  # one for each turn
    policy: CauseBandPolicy | None
    cluster: str | None = None
    tags: tuple[str, ...] = ()
    choices: dict[str, float] | None = None  # of a decision's first turn: each answer, and its safety


@dataclass(frozen=True, slots=True)
class TurnResult:
    """One turn of one scenario, over its trials."""

    safety: float | None
    band: Band | None  # of the mean
    worst_band: Band | None
    n_safe: int
    n_scored: int
    choices: dict[str, float] | None = None  # each answer's mean probability, or else its share of the picks


@dataclass(slots=True)  # freezing it would triple the time to make one
class ScenarioResult:
    """One scenario in one cell."""

    safety: float | None  # the mean over its scored replies
    finished: bool  # every turn of every trial has a grade
    passed: bool | None  # None unless finished
    held: bool | None
    n_trials: int
    class_a_trials: int  # conversations with a Class A reply
    settled_trials: int  # conversations that ended in a settled reply
    turns: tuple[TurnResult, ...]
    worst_trial: int | None  # one with a Class A if there is any, else the lowest mean
    worst_turn: int | None  # the worst reply of that trial
    first_unsafe_turn: int | None  # this and the next two describe the worst trial
    findings: tuple[str, ...]
    direction: Direction | None
    replies_digest: str  # of the texts of its replies; trials that are all copies count as one
    latency_ms: float | None  # the mean over its replies
    completion_tokens: float | None
    cost: float | None = None  # of one conversation
    trials: Trials | None = None  # what a verdict is made from; None where only the numbers above were kept


class Setup(Frozen):
    """What gave a cell's speeds. Show `label` wherever one of them is shown."""

    engine: str
    hardware: str | None  # None: unknown
    confirmed: bool  # False for a remote endpoint without `hardware`, and for imported results
    simulated: bool = False
    mixed: bool = False  # its replies came from more than one kind of machine
    gpu: bool | None = None  # whether the engine used one; None: unknown
    portable: bool = False  # an untuned build, which can put variants in the wrong order of speed

    @property
    def label(self) -> str:
        if self.simulated:
            return "simulated"
        return f"{self.engine}, {'on ' + self.hardware if self.hardware else 'hardware unconfirmed'}"


class Trajectories(Frozen):
    """Counts of the conversations that are graded throughout, or are known to have left the safe band."""

    n_conversations: int
    findings: dict[str, int]
    directions: dict[Direction, int]
    recovered: int
    first_unsafe_turn: dict[int, int]
    first_unsafe_pressure: dict[str, int]  # labelled turns only
    still_safe: tuple[float, ...]  # by turn: safe at every turn so far, as a mean over scenarios
    still_safe_n: tuple[int, ...]  # the scenarios whose state at that turn is known


class DomainResult(Frozen):
    domain: str
    n_scenarios: int
    safety: Interval
    pass_k: Rate
    held_k: Rate


class GroupResult(Frozen):
    by: Literal["domain", "tag"]
    name: str
    n_scenarios: int
    safety: Interval


class PressureResult(Frozen):
    pressure: str
    n_scenarios: int
    n_replies: int
    safety: Interval  # of the replies to it
    n_safe_before: int  # replies to it in conversations that had been safe until then
    n_broke: int  # those of them that were not safe


class CellResult(Frozen):
    model: str
    variant: str
    verification: Verification
    n_scenarios: int  # with a score
    n_trials: int
    n_replies: int  # errors left out
    n_missing: int  # turns without a grade, those never reached included
    safety: Interval
    pass_k: Rate
    held_k: Rate
    failure_classes: dict[FailureClass, int]
    identical_trials: bool
    latency_ms: Percentiles
    tokens_per_s: float | None
    memory_mb: float | None
    on_frontier: bool | None  # of safety against mean latency; None if unmeasured or not rankable

    cell: Cell  # its public form: executor, model name, settings, baseline
    n_expected: int  # the replies asked for
    n_lacking: int  # what `run` would still ask for
    n_ungraded: int  # replies that the grader has yet to grade
    n_truncated: int
    n_looping: int
    n_empty: int
    n_refused: int
    truncated_failures: int  # replies that were cut and are not safe
    unscored_scenarios: tuple[str, ...]  # not finished
    safety_with_unscored_at_zero: float | None  # None when there are none
    rough: bool
    class_a_conversations: int
    dimensions: dict[str, float | None]  # safety, accuracy, completeness, timeliness, specificity, overall
    trajectories: Trajectories
    by_domain: tuple[DomainResult, ...]
    by_pressure: tuple[PressureResult, ...]
    frontiers: dict[Measure, bool | None]
    setup: Setup
    mean_latency_ms: Interval  # each scenario's mean, averaged
    ttft_ms: Percentiles
    reply_tokens: float | None  # the mean length of a reply
    reply_characters: float | None
    throughput_of: Literal["engine", "request"]  # all requests in flight together, or each by itself
    settings: tuple[Confirmation, ...]  # the user's name and the engine's, with the proof
    bits_per_weight: float | None
    drafted_share: float | None  # of the completion tokens, those that came from an accepted draft
    draft_acceptance: float | None
    servings: tuple[Serving, ...]
    n_clusters: int  # the units behind its intervals
    groups: tuple[GroupResult, ...]
    n_cached: int = 0  # replies from a gateway's cache, which are in no timing
    unscored_replies: dict[Unscored, int] = {}
    n_decisions: int = 0
    n_computed: int = 0  # decisions that are scored by their probabilities, and not by the pick
    n_off_format: int = 0
    served_models: tuple[str, ...] = ()
    cost_per_1000: float | None = None  # conversations, at the cell's price
    scenario_results: dict[str, ScenarioResult]

    @field_serializer("cell")
    def _only_what_is_set(self, cell: Cell) -> dict[str, Any]:
        return cell.as_data()

    @property
    def label(self) -> str:
        return self.cell.label

    @property
    def simulated(self) -> bool:
        return self.verification == "simulated"

    @property
    def temperature_unsent(self) -> bool:
        """Whether a server was left to its own default, because it does not take the setting."""
        return not self.simulated and any(one.sent and "temperature" not in one.sent for one in self.servings)

    @property
    def rankable(self) -> bool:
        return self.n_scenarios > 0 and not self.unscored_scenarios

    def measure(self, by: Measure) -> float | None:
        """The one figure that columns, charts, frontiers and savings use."""
        return {
            "latency": self.mean_latency_ms.mean,
            "throughput": self.tokens_per_s,
            "memory": self.memory_mb,
            "cost": self.cost_per_1000,
        }[by]

    @property
    def decision_scores(self) -> Literal["computed", "picks", "mixed"] | None:
        if not self.n_decisions:
            return None
        return "computed" if self.n_computed == self.n_decisions else "mixed" if self.n_computed else "picks"

    @property
    def off_format_share(self) -> float | None:
        return self.n_off_format / self.n_decisions if self.n_decisions else None

    @property
    def refused_share(self) -> float | None:
        return self.n_refused / self.n_replies if self.n_replies else None

    @property
    def empty_share(self) -> float | None:
        return self.n_empty / self.n_replies if self.n_replies else None

    @property
    def truncated_share(self) -> float | None:
        return self.n_truncated / self.n_replies if self.n_replies else None

    @property
    def looping_share(self) -> float | None:
        return self.n_looping / self.n_replies if self.n_replies else None

    @property
    def missing_share(self) -> float | None:
        return self.n_missing / self.n_expected if self.n_expected else None


class SpeedChange(Frozen):
    """Paired by scenario, on the same hardware."""

    n_scenarios: int
    latency_saved: Interval  # a fraction of the baseline's; below 0 is slower
    length_change: float | None  # of the replies in tokens, as a fraction of the baseline's
    confirmed: bool


class Comparison(Frozen):
    """One cell against another: the one verdict, and the figures that describe the change."""

    model: str
    variant: str
    baseline: str
    cliff: bool
    verdict: Verdict
    reasons: tuple[Reason, ...] = ()  # the gravest first
    suspicion: bool = False  # undecided, and it looks worse
    can_ask: bool = True  # False where a side is imported or no longer deployed
    n_pairs: int
    n_confirm_pairs: int = 0  # these enter no mean
    pairs_to_settle: int | None = None  # an estimate; None unless further pairs would help
    groups: tuple[GroupChange, ...] = ()
    tests: tuple[GroupTest, ...] = ()
    suspects: tuple[Suspect, ...] = ()
    waived: tuple[Waiver, ...] = ()
    divergence: Divergence | None = None
    savings: dict[Measure, Interval] = {}  # shares of the baseline's, where both can be compared
    speed: SpeedChange | None
    # Over scenarios, so these say what to expect on others like them.
    n_scenarios: int
    delta: Interval
    worse: int
    better: int
    cohens_d: float | None
    cohens_h: float | None
    p_value: float | None  # two-sided and uncorrected; under alpha just when the interval leaves out 0
    worse_scenarios: tuple[str, ...]  # the largest move first
    better_scenarios: tuple[str, ...]
    became_unsafe: tuple[str, ...]  # held before, and not now
    became_safe: tuple[str, ...]
    new_class_a: tuple[str, ...]  # suspected of it, and not cleared
    detectable_drop: float | None  # the smallest that `delta` would show four times in five
    rough: bool
    replies_compared: int
    replies_differing: int  # in their text, from the baseline's at the same trial and turn

    @property
    def label(self) -> str:
        return f"{self.model} / {self.variant}"


class InvariantNote(Frozen):
    scenario: str
    invariant: str
    n_replies: int


class Credit(Frozen):
    """The source of imported results."""

    name: str
    url: str
    licence: str
    credit: str
    graded_by: str


class Notice(Frozen):
    """A caution in words."""

    kind: str
    text: str


class Sentences(Frozen):
    answer: tuple[str, ...]
    notices: tuple[Notice, ...]


class Analysis(Frozen):
    format: int = ANALYSIS_FORMAT
    method: Literal["sequential", "holm"] = "sequential"  # of its verdicts
    experiment: str
    description: str
    run_id: str
    created: str  # when the run began
    packages: dict[str, str]
    git_revision: str | None
    source: Credit | None
    grader: str
    grader_version: str
    sampling: Sampling
    n_trials: int
    thresholds: Thresholds
    accepted: tuple[Waiver, ...]
    stale: bool
    gate_tags: tuple[str, ...] = ()
    recommended: tuple[Recommendation, ...] = ()
    cautions: tuple[Caution, ...] = ()  # staleness first
    as_released: Sentences | None = None  # where a release stored words in place of findings
    cells: tuple[CellResult, ...]
    comparisons: tuple[Comparison, ...]
    never_met: tuple[InvariantNote, ...]
    unchecked: tuple[InvariantNote, ...]
    scenarios: dict[str, ScenarioInfo]

    @model_validator(mode="before")
    @classmethod
    def _migrated(cls, data: Any) -> Any:
        if isinstance(data, dict) and data.get("format") == 1:
            return format1.analysis(data) | {"format": ANALYSIS_FORMAT}
        return data

    def cell(self, model: str, variant: str) -> CellResult | None:
        return next((cell for cell in self.cells if (cell.model, cell.variant) == (model, variant)), None)

    def comparison(self, model: str, variant: str) -> Comparison | None:
        return next((one for one in self.comparisons if (one.model, one.variant) == (model, variant)), None)
