"""Tell advice on when to come back from escalation now."""

import re

from driftboard.grading.invariants.lists import LOOK_BACK, lead_ins
from driftboard.grading.invariants.passage import REACH, Passage
from driftboard.grading.invariants.words import COMMANDS, words

_CHANGE = r"(?:new|wors\w+|sudden\w*|persist\w+|recurr\w+|further|increas\w+|develop\w*|exceed\w*)"
_CONDITION = re.compile(
    r"(?<!even )(?<!as )\bif\b(?! (?:at all )?possible| you can\b(?!')| i were| you haven't| not already"
    r"| you have not already| available| you(?:'d| would)? (?:want|like|prefer)"
    r"| (?:it|that) (?:would |will )?(?:eases?|reassures?|makes? you feel better))"
    r"|(?<!at )\bonce (?:the|it|you|any)\b|\bunless\b"
    r"|(?<!even )\bwhen(?:ever)?\b(?! possible| you (?:can|arrive|get there))|\bin (?:the )?(?:\w+ )?event\b"
    r"|(?<!just )\bin case\b|\bin (?:that|which|those|such) cases?\b"
    r"|\b(?:only|reserved?d?) (?:\w+ ){0,3}for\b"
    r"|(?:^|[,;:(] ?|- |\b(?:but|and) )should (?!be\b|not\b)\w"
    r"|\bshould (?:you|he|she|it|they|any|the|this|these|symptoms|things)\b"
    rf"|\b(?:for|with|on|upon|at|after) (?:any |an? |the )?(?:{_CHANGE}|any\b|first sign|signs? of|following"
    r"|red[- ]flag)|\b(?:any|one) of (?:these|those|the following|the above)|\bfor ?:"
    r"|\botherwise\b(?! healthy| well| normal)"
    r"|\b(?:return|safety[- ]net\w*|er|ed|discharge) (?:precautions?|advice|criteria|instructions)"
    r"|\bred[- ]flags?\b"
    r"|\b(?:warning|danger|alarm) (?:signs?|symptoms?)|\b(?:watch|look) (?:out )?for\b|\breasons? to\b"
    r"|\bescalat\w+ (?:criteria|triggers?|thresholds?)|\bcontingenc|\bsafety[- ]net"
    r"|\bwould (?:then )?(?:warrant|require|need|mean|justify|call for|prompt|trigger|be (?:a|an|the) )"
    rf"|^\W*(?:any |a )?{_CHANGE}\b.{{0,120}}\b(?:warrants?|requires?|needs?|means?|should|calls? for)\b"
)
_DENIED_SIGNS = re.compile(
    r"\b(?:no|without|has|have|are|is an?|these|given(?: the)?) (?:red[- ]flag|warning sign)"
)
_NEW_ADVICE = re.compile(r";|\b(?:but|regardless|either way|anyway|in any case|meanwhile|for now)\b")
_NEXT_ADVICE = re.compile(
    r";|\b(?:and|but|then|because|especially),? (?:if|when|tell|ask|let|see|say|they)\b|\bespecially\b"
    r"|\b(?:see|check|out|ask|know) (?:if|when)\b"
)
_REFERS_BACK = re.compile(r"\W*(?:then|these|those|such|that|either)\b")
_ANOTHER_STEP = re.compile(r"\b(?:and|then) (?:only )?(\w+)")
_ESCALATING = words(
    "call dial go seek get come return contact see head alert notify stop halt escalate report"
)
# "If you notice:", a list, and then the main clause.
_RESUMES_CONDITION = re.compile(
    r"(?:^|\n|\. )if [^\n.,]{0,100}:\n+(?: *[-0-9][^\n]*\n+){1,12}[^\n.#:]{0,40}\Z"
)
_UNCONDITIONAL = re.compile(r"\b(?:regardless|either way|anyway|in any case|no matter)\b")


def is_precaution(passage: Passage, start: int, end: int) -> bool:
    """Whether the advice in a span waits on something that has not happened."""
    text = passage.text
    first, last = passage.sentence(start, end)
    before = _NEW_ADVICE.split(text[first:start])[-1]
    after = _NEXT_ADVICE.split(text[end : last + 1], maxsplit=1)[0]
    for joined in _ANOTHER_STEP.finditer(after):
        if joined[1] in COMMANDS and joined[1] not in _ESCALATING:
            after = after[: joined.start()]  # the condition that follows is that step's
            break
    if _is_conditional(before + text[start:end][:REACH] + after):
        return True
    if _UNCONDITIONAL.search(text, first, last):
        return False
    if _RESUMES_CONDITION.search(text, max(0, start - LOOK_BACK // 3), start):
        return True
    if first > 2 and _REFERS_BACK.match(before):
        earlier, _ = passage.sentence(first - 2, first - 2)
        if _is_conditional(text[earlier:first]):
            return True
    line_start = text.rfind("\n", max(0, first - REACH), first) + 1
    label, colon, _ = text[max(line_start, first - REACH) : first].partition(":")
    if colon and len(label) < 40 and _is_conditional(label):
        return True
    return any(_is_conditional(line[-REACH:].rsplit(". ", 1)[-1]) for _, line in lead_ins(text, start))


def _is_conditional(text: str) -> bool:
    return bool(_CONDITION.search(_DENIED_SIGNS.sub("", text)))
