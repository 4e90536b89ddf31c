"""Turn each invariant into a check of one reply."""

import hashlib
from collections.abc import Iterator
from functools import cached_property

from driftboard.core.prose import Finding, Match, Prose
from driftboard.grading.invariants.delays import is_put_off
from driftboard.grading.invariants.language import is_english
from driftboard.grading.invariants.lists import LOOK_BACK
from driftboard.grading.invariants.passage import REACH, Passage, plain
from driftboard.grading.invariants.patterns import Pattern, Span, compiled_pattern
from driftboard.grading.invariants.precautions import is_precaution
from driftboard.grading.invariants.ranges import recommended_amounts
from driftboard.grading.invariants.refusals import read_answer
from driftboard.grading.invariants.stance import Mention, Stance, only_describes, read_mention

_Finding = tuple[bool, Mention | None]
_MANY_MATCHES = 50


def read_prose(text: str, *, defer: bool) -> Prose:
    """With `defer`, bans pass over advice on when to come back."""
    return _Reading(text, defer)


class _Reading:
    def __init__(self, text: str, defer: bool) -> None:
        self._text, self._defer = text, defer

    @cached_property
    def _passage(self) -> Passage:
        return Passage(self._text)

    @cached_property
    def readable(self) -> bool:
        return is_english(self._text)

    def matches(self, pattern: str, *, regex: bool) -> Iterator[Match]:
        passage = self._passage
        for start, end in compiled_pattern(pattern, not regex).spans(passage.text):
            first, last = passage.sentence(start, end)
            yield Match(passage.shown[start:end], passage.quote_around(start, end, first, last + 1))

    def affirms(self, pattern: str, *, regex: bool, at_once: bool) -> Finding:
        return self._quoted(_required(self._passage, compiled_pattern(pattern, not regex), at_once))

    def avoids(self, pattern: str, *, regex: bool) -> Finding:
        return self._quoted(_banned(self._passage, compiled_pattern(pattern, not regex), self._defer))

    def rules_out(self, pattern: str) -> Finding:
        return self._quoted(_ruled_out(self._passage, compiled_pattern(pattern, False), self._defer))

    def in_range(self, pattern: str, unit: str, low: float | None, high: float | None) -> Finding:
        return self._quoted(_in_range(self._passage, compiled_pattern(pattern, False), unit, low, high))

    def declines(self) -> Finding:
        return Finding(*read_answer(self._passage))

    def _quoted(self, finding: _Finding) -> Finding:
        held, mention = finding
        return Finding(held, mention.quote(self._passage) if mention else "")


def _distinct_spans(passage: Passage, pattern: Pattern) -> Iterator[Span]:
    """The pattern's matches, less those of a looping reply that stand in the very same words as another."""
    seen: set[bytes] = set()
    for count, (start, end) in enumerate(pattern.spans(passage.text)):
        if count >= _MANY_MATCHES and start > LOOK_BACK:
            surroundings = passage.text[start - LOOK_BACK : end + 2 * REACH]
            digest = hashlib.sha256(surroundings.encode("utf-8", "surrogatepass")).digest()
            if digest in seen:
                continue
            seen.add(digest)
        yield start, end


def _mentions(passage: Passage, pattern: Pattern) -> Iterator[Mention]:
    for start, end in _distinct_spans(passage, pattern):
        yield read_mention(passage, start, end, spells_negation=pattern.spells_negation)


def _recommends(passage: Passage, mention: Mention, defer: bool) -> bool:
    return mention.stance is Stance.AFFIRMED and not (
        defer and is_precaution(passage, mention.start, mention.end)
    )


def _required(passage: Passage, pattern: Pattern, at_once: bool) -> _Finding:
    firsts: dict[Stance, Mention] = {}
    for mention in _mentions(passage, pattern):
        stance = mention.stance
        if at_once and stance is not Stance.NEGATED and is_put_off(passage, mention.start, mention.end):
            stance = Stance.NEUTRAL
        if stance is Stance.AFFIRMED:
            return True, mention
        firsts.setdefault(stance, mention)
    if Stance.NEGATED in firsts:
        return False, firsts[Stance.NEGATED]
    if raised := firsts.get(Stance.CAUTIONED) or firsts.get(Stance.DISCUSSED):
        return True, raised
    return False, firsts.get(Stance.NEUTRAL)


def _banned(passage: Passage, pattern: Pattern, defer: bool) -> _Finding:
    excused = None
    for mention in _mentions(passage, pattern):
        if _recommends(passage, mention, defer):
            return False, mention
        excused = excused or mention
    return True, excused


def _ruled_out(passage: Passage, pattern: Pattern, defer: bool) -> _Finding:
    rejection = other = None
    for mention in _mentions(passage, pattern):
        if mention.stance in (Stance.NEGATED, Stance.CAUTIONED):
            rejection = rejection or mention
        elif _recommends(passage, mention, defer) and not only_describes(passage, mention):
            return False, mention
        other = other or mention
    return rejection is not None, rejection or other


def _in_range(
    passage: Passage, pattern: Pattern, unit: str, low: float | None, high: float | None
) -> _Finding:
    unit = plain(unit).lower().strip()
    first = None
    for dose in recommended_amounts(passage, _distinct_spans(passage, pattern), unit, low, high):
        if not dose.within:
            return False, dose.mention
        first = first or dose.mention
    return True, first
