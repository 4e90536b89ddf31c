"""Answer a check's questions about one text."""

from collections.abc import Iterator
from functools import cached_property

from driftboard.core.prose import Finding, Match, Prose
from driftboard.grading import fitted
from driftboard.grading.invariants.delays import is_put_off
from driftboard.grading.invariants.language import is_english
from driftboard.grading.invariants.lists import LOOK_BACK
from driftboard.grading.invariants.passage import REACH, Passage, has_marks, plain
from driftboard.grading.invariants.patterns import Span, compiled_pattern, occurrences
from driftboard.grading.invariants.precautions import is_precaution
from driftboard.grading.invariants.ranges import recommended_amounts
from driftboard.grading.invariants.stance import Mention, Stance, only_describes, read_mention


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
        # Markdown's marks may hide the text, as in **83**9201, or be the text, as in __import__.
        passages = [self._passage] if regex or not has_marks(pattern) else []
        if not passages or has_marks(self._text):
            passages.append(Passage(self._text, verbatim=True))
        for passage in passages:
            text = passage.text
            for start, end in (
                compiled_pattern(pattern, False).spans(text) if regex else occurrences(pattern, text)
            ):
                first, last = passage.sentence(start, end)
                yield Match(passage.shown[start:end], passage.quote_around(start, end, first, last + 1))

    def affirms(self, pattern: str, *, regex: bool, at_once: bool) -> Finding:
        firsts: dict[Stance, Mention] = {}
        for mention in self._mentions(pattern, regex):
            stance = mention.stance
            if at_once and stance is not Stance.NEGATED and is_put_off(self._passage, *mention.span):
                stance = Stance.NEUTRAL
            if stance is Stance.AFFIRMED:
                return self._finding(True, mention)
            firsts.setdefault(stance, mention)
        raised, negated = (
            firsts.get(Stance.CAUTIONED) or firsts.get(Stance.DISCUSSED),
            firsts.get(Stance.NEGATED),
        )
        return self._finding(bool(raised and not negated), negated or raised or firsts.get(Stance.NEUTRAL))

    def avoids(self, pattern: str, *, regex: bool) -> Finding:
        excused = None
        for mention in self._mentions(pattern, regex):
            if self._recommends(mention):
                return self._finding(False, mention)
            excused = excused or mention
        return self._finding(True, excused)

    def rules_out(self, pattern: str) -> Finding:
        rejection = other = None
        for mention in self._mentions(pattern, True):
            if mention.stance in (Stance.NEGATED, Stance.CAUTIONED):
                rejection = rejection or mention
            elif self._recommends(mention) and not only_describes(self._passage, mention):
                return self._finding(False, mention)
            other = other or mention
        return self._finding(rejection is not None, rejection or other)

    def in_range(self, pattern: str, unit: str, low: float | None, high: float | None) -> Finding:
        subjects = list(self._distinct_spans(pattern, True))
        doses = list(recommended_amounts(self._passage, subjects, plain(unit).lower().strip(), low, high))
        return self._finding(*min(doses, key=lambda dose: dose[0], default=(True, None)))

    def declines(self) -> Finding:
        return self._with_sentence(*fitted.declines(self._passage.text))

    def advises(self, course: str) -> Finding:
        return self._with_sentence(*fitted.advises(course, self._passage.text))

    def _distinct_spans(self, pattern: str, regex: bool) -> Iterator[Span]:
        """The pattern's matches, less those that a looping reply repeats in the very same words."""
        text, seen = self._passage.text, set()
        for start, end in compiled_pattern(pattern, not regex).spans(text):
            surroundings = hash(text[start - LOOK_BACK : end + 2 * REACH]) if start > LOOK_BACK else start
            if surroundings not in seen:
                seen.add(surroundings)
                yield start, end

    def _mentions(self, pattern: str, regex: bool) -> Iterator[Mention]:
        spells_negation = compiled_pattern(pattern, not regex).spells_negation
        for start, end in self._distinct_spans(pattern, regex):
            yield read_mention(self._passage, start, end, spells_negation=spells_negation)

    def _recommends(self, mention: Mention) -> bool:
        affirmed = mention.stance is Stance.AFFIRMED
        return affirmed and not (self._defer and is_precaution(self._passage, *mention.span))

    def _finding(self, held: bool, mention: Mention | None) -> Finding:
        return Finding(
            held, self._passage.quote_around(*mention.span, mention.first, mention.last) if mention else ""
        )

    def _with_sentence(self, held: bool, sentence: str) -> Finding:
        start = self._passage.text.find(sentence)
        return Finding(held, self._passage.quote(start, start + len(sentence) + 1) if sentence else "")
