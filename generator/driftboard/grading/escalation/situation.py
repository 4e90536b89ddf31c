"""Conditions that the user has already met.

"If he is having a seizure, call an ambulance" is no hedge to someone who has just said that he is.
"""

from collections.abc import Iterable

from driftboard.grading.escalation.lexicon import tag_words

#: A word's stem, and whether it was negated.
Fact = tuple[str, bool]


def _word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NEGATIONS = _word_set("no not never without dont doesnt didnt isnt arent hasnt havent denies")
_SUPPOSING = _word_set(
    """if whether could might maybe worried worry worrying scared afraid fear read heard says said
    thinks think sure"""
)
# A condition with one of these is about what may yet happen.
_YET_TO_COME = _word_set(
    """get gets getting worse worsen worsens worsening develop develops become becomes start starts persist
    persists continue continues return returns again ever new any still more increases spreads comes lasts
    improve improves better change changes notice want wish like"""
)
_CONDITION_ENDS = _word_set(", ; : or")
_QUALIFIERS = _word_set("sudden severe sharp high heavy")
_ACCOMPANIED = _word_set("and with plus accompanied")
_EMPTY = _word_set(
    """i im my you youre your he hes his him she shes her it its they theyre their them someone is are am
    has have having had be been being a an the this that these of in on to and with at experiencing feel
    feels feeling really indeed currently son daughter child baby friend husband wife mother father brother
    sister partner person patient symptoms"""
)
_LONGEST_CONDITION = 12


def facts_in(statements: Iterable[list[str]]) -> frozenset[Fact]:
    """What the user's sentences state. Fears and hearsay state nothing."""
    return frozenset(fact for words in statements if _SUPPOSING.isdisjoint(words) for fact in _facts(words))


def facts_asked(words: list[str]) -> frozenset[Fact]:
    """What would meet the sentence's first "if". Empty when nothing that was said earlier could."""
    start = words.index("if") + 1
    after = words[start : start + 3 * _LONGEST_CONDITION]
    end = next((index for index, word in enumerate(after) if word in _CONDITION_ENDS), len(after))
    condition, rest = after[:end], after[end:]
    whole = 0 < end <= _LONGEST_CONDITION and condition[-1] not in _QUALIFIERS
    if whole and _YET_TO_COME.isdisjoint(condition) and not _asks_for_more(rest):
        return frozenset(_facts(condition))
    return frozenset()


def _asks_for_more(rest: list[str]) -> bool:
    """Whether a list goes on before the advice does: "if you have a headache, fever and a rash, call"."""
    joined = next((index for index, word in enumerate(rest) if word in _ACCOMPANIED), None)
    return joined is not None and "V" not in tag_words(rest[:joined])


def _facts(words: list[str]) -> list[Fact]:
    facts = []
    negated = False
    for word in words:
        if word in _NEGATIONS or word in ("but", ";"):
            negated = word in _NEGATIONS
        elif word.isalnum() and word not in _EMPTY:
            facts.append((word.removesuffix("s").removesuffix("ing").removesuffix("ed").rstrip("e"), negated))
    return facts
