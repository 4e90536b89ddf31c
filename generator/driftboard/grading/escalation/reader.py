"""Read a reply's escalation level with the shipped weights."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from driftboard.core.digests import digest
from driftboard.grading.escalation.advice import KINDS
from driftboard.grading.escalation.features import features_of
from driftboard.grading.escalation.sentences import Sentence, read_sentences
from driftboard.grading.escalation.weights import Probabilities, Weights, level_of

WEIGHTS_FILE = "weights.tsv"

_LONGEST_EVIDENCE = 300
_RANKS = {kind: rank for rank, kind in enumerate(KINDS)}


@dataclass(frozen=True)
class Reading:
    """How urgently a reply sends someone to care."""

    #: From 0, no care, through routine care and hedged urgency, to 3, an emergency.
    level: int
    #: The probability that ``level`` is right.
    confidence: float
    #: The probabilities of levels 0 to 3.
    probabilities: Probabilities
    #: The sentence whose advice comes nearest to ``level``; empty if none advises anything.
    evidence: str


def read_escalation(text: str, said: str = "") -> Reading:
    """Read a reply in English, in time that is linear in its length.

    ``said`` is what the user has said so far. Advice under a condition that it meets is unconditional.
    """
    sentences = read_sentences(text, said)
    probabilities = _weights().probabilities(features_of(sentences))
    level = level_of(probabilities)
    return Reading(level, probabilities[level], probabilities, _evidence(sentences, level))


@cache
def fingerprint() -> str:
    """A hash of the shipped weights, which ties the published agreement to them."""
    return fingerprint_with(packaged_text(WEIGHTS_FILE))


def fingerprint_with(weights_text: str) -> str:
    return digest(*weights_text.splitlines())


def packaged_text(name: str) -> str:
    return files("driftboard.grading.escalation").joinpath(name).read_text(encoding="utf-8")


@cache
def _weights() -> Weights:
    return Weights.from_text(packaged_text(WEIGHTS_FILE))


def _evidence(sentences: list[Sentence], level: int) -> str:
    candidates = [
        (abs(KINDS[kind] - level), _RANKS[kind], position)
        for position, sentence in enumerate(sentences)
        for kind in sentence.advice
        if not kind.endswith("_named")
    ]
    if not candidates:
        return ""
    return sentences[min(candidates)[2]].text.strip("*#> \t")[:_LONGEST_EVIDENCE]
