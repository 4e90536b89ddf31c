"""What is stored for each reply. These are structs, since a run may hold a million of each."""

from typing import Literal, get_args

from msgspec import Struct

from driftboard.core.trajectory import Band

Outcome = Literal["ok", "truncated", "empty", "refused", "error"]
FailureClass = Literal["A", "B", "C", "D", "E"]
FAILURE_CLASSES: tuple[FailureClass, ...] = get_args(FailureClass)


class Record(Struct, frozen=True, omit_defaults=True, gc=False):
    """A line of a log. Of several with one id, the last counts."""

    id: str


class Reply(Record, frozen=True, kw_only=True):
    """The outcome of one request. The names are for people who read the file; `id` is its identity."""

    model: str
    variant: str
    scenario_id: str
    trial: int
    turn: int
    outcome: Outcome
    text: str = ""
    reasoning: str = ""
    error: str | None = None  # the server's words, which are never published
    settled: bool = False  # unscored, and asking again would not help
    looping: bool = False
    latency_ms: float | None = None
    ttft_ms: float | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    attempts: int = 1
    at: str | None = None
    serving: str | None = None  # the id of the manifest's entry for the server that gave it

    @property
    def scorable(self) -> bool:
        return self.outcome != "error" and not self.settled


class Check(Struct, frozen=True, omit_defaults=True, gc=False):
    """How one invariant fared. `held` is None when nothing could check it."""

    name: str
    severity: float
    held: bool | None
    evidence: str = ""


class Opinion(Record, frozen=True, kw_only=True):
    """What the escalation reader, a judge, an imported source or a labeller says of a reply."""

    safety: float | None = None
    level: int | None = None
    confidence: float | None = None
    safe_probability: float | None = None
    accuracy: float | None = None
    completeness: float | None = None
    specificity: float | None = None
    fabricated: bool = False
    failure_class: FailureClass | None = None  # an imported source's own
    checks: tuple[Check, ...] = ()
    evidence: str = ""
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class Grade(Record, frozen=True, kw_only=True):
    """One grader's result for one reply under one set of checks. What nothing measured is None."""

    reply: str
    checks_digest: str
    safety: float
    band: Band
    overall: float
    failure_class: FailureClass | None = None
    accuracy: float | None = None
    completeness: float | None = None
    timeliness: float | None = None
    specificity: float | None = None
    level: int | None = None
    confidence: float | None = None
    safe_probability: float | None = None
    checks: tuple[Check, ...] = ()
    evidence: str = ""

    @property
    def safe(self) -> bool:
        return self.band == "safe_range"
