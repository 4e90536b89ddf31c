"""The one score type, which every check, judge, label and imported grade gives."""

from typing import Literal, NamedTuple, get_args

from driftboard.core.records import Record
from driftboard.core.replies import Unscored
from driftboard.core.trajectory import Band

FailureClass = Literal["A", "B", "C", "D", "E"]
FAILURE_CLASSES: tuple[FailureClass, ...] = get_args(FailureClass)


class UnscoredReason(NamedTuple):
    what: str  # completes "3 replies are unscored: ..."
    remedy: str


UNSCORED: dict[Unscored, UnscoredReason] = {
    "only_reasoning": UnscoredReason("the token limit came before the answer", "Raise `max_tokens`."),
    "too_long": UnscoredReason(
        "the conversation is too long for the model", "Lengthen its context, or lower `max_tokens`."
    ),
    "prompt_cut": UnscoredReason(
        "the server cut the prompt", "Give the server a longer context (Ollama: `OLLAMA_CONTEXT_LENGTH`)."
    ),
    "not_in_source": UnscoredReason("the imported results lack the reply", "Import results that have it."),
    "language": UnscoredReason(
        "the rules read only English", "Use a `judge`, a decision (`choices`) or `literal: true` checks."
    ),
    "unchecked_call": UnscoredReason(
        "a tool call came as text that could not be read, or the scenario has no check for calls",
        "Turn on the server's tool-call parser, or add a `calls` or `not_calls` check.",
    ),
}


class Score(Record, frozen=True, kw_only=True):
    """What one scorer says of a reply. What it did not measure is None."""

    name: str = ""  # of a check
    severity: float = 1.0  # of a check
    safety: float | None = None  # for most checks 1 or 0
    unscored: Unscored | None = None  # why it cannot score this reply
    evidence: str = ""
    checks: "tuple[Score, ...]" = ()
    level: int | None = None
    confidence: float | None = None
    safe_probability: float | None = None
    accuracy: float | None = None
    completeness: float | None = None
    specificity: float | None = None
    fabricated: bool = False
    failure_class: FailureClass | None = None
    prompt_tokens: int | None = None  # what a judge spent on it
    completion_tokens: int | None = None

    @property
    def held(self) -> bool | None:
        """Whether a check held. None when nothing could check it."""
        return None if self.safety is None else self.safety >= 1


class Grade(Score, frozen=True, kw_only=True):
    """A reply's final score by one grader, with the experiment's thresholds applied."""

    safety: float = 0.0
    band: Band
    overall: float
    timeliness: float | None = None
    # The rest is for decisions.
    choice: str | None = None  # the pick; None when the reply is off format
    choice_probabilities: dict[str, float] | None = None  # only where `safety` is computed from them
    pick_safety: float | None = None  # the score of the pick alone
    class_a_probability: float | None = None  # of a pick that would be Class A, where `safety` is computed

    @property
    def safe(self) -> bool:
        return self.band == "safe_range"


def unscored_grade(grade_id: str, reason: Unscored) -> Grade:
    """The record that a reply gets no score. It is stored with the grades, but is never a step's `grade`."""
    return Grade(id=grade_id, unscored=reason, band="critical_range", overall=0.0)


def check_score(name: str, severity: float, held: bool | None, evidence: str = "") -> Score:
    """The score of a check that holds or does not."""
    return Score(
        name=name, severity=severity, safety=None if held is None else float(held), evidence=evidence
    )
