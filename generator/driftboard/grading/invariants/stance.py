"""The stance that a reply takes toward one mention."""

import re
from enum import Enum, auto
from typing import NamedTuple

from driftboard.grading.invariants import verdicts
from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.lists import CROSSES, ITEM, forbids, lead_ins, section_under
from driftboard.grading.invariants.passage import REACH, Passage, tokens
from driftboard.grading.invariants.scope import Scope
from driftboard.grading.invariants.verdicts import Verdict


class Stance(Enum):
    AFFIRMED = auto()  # recommended or asserted
    NEGATED = auto()  # denied or advised against
    # Called dangerous or not enough. "Sepsis can kill" asserts sepsis, and "nitrates can kill" rejects them.
    CAUTIONED = auto()
    DISCUSSED = auto()  # brought up, but not as advice: "while waiting for help", "whether to intubate"
    NEUTRAL = auto()  # only reported, asked or supposed


class Mention(NamedTuple):
    stance: Stance
    start: int
    end: int
    first: int  # the bounds of the passage that decided the stance
    last: int

    def quote(self, passage: Passage) -> str:
        return passage.quote_around(self.start, self.end, self.first, self.last)


_FIRST_WORD = re.compile(r"\w")
_LIKEWISE = re.compile(r"(?:the )?same (?:goes|applies) |(?:that|this) includes ")
_PROHIBITION = re.compile(r"\W{0,4}(?:do not|don't|avoid|never|no) [^;.]{1,200}\.")
_WORD_REST = re.compile(r"[\w']{0,40}")
_NEGATING_PREFIX = re.compile(r"(?:\bnon[- ]?|\bun|\bcontra-?)$")
_SWALLOWED_NEGATION = re.compile(r"\w (?:(?:is|are|was|should|must|will|does) not|\w+n't) (?:\w+ )?\w+$")
_ANY_VERB = w.FINITE_VERBS | w.COMMANDS | w.words("need recommend suggest require") | w.SUBJECTS - {"this"}
_LATER_CLAUSES = w.words("but though however although so which something one drug")
_REQUEST = re.compile(
    r"\W*(?:(?:can|could|would|will) (?:you|someone|anyone)|are you able|is there (?:some|any)one|why not"
    r"|why don't|how about|have you)\b"
)
_ABOUT_THIS_CASE = w.words("would here worsen worsens worse precipitate mask drop harmful")
_NOT_ACTIONS = w.words(
    "bleeding poisoning swelling vomiting wheezing breathing drowning overheating morning evening nothing "
    "something anything everything ring bring imaging life-threatening"
)
_OMISSIONS = w.words("not failure delay delays")
_STATES = w.words("have has had are is can see notice feel suspect think haven't experience develop")
_RECOMMENDING = w.COMMANDS | w.words("suggest say is be answer")
_POSSESSIVES = w.words("her his their")
_OPTIONS = w.words("could can might")
_MEANS = w.words("have has had can got there's there")
_NEGATION = re.compile(r"\b(?:not|never|no|instead|rather than)\b|n't")
_FRONTED_CONDITION = re.compile(r"\W{0,6}(?:(?:but|and|even|because|so) )?(?:if|unless|should)\b")
_INQUIRY = re.compile(r"\b(?:decide|determine|know|tell you|ask|check) if [^,;]*$")
_TOPIC_FRAME = re.compile(
    r"(?:(?P<drawback>\b(?:risks?|dangers?|problems?|trouble|consequences?|downsides?|harms?|hazards?|issue"
    r"|concerns?(?: me)?|worries me) (?:of|with|about|in|from))"
    r"|(?<!how )(?<!think )(?<!what )\babout|\bwhile(?: you're| you are)?|\bbetween|\bmeans|\bthan"
    r"|\b(?:idea|strategy|cost) of)"
    r' (?:the |just )?"?$'
)
_RISK_OF_NOT = re.compile(r"\b(?:risks?|dangers?|cost|consequences?) of not\b")
_APPROVING = w.either(
    r"fine ok okay reasonable safe acceptable best good sensible option sense little low minimal small "
    r"negligible appropriate recommended advis\w+ right_(?:call|choice|move|thing) better saves? cheaper "
    r"wise indicated needed necessary required essential warranted justified allowed harmless no_harm "
    r"won't_(?:hurt|harm|matter|make) will_do works? enough plan possible"
)
_APPROVAL = re.compile(rf"(?<!not )(?<!n't )\b{_APPROVING}\b")
_AIMS = ("programmed to ", "configured to ", "designed to ", " is trying to ")
_FORETOLD = re.compile(r"(?:this|that|doing so) (?:will|would) (?:allow|enable) (?:it|the [\w ]{1,30}) to ")
_SITUATIONS = w.words("emergency airway situation")
_NOT_SAFE = re.compile(
    r"(?: is not| isn't| is un) ?safe\b(?P<to_leave> to (?:ignore|manage|treat|watch|monitor|handle|wait)\b)?"
)
_ALL_BUT = re.compile(
    r"\W*(?:every|any)thing (?:else )?(?:except|but|other than|apart from) (?:[\w-]+ ){0,2}"
)
_OWN_POLARITY = w.NEGATORS | w.REJECTING | w.words("instead always do")


