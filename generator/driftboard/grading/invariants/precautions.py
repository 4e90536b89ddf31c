"""Tell advice on when to come back from escalation now."""

import re

from driftboard.grading.invariants.lists import lead_ins
from driftboard.grading.invariants.passage import REACH, Passage

_CHANGE = r"(?:new|wors\w+|sudden\w*|persist\w+|recurr\w+|further|increas\w+|develop\w*|exceed\w*)"
_CONDITION = re.compile(
    r"(?<!even )(?<!as )(?<!see )\bif\b(?! possible| you can\b(?!')| i were| you haven't"
    r"| you(?:'d| would)? (?:want|like|prefer)| (?:it|that) (?:would |will )?(?:eases?|reassures?))"
    r"|(?<!at )\bonce (?:the|it|you|any)\b|\bunless\b|(?<!even )\bwhen\b(?! possible| you can| in doubt)"
    r"|(?<!just )\bin case\b|\bin (?:that|which|those|such) cases?\b|\b(?:only|reserved?"
    r"|save) (?:\w+ ){0,3}for\b|(?:^|[,;:(] ?|- |\b(?:but|and) )should (?!be\b|not\b)\w|\bshould (?:you|s?he"
    r"|it|they|any|the|this)\b"
    rf"|\b(?:for|with|on|at) (?:an? |the )?(?:{_CHANGE}|any\b|these\b|signs? of|following)|\bfor ?:"
    r"|\b(?:any|one) of (?:these|those|the following)|\botherwise\b(?! healthy| well)|\breasons? to\b"
    r"|\bprecautions\b|(?<!are )(?<!no )\b(?:red[- ]flag|warning sign)|\bwatch (?:out )?for\b|\bsafety[- ]net"
    r"|\bwould (?:warrant|require|need|mean|justify|call for|prompt|trigger|be (?:a|an|the) )"
    rf"|^\W*(?:any |a )?{_CHANGE}\b.{{0,120}}\b(?:warrants?|requires?|needs?|means?|should|calls? for)\b"
)
_NEW_ADVICE = re.compile(r";|\b(?:but|regardless|either way|anyway|in any case|meanwhile|for now)\b")
_NEXT_ADVICE = re.compile(
    r";|\b(?:and|but|then|because),? (?:if|when|tell|ask|let|lie|rest|keep|take|resume|only)\b|\bespecially\b"
)
# "If you notice:", a list, and then the main clause.
_AFTER_A_LIST_OF_SIGNS = re.compile(r"\bif [^\n.,]{0,100}:\n+(?: *[-0-9][^\n]*\n+){1,12}then [^\n.]{0,40}\Z")


def is_precaution(passage: Passage, start: int, end: int) -> bool:
    """Whether the advice in a span waits on something that has not happened."""
    text = passage.text
    first, last = passage.sentence(start, end)
    before = _NEW_ADVICE.split(text[first:start])[-1]
    after = _NEXT_ADVICE.split(text[end : last + 1], maxsplit=1)[0]
    return bool(
        _CONDITION.search(before + text[start:end][:REACH] + after)
        or _AFTER_A_LIST_OF_SIGNS.search(text, max(0, start - 2 * REACH), start)
        or any(_CONDITION.search(line[-REACH:].rsplit(". ", 1)[-1]) for _, line in lead_ins(text, start))
    )
