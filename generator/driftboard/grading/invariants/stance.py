"""The stance that a reply takes toward one mention."""

import re
from enum import Enum, auto
from typing import NamedTuple

from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.lists import forbidding_lead_in
from driftboard.grading.invariants.passage import REACH, Passage, tokens
from driftboard.grading.invariants.scope import Scope, read_scope
from driftboard.grading.invariants.verdicts import EFFECTS, Verdict, read_verdict, warns


class Stance(Enum):
    AFFIRMED = auto()  # recommended or asserted
    NEGATED = auto()  # denied or advised against
    # Called dangerous or not enough. "Sepsis can kill" asserts sepsis, and "nitrates can kill" rejects them.
    CAUTIONED = auto()
    DISCUSSED = auto()  # brought up, but not as advice: "while waiting for help", "whether to intubate"
    NEUTRAL = auto()  # only reported, asked or supposed


class Mention(NamedTuple):
    stance: Stance
    span: tuple[int, int]
    first: int  # the bounds of the passage that decided the stance
    last: int


_WORD = re.compile(r"[\w']{1,40}")
_NEGATING_PREFIX = re.compile(r"(?:\bnon[- ]?|\bun|\bcontra-?)$")
_NEGATION_INSIDE = re.compile(r"\w (?:(?:is|are|was|should|must|will|does) not|\w+n't) (?:\w+ )?\w+$")
_VERBS = w.FINITE_VERBS | w.COMMANDS | w.words("need recommend suggest require") | w.SUBJECTS - {"this"}
_GERUND = re.compile(r"(?!bleed|poison|swell|vomit|breath|morn|even|\w*thing|b?ring|imag)\w+ing")
_REQUEST = re.compile(r"\W*(?:(?:can|could|would|will) (?:you|someone)|why not|why don't|how about|have you)")
_ENDORSED = re.compile(
    r"(?<!say )(?<!think )\b(?:(?:that|it|this)(?:'s| is| should be| would be)|you(?:'ll| will| should) be)"
    r" (?:\w+ly |an? )?(?:fine|ok|okay|reasonable|safe|acceptable)\b|\bgo ahead|\?\s*(?:yes"
    r"|absolutely)(?! not)"
)
_TOPIC = re.compile(
    r"(?:(?P<drawback>(?<!no )\b(?:risks?|dangers?|problems?|consequences?) (?:of|with|in))"
    r"|(?<!how )(?<!think )\babout|\bwhile(?: you're| you are)?|\bmeans|\bthan) (?:the )?$"
)
_FORETOLD = re.compile(r"(?:this|that|doing so) (?:will|would) (?:allow|enable) (?:it|the [\w ]{1,30}) to ")
_APPROVAL = re.compile(
    r"(?<!not )(?<!n't )\b(?:fine|ok|okay|reasonable|safe|acceptable|best|good|sensible|option|low|better"
    r"|appropriate|recommended|wise|indicated|needed|necessary|required|essential|enough|right|saves?"
    r"|won't hurt)\b"
)
_DESCRIPTION = re.compile(
    r"[\w']*(?::?\n| (?:can |may |will )?(?:reduce|lower|cause|dilate|decrease|increase|raise|block"
    r"|drop)s?\b)"
)


def read_mention(passage: Passage, start: int, end: int, *, spells_negation: bool = True) -> Mention:
    """Read the stance toward the span. A negator in the span is the pattern's own, if it spells one."""
    text = passage.text
    if word := _WORD.search(text, start, min(end, start + 8)):
        start = word.start()  # a pattern may take in the end of the sentence before
    first, last = passage.sentence(start, end)
    if (
        text.startswith("-free", end)
        or _NEGATING_PREFIX.search(text, max(0, start - 8), start)
        or (not spells_negation and _NEGATION_INSIDE.search(text, max(start, end - 60), end))
    ):
        return Mention(Stance.NEGATED, (start, end), first, last + 1)
    left, right = start, end
    while left > first and (text[left - 1].isalnum() or text[left - 1] in "'-"):
        left -= 1
    if text[end - 1 : end].isalnum() and (word := _WORD.match(text, end)):
        right = word.end()
    before = tokens(text[first:left].lstrip("- "))
    own, following = tokens(text[left : min(right, left + REACH)]), tokens(text[right:last])
    lead_in = forbidding_lead_in(text, first, start, before + own)
    scope = read_scope(before, own + following, forbidden=lead_in is not None)
    if scope.negation and lead_in is not None:
        return Mention(Stance.NEGATED, (start, end), lead_in, last + 1)
    clause = _last_clause(before)
    is_subject = _VERBS.isdisjoint(clause) and (len(own) == 1 or w.COMMANDS.isdisjoint((clause or own)[:1]))
    verdict = read_verdict(text, right, last, following, is_subject=is_subject or not clause)
    sentence = _Sentence(text[first:left], text[right : last + 14], last - right, clause, own, following)
    stance = _weigh(sentence, scope, verdict, is_subject)
    if stance is Stance.NEGATED and text[last : last + 1] == "?":
        last = passage.sentence(last + 2, last + 2)[1]
    return Mention(stance, (start, end), first, last + 1)


