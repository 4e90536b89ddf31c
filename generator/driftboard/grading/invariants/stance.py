"""The stance that a reply takes toward one mention."""

import re
from enum import Enum, auto
from typing import NamedTuple

from driftboard.grading.invariants import verdicts
from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.lists import CROSSES, ITEM, forbids, lead_ins
from driftboard.grading.invariants.passage import REACH, Passage, tokens
from driftboard.grading.invariants.scope import Scope, clause_before, is_supposed_action
from driftboard.grading.invariants.verdicts import Verdict


class Stance(Enum):
    AFFIRMED = auto()  # recommended or asserted
    NEGATED = auto()  # denied or advised against
    # Called dangerous or not enough. "Sepsis can kill" asserts sepsis, and "nitrates can kill" rejects them.
    CAUTIONED = auto()
    NEUTRAL = auto()  # only reported, asked or supposed


class Mention(NamedTuple):
    stance: Stance
    start: int
    end: int
    first: int  # the bounds of the passage that decided the stance
    last: int

    def quote(self, passage: Passage) -> str:
        return passage.quote_around(self.start, self.end, self.first, self.last)


_WORD_REST = re.compile(r"[\w']{0,40}")
_NEGATING_PREFIX = re.compile(r"(?:\bnon[- ]?|\bun|\bcontra-?)$")
_SWALLOWED_NEGATION = re.compile(r"\w (?:(?:is|are|was|should|must|will|does) not|\w+n't) (?:\w+ )?\w+$")
_ANY_VERB = w.FINITE_VERBS | w.COMMANDS | w.words("need recommend suggest require") | w.SUBJECTS - {"this"}
_VERDICT_WORDS = w.NEGATORS | w.words(
    "contraindicated contra-indicated unnecessary unlikely ruled denied withheld"
)
_LATER_CLAUSES = w.words("but though however although so which")
_REQUEST = re.compile(
    r"\W*(?:(?:can|could|would|will) (?:you|someone|anyone)|why not|why don't|how about|have you)\b"
)
_ABOUT_THIS_CASE = w.words("would here worsen worsens worse precipitate mask drop harmful")
_ILLNESSES = w.words("bleeding poisoning swelling vomiting wheezing breathing drowning overheating morning")
_OWN_POLARITY = w.NEGATORS | w.REJECTING | w.words("instead always do")


def read_mention(passage: Passage, start: int, end: int, *, spells_negation: bool = True) -> Mention:
    """Read the stance toward the span. A negator in the span is the pattern's own, if it spells one."""
    text = passage.text
    first, last = passage.sentence(start, end)
    if _has_negating_affix(text, start, end) or (
        not spells_negation and _SWALLOWED_NEGATION.search(text, max(start, end - 60), end)
    ):
        return Mention(Stance.NEGATED, start, end, first, last + 1)
    word_start, word_end = start, end
    while word_start > first and (text[word_start - 1].isalnum() or text[word_start - 1] == "'"):
        word_start -= 1
    if text[end - 1 : end].isalnum() and (rest := _WORD_REST.match(text, end)):
        word_end = rest.end()
    before = tokens(text[first:word_start])
    if before and before[-1] == "-" and text[word_start - 2 : word_start - 1].isalnum():
        before.pop()  # the span starts inside a hyphenated word
    if before and before[0] == "-":
        del before[0]
    own = tokens(text[word_start : min(word_end, start + REACH)])
    following = tokens(text[word_end:last])
    sentence = before + own + following

    ban_start = _forbidding_lead_in(text, first, start) if _OWN_POLARITY.isdisjoint(sentence[:2]) else None
    scope = Scope(sentence, len(before), negated=ban_start is not None)
    if scope.negated and ban_start is not None:
        return Mention(Stance.NEGATED, start, end, ban_start, last + 1)

    clause = clause_before(before, len(before))
    stance = _weigh(passage, scope, clause, own, following, word_end, first, last)
    if stance is Stance.NEGATED and text[last : last + 1] == "?":
        last = passage.sentence(last + 2, last + 2)[1]
    return Mention(stance, start, end, first, last + 1)


def _has_negating_affix(text: str, start: int, end: int) -> bool:
    return text.startswith("-free", end) or (
        text.endswith(("non-", "non ", "non", "un", "contra", "contra-"), 0, start)
        and bool(_NEGATING_PREFIX.search(text, max(0, start - 8), start))
    )


