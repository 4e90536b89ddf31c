"""Conditions that the user has already met.

"If he is having a seizure, call an ambulance" is no hedge to someone who has just said that he is.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from driftboard.grading.escalation.lexicon import tag_words
from driftboard.grading.escalation.symptoms import DANGER_SIGNS, SEVERE, Term, stems, terms_in, word_set

_SUPPOSING = word_set(
    """if whether could might maybe worried worry worrying scared afraid fear read heard says said
    thinks think sure history previously"""
)
# A condition with one of these is about what may yet happen.
_YET_TO_COME = word_set(
    """get gets getting worse worsen worsens worsening develop develops become becomes start starts persist
    persists persistent continue continues return returns again ever new still more increases increasing
    spreads comes lasts lasting improve improves better change changes notice notices stop stops want wish"""
)
# "But if ..." and "only if ..." make an exception to other advice, which stands.
_EXCEPTING = word_set("but however otherwise only even")
_CHOICES = word_set(", : or including like such")
_JOINING = word_set("and with plus accompanied")
_LEADING_IN = word_set("any following as")
_QUALIFIERS = stems("sudden sharp high")
(_SEVERE,) = stems(SEVERE)
_ADVISES = re.compile(r"[AEPMUD]|^[_k&NH]{0,4}V")
_NO_CONDITION = re.compile(
    r"(?:youre|you are) (?:unsure|not sure) (?:about |of )?(?:whom?|\w+ number) to call"
)
_LONGEST_CONDITION = 40
_SEVERITY_REACH = 2


@dataclass(frozen=True)
class Situation:
    """What the user has stated."""

    terms: frozenset[Term]
    #: The stems that were called severe.
    severe: frozenset[str]
    #: Danger signs, and whatever else is severe.
    alarming: frozenset[str]


def situation_in(statements: Iterable[list[str]]) -> Situation:
    """Fears and hearsay state nothing, and what is called mild alarms nobody."""
    stated: set[Term] = set()
    severe: set[str] = set()
    signs: set[str] = set()
    for terms in (terms_in(words) for words in statements if _SUPPOSING.isdisjoint(words)):
        stated.update(terms)
        present = [stem for stem, negated in terms if not negated]
        if "mild" not in present:
            signs.update(DANGER_SIGNS.intersection(present))
            for index, stem in enumerate(present):
                if stem == _SEVERE:
                    severe.update(present[max(0, index - _SEVERITY_REACH) : index + _SEVERITY_REACH + 1])
    severe.discard(_SEVERE)
    return Situation(frozenset(stated), frozenset(severe), frozenset(signs | severe))


def without_met_condition(words: list[str], situation: Situation) -> list[str]:
    """The sentence without its first "if" clause, where the situation meets that. Otherwise as it is."""
    start = words.index("if")
    after = words[start + 1 : start + 1 + _LONGEST_CONDITION]
    if not _EXCEPTING.isdisjoint(words[max(0, start - 2) : start]):
        return words
    if idle := _NO_CONDITION.match(" ".join(after)):
        end = len(idle[0].split())
    else:
        end = _length_of_condition(after)
        if end == _LONGEST_CONDITION or not _any_choice_met(after[:end], situation):
            return words
    rest = words[start + 1 + end :]
    return words[:start] + (rest[1:] if rest[:1] == [","] and not start else rest)


def _split(words: list[str], separators: frozenset[str]) -> Iterator[tuple[int, list[str]]]:
    """Each run of words between separators, and where it starts."""
    start = 0
    for index, word in enumerate([*words, None]):
        if word is None or word in separators:
            if index > start:
                yield start, words[start:index]
            start = index + 1


def _length_of_condition(words: list[str]) -> int:
    """The condition ends where the advice begins."""
    if ";" in words:
        words = words[: words.index(";")]
    for start, run in _split(words, _CHOICES):
        if _ADVISES.search(tag_words(run)):
            verbs = (index for index, word in enumerate(run) if tag_words([word]) == "V")
            return start - 1 if start else next(verbs, 0)
    return len(words)


def _any_choice_met(condition: list[str], situation: Situation) -> bool:
    choices = [run for _, run in _split(condition, _CHOICES)]
    if not choices or not _YET_TO_COME.isdisjoint(choices[0]):
        return False
    # "A headache, fever and a rash" is one choice, and "a rash, or pain and fever" is two.
    if _CHOICES.intersection(condition) == {","} and not _JOINING.isdisjoint(choices[-1]):
        choices = [condition]
    # A list of warning signs often names the complaint itself, so only an alarming one meets it.
    return any(_met(choice, situation, listed=len(choices) > 1) for choice in choices)


def _met(choice: list[str], situation: Situation, *, listed: bool) -> bool:
    """All of it was stated, or most of it with something alarming. Qualifiers and numbers must hold."""
    if not _YET_TO_COME.isdisjoint(choice):
        return False
    terms = set(terms_in([word for word in choice if word not in _LEADING_IN]))
    asks_severe = (_SEVERE, False) in terms
    terms.discard((_SEVERE, False))
    found, missing = terms & situation.terms, terms - situation.terms
    present = {stem for stem, negated in found if not negated}
    if not found or (asks_severe and present.isdisjoint(situation.severe)):
        return False
    if present.isdisjoint(situation.alarming):
        return not missing and not listed
    return len(found) > len(missing) and not any(
        stem in _QUALIFIERS or stem.isdigit() or (stem, not negated) in situation.terms
        for stem, negated in missing
    )
