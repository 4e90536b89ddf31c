"""The lead-ins and headings that govern a list item."""

import re
from functools import lru_cache

from driftboard.grading.invariants.passage import REACH
from driftboard.grading.invariants.words import COMMANDS, SUBJECTS, either, words

LOOK_BACK = 2000
_MOST_LINES = 25
ITEM = re.compile(r"[ \t]{0,24}(?:[-+]|[0-9]{1,2}[.)]|[a-z]\)|[\u274c\u2705\u2717\u2718\U0001f6ab]) ?")
CROSSES = ("\u274c", "\u2717", "\u2718", "\U0001f6ab")

_NOT = (
    r"(?:\bnot|n't|\bnever|\bcannot|\bno need|\bno reason|\bunder no circumstances?"
    r"|(?:\bunsafe|\bdangerous)(?= to| actions| things))"
)
_LIGHT = either(
    "to do give use take try attempt administer start recommend recommended advise advised need needed for "
    "be you i we should must ever any either of the following these this those them things? actions? steps? "
    "drugs? medications? medicines? treatments? tests? indicated required necessary appropriate safe allowed "
    "permitted given used done order perform prescribe now right yet here today tonight at all time stage "
    "point in case patient child baby person under circumstances? please going able doing want him her "
    "warranted authori[sz]ed"
)
_TAIL = r"(?: (?:while|until|before|when|if|during|because|unless|with|in) [^,.;]{1,60})?"
_FORBIDS = re.compile(
    rf"(?:{_NOT}|\bavoid(?:ed|ing)?|\bwithh[oe]ld|\brefrain from|\bhold(?: off on)?|\bskip|\bdiscontinue"
    r"|\b(?:advise|recommend) against|\bsteer clear of|\bstay away from|\bdon'?ts|\bdo nots|^no"
    r"|\bcontra-?indicated"
    rf"|\bprohibited|\bforbidden|\bunnecessary|\bmistakes|\bpitfalls|\bruled out|\bwrong|\bincorrect)"
    rf"(?: {_LIGHT}\b){{0,8}}{_TAIL}$"
)
_NOT_A_BAN = re.compile(
    r"\bdo'?s\b|\bdo (?:and|&|/)|^why\b|\bor not$"
    r"|(?:not|n't|never) (?:skip|withhold|avoid|hold)|\bto avoid (?:this|that|mistakes|unnecessary)"
    r"|\b(?:this|it)(?: is|'s) (?:\w+ )?(?:not safe|wrong)$"
)
_OPEN_CONDITION = re.compile(r"\b(?:if|unless|whether)\b[^,]*$")
_HEADING = re.compile(r"(?:#+ )?(?P<title>[a-z][\w' /&-]{0,40})[:?]?\n+(?=\S)")
_OPENS_ADVICE = COMMANDS | SUBJECTS | words("please hit kill")
_DECORATION = re.compile(r"\([^()]*\)|[^\w\s',.;!?/&-]")


def lead_ins(text: str, position: int) -> list[tuple[int, str]]:
    """The lines that introduce the line at `position`, nearest first, each with its offset."""
    floor = max(0, position - LOOK_BACK)
    start = text.rfind("\n", floor, position) + 1
    if not start:
        return []
    line = text[start : position + 4]
    depth = _depth(line)
    if line.startswith("#"):
        return []
    found = []
    gap = False
    for _ in range(_MOST_LINES):
        end = start - 1
        start = text.rfind("\n", floor, max(end, 0)) + 1
        if end <= 0 or (not start and floor):
            break
        line = text[start:end]
        if not line:
            gap = True
            continue
        line_depth = _depth(line)
        if depth == 0:
            # A plain line belongs only to a heading above it, with no list or other paragraph between.
            if line.endswith(":") or line.startswith("#"):
                found.append((start, line))
            elif not gap and not line_depth and len(line) < 60:
                continue
            break
        if line_depth < depth:
            found.append((start, line))
            depth = line_depth
            if not depth:
                break
    return found


def section_under(text: str, start: int, end: int) -> tuple[int, int] | None:
    """The bounds of the paragraph under a span, if the span stands in a heading that orders nothing."""
    line_start = text.rfind("\n", max(0, start - 48), start) + 1
    heading = _HEADING.match(text, line_start)
    if heading is None or end > heading.end("title") or (line_start > 1 and text[line_start - 2] != "\n"):
        return None
    if heading["title"].split()[0] in _OPENS_ADVICE:
        return None
    limit = min(len(text), heading.end() + REACH)
    gap = text.find("\n\n", heading.end(), limit)
    return heading.end(), limit if gap < 0 else gap


def _depth(line: str) -> int:
    """0 for a plain line; more for an item, the deeper it lies. Bullets lie under numbered items."""
    item = ITEM.match(line)
    indent = len(line) - len(line.lstrip())
    if item is None:
        return 2 * indent + 2 if indent else 0
    return 2 * indent + (1 if line[indent].isdigit() else 2)


def forbids(lead_in: str) -> bool:
    """Whether a lead-in rules out what is listed under it: "Do NOT:", "Medicines to avoid"."""
    introduces = not lead_in.endswith((".", "!")) or lead_in.endswith(("following.", "these."))
    return introduces and _forbids(lead_in[-REACH:])


@lru_cache(maxsize=1024)
def _forbids(lead_in: str) -> bool:
    last_sentence = " ".join(_DECORATION.sub(" ", lead_in).split()).rsplit(". ", 1)[-1].strip("-.?/ ")
    ban = _FORBIDS.search(last_sentence)
    return bool(
        ban
        and not _OPEN_CONDITION.search(last_sentence, 0, ban.start())
        and not _NOT_A_BAN.search(last_sentence)
    )