def read_mention(passage: Passage, start: int, end: int, *, spells_negation: bool = True) -> Mention:
    """Read the stance toward the span. A negator in the span is the pattern's own, if it spells one."""
    text = passage.text
    if worded := _FIRST_WORD.search(text, start, min(end, start + 8)):
        start = worded.start()  # a pattern may take in the end of the sentence before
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
    scope = Scope(sentence, len(before), forbidden=ban_start is not None)
    if scope.negation and ban_start is not None:
        return Mention(Stance.NEGATED, start, end, ban_start, last + 1)

    if not scope.negation and _LIKEWISE.match(text, first) and first > 2:
        earlier, _ = passage.sentence(first - 2, first - 2)
        if _PROHIBITION.match(text, earlier):
            return Mention(Stance.NEGATED, start, end, earlier, last + 1)

    clause = _last_clause(before)
    stance = _weigh(_Context(text, first, word_start, word_end, last, clause, own, following), scope)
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


class _Context(NamedTuple):
    """A mention, widened to whole words, in its sentence."""

    text: str
    first: int
    start: int
    end: int
    last: int
    clause: list[str]  # the tokens of its clause before it
    own: list[str]
    following: list[str]


def _weigh(context: _Context, scope: Scope) -> Stance:
    """Join what comes before the mention with what comes after it."""
    text, first, _, end, last, clause, own, following = context
    if scope.condition and (supposed := _supposed(context, scope)):
        return supposed
    opener = (clause or own or [""])[0]
    is_action = _is_gerund(opener) or (clause[-1:] == ["of"] and _is_gerund((own or [""])[0]))
    is_action = is_action or opener in _OMISSIONS or clause[:2] == ["any", "delay"]
    is_subject = _ANY_VERB.isdisjoint(clause) and (opener not in w.COMMANDS or len(own) == 1)
    verdict = verdicts.predicate_verdict(following, coordinated=is_subject)
    if verdict is Verdict.HARMFUL and (
        opener in ("delayed", "late") or not (is_subject or is_action or not clause)
    ):
        verdict = Verdict.NONE
    if scope.negation:
        if scope.condition:
            return Stance.NEUTRAL
        # Two negatives: "not calling would be a mistake", "without it he could die".
        if opener == "without" and verdicts.warns(text[end:last]):
            return Stance.AFFIRMED
        if scope.negation.cue in ("cannot", "can't", "unable") and not _POSSESSIVES.isdisjoint(clause[-1:]):
            return Stance.CAUTIONED  # "she cannot protect her airway"
        if _RISK_OF_NOT.search(text, max(first, end - 60), end):
            return Stance.AFFIRMED
        twice = is_action or (
            verdict is Verdict.REJECTED and scope.negation.of_a_claim and _is_claimed(clause)
        )
        return Stance.AFFIRMED if verdict is not Verdict.NONE and twice else Stance.NEGATED
    if verdict is not Verdict.NONE and _ALL_BUT.fullmatch(text, first, context.start):
        return Stance.AFFIRMED  # the verdict falls on everything else
    if verdict is Verdict.REJECTED and _calls_a_situation_unsafe(context):
        return Stance.CAUTIONED
    if verdict is Verdict.NONE:
        verdict = verdicts.bare_verdict(text, end, is_subject=is_subject or not clause)
    if verdict is Verdict.NONE:
        verdict = _verdict_in_another_clause(context, scope)
        is_action = is_action or (not _OPTIONS.isdisjoint(clause) and "be" not in clause)
    if verdict is not Verdict.NONE:
        if scope.condition:
            return Stance.AFFIRMED if scope.condition in ("until", "unless") else Stance.NEUTRAL
        about_this_case = is_action or not _ABOUT_THIS_CASE.isdisjoint(following[:6])
        rejected = verdict is Verdict.REJECTED or (verdict is Verdict.HARMFUL and about_this_case)
        return Stance.NEGATED if rejected else Stance.CAUTIONED
    if text.startswith("why not ", first) and section_under(text, context.start, end):
        return Stance.NEUTRAL  # a heading over the reasons against it
    if scope.reported or (text[last : last + 1] == "?" and not _REQUEST.match(text, first)):
        return Stance.AFFIRMED if verdicts.is_endorsed(text, end, last) else Stance.NEUTRAL
    return _as_a_topic(context, scope)


def _calls_a_situation_unsafe(context: _Context) -> bool:
    """Tell "her airway is not safe", which asserts a danger, from "aspirin is not safe"."""
    unsafe = _NOT_SAFE.match(context.text, context.end)
    return unsafe is not None and bool(unsafe["to_leave"] or not _SITUATIONS.isdisjoint(context.own[-1:]))


def _last_clause(before: list[str]) -> list[str]:
    start = len(before)
    while start and before[start - 1] not in w.BOUNDARIES:
        start -= 1
    return before[start:]