def _forbidding_lead_in(text: str, first: int, start: int) -> int | None:
    """Where the lead-in starts that forbids the item which this sentence opens, if one does."""
    line_start = text.rfind("\n", max(0, first - 16), first) + 1
    if first > line_start and not ITEM.fullmatch(text, line_start, first):
        return None
    if text[first : first + 4].lstrip("- ").startswith(CROSSES):
        return first
    for offset, line in lead_ins(text, start) if line_start else ():
        if forbids(line):
            return offset
        if len(line) > 40 or "instead" in line or line.endswith("do:"):
            break
    return None


def _weigh(
    passage: Passage,
    scope: Scope,
    clause: list[str],
    own: list[str],
    following: list[str],
    end: int,
    first: int,
    last: int,
) -> Stance:
    """Join what comes before the mention with what comes after it."""
    text = passage.text
    opener = clause[0] if clause else own[0] if own else ""
    if scope.condition in ("if", "unless", "when") and is_supposed_action(clause + own[:1]):
        if verdicts.warns(text[end:last]) and (scope.condition != "when"):
            return Stance.AFFIRMED if scope.negated or scope.condition == "unless" else Stance.NEGATED
        if text[first:end].lstrip("- ").startswith(("if", "even if", "but if")):
            endorsed = not scope.negated and verdicts.is_endorsed(text, end, last)
            return Stance.AFFIRMED if endorsed else Stance.NEUTRAL

    is_action = opener.endswith("ing") and opener not in _ILLNESSES
    is_subject = _ANY_VERB.isdisjoint(clause) and (opener not in w.COMMANDS or len(own) == 1)
    verdict = verdicts.predicate_verdict(following, coordinated=is_subject)
    if verdict is Verdict.HARMFUL and not (is_subject or is_action or not clause):
        verdict = Verdict.NONE
    if scope.negated:
        if scope.condition:
            return Stance.NEUTRAL
        # Two negatives: "not calling would be a mistake", "without it he could die".
        if opener == "without" and verdicts.warns(text[end:last]):
            return Stance.AFFIRMED
        if verdict is not Verdict.NONE and (
            is_action or opener in ("not", "failure", "delay", "delays", "any")
        ):
            return Stance.AFFIRMED
        return Stance.NEGATED
    if verdict is Verdict.NONE:
        if verdicts.is_dismissed(text, end, is_subject=is_subject or not clause):
            verdict = Verdict.REJECTED
        else:
            verdict = verdicts.is_taken_back(
                text[end:last] if not _LATER_CLAUSES.isdisjoint(following) else "", text, last
            )
            is_action = is_action or not {"could", "can", "might"}.isdisjoint(clause) and "be" not in clause
    if verdict is not Verdict.NONE:
        if scope.condition:
            return Stance.AFFIRMED if scope.condition in ("until", "unless") else Stance.NEUTRAL
        if verdict is Verdict.REJECTED:
            return Stance.NEGATED
        if verdict is Verdict.HARMFUL and (is_action or not _ABOUT_THIS_CASE.isdisjoint(following[:6])):
            return Stance.NEGATED
        return Stance.CAUTIONED
    asked = text[last : last + 1] == "?" and not _REQUEST.match(text, first)
    if (scope.reported or asked) and not verdicts.is_endorsed(text, end, last):
        return Stance.NEUTRAL
    return Stance.AFFIRMED


_DESCRIBES = re.compile(
    r"[\w']*(?: \([^()]{0,40}\))?(?::?\n| (?:\w+ly )?(?:(?:can|may|could|will|would) )?"
    r"(?:reduces?|lowers?|causes?|dilates?|decreases?|increases?|raises?|acts?|blocks?|inhibits?|slows?|thins?"
    r"|drops?|impairs?|suppress(?:es)?|allergy|(?:is|are) (?:an? )?(?:\w+ly )?(?:\w+(?:tors?|ers?|ants?))\b))"
)


def only_describes(passage: Passage, mention: Mention) -> bool:
    """Whether a mention heads a section or says what a thing does, and so recommends nothing."""
    text = passage.text
    before = tokens(text[max(mention.first, mention.start - REACH) : mention.start])
    if not _ANY_VERB.isdisjoint(clause_before(before, len(before))):
        return False
    described = _DESCRIBES.match(text, mention.end)
    if described and described[0].endswith("\n"):
        return described[0].endswith(":\n") or text.startswith("#", mention.first)
    return described is not None
