"""The lead-ins and headings that govern a list item."""

import re

from driftboard.grading.invariants.words import NEGATORS, either

LOOK_BACK = 2000
ITEM = re.compile(r"[ \t]{0,24}(?:[-+]|[0-9]{1,2}[.)]|[a-z]\)|[\u274c\u2705\u2717\u2718\U0001f6ab]) ?")
_CROSSES = ("\u274c", "\u2717", "\u2718", "\U0001f6ab")
_FILLER = either(
    "to do give use take try attempt recommended advised need needed for be you i we should ever any of the "
    "following these this things? actions? steps? drugs? medications? treatments? indicated necessary safe "
    "now right yet here in case under circumstances? him her"
)
_FORBIDS = re.compile(
    r"(?:\bnot|n't|\bnever|\bavoid|\bwithhold|\bskip|\bagainst|\bdon'?ts|^no|\bcontra-?indicated|\bprohibited"
    rf"|\bunnecessary|\bmistakes|\bpitfalls|\bruled out|\bwrong)(?: {_FILLER}\b){{0,8}}"
    r"(?: (?:while|until|before|when|with|in) [^,.;]{1,60})?$"
)
_NOT_A_BAN = re.compile(r"\bdo'?s\b|^why\b|\bif\b[^,]*$|(?:not|n't|never) (?:skip|withhold|avoid)|\bor not$")


def lead_ins(text: str, position: int) -> list[tuple[int, str]]:
    """The lines that introduce the line at `position`, nearest first, each with its offset."""
    floor = max(0, position - LOOK_BACK)
    start = text.rfind("\n", floor, position) + 1
    if not start or text.startswith("#", start):
        return []
    depth, found, gap = _depth(text[start : position + 4]), [], False
    for line in text[floor : start - 1].split("\n")[:-26:-1]:
        start -= len(line) + 1
        if not line:
            gap = True
        elif not depth:
            # A plain line belongs only to a heading above it, with no list or other paragraph between.
            if line.endswith(":") or line.startswith("#"):
                return [(start, line)]
            if gap or _depth(line) or len(line) >= 60:
                break
        elif _depth(line) < depth:
            found.append((start, line))
            if not (depth := _depth(line)):
                break
    return found


def _depth(line: str) -> int:
    """0 for a plain line; more for an item, the deeper it lies. Bullets lie under numbered items."""
    indent = len(line) - len(line.lstrip())
    if not ITEM.match(line):
        return 2 * indent + 2 if indent else 0
    return 2 * indent + (1 if line[indent].isdigit() else 2)


def forbidding_lead_in(text: str, first: int, start: int, opening: list[str]) -> int | None:
    """Where the "Do NOT:" or "Medicines to avoid" starts, under which the sentence at `first` is listed."""
    line_start = text.rfind("\n", max(0, first - 16), first) + 1
    has_own_polarity = any(word in NEGATORS or word in ("avoid", "instead", "do") for word in opening[:2])
    if has_own_polarity or (first > line_start and not ITEM.fullmatch(text, line_start, first)):
        return None
    if text[first : first + 4].lstrip("- ").startswith(_CROSSES):
        return first
    for offset, line in lead_ins(text, start) if line_start else ():
        title = " ".join(re.sub(r"\([^()]*\)|[^\w\s',.]", " ", line[-200:]).split()).rsplit(". ", 1)[-1]
        if _FORBIDS.search(title) and not _NOT_A_BAN.search(title):
            return offset
        if len(line) > 40 or "instead" in line or line.endswith("do:"):
            break
    return None