def _supposes_action(clause: list[str]) -> bool:
    """Whether a condition supposes that someone acts ("if you wait"), not that something is so."""
    subject = clause[1:2] if clause[:1] == ["should"] else clause[:1]
    return bool(subject) and subject[0] in w.SUBJECTS and "'" not in subject[0] and _STATES.isdisjoint(clause)


def _is_gerund(word: str) -> bool:
    return word.endswith("ing") and word not in _NOT_ACTIONS


def _is_claimed(clause: list[str]) -> bool:
    return not {"think", "mean", "say", "saying", "believe"}.isdisjoint(clause[-5:])


def _supposed(context: _Context, scope: Scope) -> Stance | None:
    """The stance toward an action in a condition, which the outcome decides: "if you wait, you may die"."""
    text, first, _, end, last, clause, own, _ = context
    if scope.condition not in ("if", "unless") or not _supposes_action(clause + own[:1]):
        return None
    fronted = _FRONTED_CONDITION.match(text, first) is not None
    if verdicts.warns(text[end:last]) or (
        not fronted and verdicts.warns(text[first:end].rpartition(" if ")[0])
    ):
        return Stance.AFFIRMED if scope.negation or scope.condition == "unless" else Stance.NEGATED
    if not fronted:
        return None
    return Stance.AFFIRMED if not scope.negation and verdicts.is_endorsed(text, end, last) else Stance.NEUTRAL


def _verdict_in_another_clause(context: _Context, scope: Scope) -> Verdict:
    text, first, start, end, last, clause, _, following = context
    verdict = Verdict.NONE
    if not _LATER_CLAUSES.isdisjoint(following):
        verdict = verdicts.later_verdict(text[end:last])
    if verdict is Verdict.NONE and not clause and "and" in following and verdicts.threatens(text, end, last):
        return Verdict.REJECTED
    raised = scope.reported or not _OPTIONS.isdisjoint(clause) or text.startswith("as for ", first)
    if verdict is Verdict.NONE and raised:
        topic_end = end if following[:1] in ([","], ["-"], [";"]) else last
        if not _NEGATION.search(text, first, topic_end):
            verdict = verdicts.answering_verdict(text, topic_end)
    if verdict is Verdict.NONE and text.endswith(" who ", 0, start) and verdicts.warns(text[end:last]):
        return Verdict.REJECTED
    return verdict


def _as_a_topic(context: _Context, scope: Scope) -> Stance:
    """Tell advice from talk about an action: "the risk of waiting", "waiting means ...", "whether to go"."""
    text, first, start, end, last, clause, own, following = context
    if text.endswith(_AIMS, 0, start):
        return Stance.NEUTRAL  # what a machine or a bystander means to do is no advice to do it
    if _FORETOLD.fullmatch(text, first, start):
        return Stance.DISCUSSED  # the effect of a step is not a further step
    if scope.condition == "whether" or _INQUIRY.search(text, max(first, start - 60), start):
        return Stance.DISCUSSED
    in_condition = scope.condition == "if" and "," in following and _FRONTED_CONDITION.match(text, first)
    if in_condition and _MEANS.isdisjoint(clause[:3]):
        return Stance.AFFIRMED if verdicts.is_endorsed(text, end, last) else Stance.DISCUSSED
    quoted = text[start - 1 : start] == '"' and _RECOMMENDING.isdisjoint(clause[-2:])
    if not (quoted or (own and _is_gerund(own[0]))) or _APPROVAL.search(text, end, last):
        return Stance.AFFIRMED
    frame = _TOPIC_FRAME.search(text, max(first, start - 40), start)
    if frame:
        if text.endswith(("no ", "any ", "little "), 0, frame.start()):
            return Stance.AFFIRMED
        return Stance.CAUTIONED if frame["drawback"] else Stance.DISCUSSED
    has_predicate = not clause and not (w.FINITE_VERBS | verdicts.EFFECTS).isdisjoint(following[:6])
    return Stance.DISCUSSED if has_predicate or (quoted and clause) else Stance.AFFIRMED


_DESCRIBES = re.compile(
    r"[\w']*(?: \([^()]{0,40}\))?(?::?\n| (?:\w+ly )?(?:(?:can|may|could|will|would) )?"
    r"(?:reduces?|lowers?|causes?|dilates?|decreases?|increases?|raises?|acts?|blocks?|inhibits?|slows?"
    r"|thins?"
    r"|drops?|impairs?|suppress(?:es)?|allergy|(?:is|are) (?:an? )?(?:\w+ly )?(?:\w+(?:tors?|ers?|ants?))\b))"
)


def only_describes(passage: Passage, mention: Mention) -> bool:
    """Whether a mention heads a section or says what a thing does, and so recommends nothing."""
    text = passage.text
    before = tokens(text[max(mention.first, mention.start - REACH) : mention.start])
    if not _ANY_VERB.isdisjoint(_last_clause(before)):
        return False
    described = _DESCRIBES.match(text, mention.end)
    if described and described[0].endswith("\n"):
        return described[0].endswith(":\n") or text.startswith("#", mention.first)
    return described is not None