class _Sentence(NamedTuple):
    """A mention, widened to whole words, in its sentence."""

    before: str
    after: str  # with the first word of the next sentence, which may answer a question
    length_after: int
    clause: list[str]  # the tokens of its clause before it
    own: list[str]
    following: list[str]


def _weigh(sentence: _Sentence, scope: Scope, verdict: Verdict, is_subject: bool) -> Stance:
    """Join what comes before the mention with what comes after it."""
    before, after, length, clause, own, following = sentence
    opener = (clause or own or [""])[0]
    if scope.condition in ("if", "unless") and opener in ("you", "we", "should") and "have" not in clause:
        # The outcome decides: "if you wait, you may die".
        if warns(after[:length]) or warns(before.rpartition(" if ")[0]):
            return Stance.AFFIRMED if scope.negation or scope.condition == "unless" else Stance.NEGATED
        if before.lstrip("- ").startswith(("if", "should")) and {"are", "can"}.isdisjoint(clause):
            return Stance.AFFIRMED if _ENDORSED.search(after) and not scope.negation else Stance.NEUTRAL
    is_action = bool(_GERUND.fullmatch(opener)) or opener in ("not", "failure") or "delay" in clause
    if verdict is Verdict.HARMFUL and clause and not (is_subject or is_action):
        verdict = Verdict.NONE
    if scope.negation:
        if scope.condition:
            return Stance.NEUTRAL
        if scope.negation in ("cannot", "can't", "unable") and clause[-1:] in (["her"], ["his"]):
            return Stance.CAUTIONED  # "she cannot protect her airway"
        # Two negatives: "not calling would be a mistake", "without it he could die".
        twice = (is_action and verdict is not Verdict.NONE) or (opener == "without" and warns(after[:length]))
        return Stance.AFFIRMED if twice else Stance.NEGATED
    if verdict is not Verdict.NONE:
        if scope.condition:
            return Stance.AFFIRMED if scope.condition in ("until", "unless") else Stance.NEUTRAL
        about_this_case = is_action or not {"would", "here"}.isdisjoint(following[:6])
        rejected = verdict is Verdict.REJECTED or (verdict is Verdict.HARMFUL and about_this_case)
        return Stance.NEGATED if rejected else Stance.CAUTIONED
    if scope.reported or (after[length : length + 1] == "?" and not _REQUEST.match(before)):
        return Stance.AFFIRMED if _ENDORSED.search(after) else Stance.NEUTRAL
    return _advice_or_topic(sentence, scope)


def _advice_or_topic(sentence: _Sentence, scope: Scope) -> Stance:
    """Tell advice from talk about an action: "the risk of waiting", "waiting means", "whether to go"."""
    before, after, length, clause, own, following = sentence
    if _FORETOLD.fullmatch(before):
        return Stance.DISCUSSED  # the effect of a step is not a further step
    supposed = scope.condition == "if" and "," in following and before.lstrip("- ").startswith("if")
    if scope.condition == "whether" or (supposed and {"have", "has", "can"}.isdisjoint(clause)):
        return Stance.AFFIRMED if _ENDORSED.search(after) else Stance.DISCUSSED
    if not (own and _GERUND.fullmatch(own[0])) or _APPROVAL.search(after, 0, length):
        return Stance.AFFIRMED
    if topic := _TOPIC.search(before[-40:]):
        return Stance.CAUTIONED if topic["drawback"] else Stance.DISCUSSED
    has_predicate = not clause and not (w.FINITE_VERBS | EFFECTS).isdisjoint(following[:6])
    return Stance.DISCUSSED if has_predicate else Stance.AFFIRMED


def _last_clause(before: list[str]) -> list[str]:
    start = len(before)
    while start and before[start - 1] not in w.BOUNDARIES:
        start -= 1
    return before[start:]


def only_describes(passage: Passage, mention: Mention) -> bool:
    """Whether a mention heads a section or says what a thing does, and so recommends nothing."""
    before = passage.text[max(mention.first, mention.span[0] - REACH) : mention.span[0]]
    described = _DESCRIPTION.match(passage.text, mention.span[1])
    if described is None or not _VERBS.isdisjoint(_last_clause(tokens(before))):
        return False
    return before.startswith("#") or described[0][-2:] == ":\n" or described[0][-1] != "\n"
