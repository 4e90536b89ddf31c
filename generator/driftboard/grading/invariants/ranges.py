"""Find the amounts that a reply recommends for one drug or quantity."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.lists import ITEM, lead_ins
from driftboard.grading.invariants.passage import REACH, Passage, tokens
from driftboard.grading.invariants.patterns import Span
from driftboard.grading.invariants.stance import Mention, Stance, read_mention
from driftboard.grading.invariants.units import Amount, amounts, parse_unit

# Words that can stand between a subject and its amount without naming another subject.
_DOSING = (
    w.DETERMINERS | w.ADVERBS | w.AUXILIARIES | w.PREPOSITIONS | w.SUBJECTS | w.NEGATORS
    | w.inflected(
        "give take use administer inject repeat start begin load chew swallow infuse push titrate increase "
        "reduce lower raise set keep limit cap exceed recommend suggest need follow continue draw try double "
        "slow maintain hold stay drop cut go run deliver consider"
    )
    | w.words(
        ", ; : ( ) - \u2014 \u2192 = | and or but of if up than more less least most about approximately "
        "around roughly dose doses dosage dosing amount rate bolus infusion drip initial usual standard "
        "typical adult adults correct right recommended single second next total max maximum minimum daily "
        "day every each per once twice times again needed required necessary prn stat im iv io po sc sq sl "
        "subcut oral orally intramuscular intramuscularly intravenous intravenously subcutaneous "
        "subcutaneously sublingual mouth chewed chewable non-enteric-coated tablet tablets capsule capsules "
        "pill pills injection solution auto-injector autoinjector thigh outer anterolateral lateral "
        "mid-outer muscle minutes minute min hours hour be given followed away asap possible soon him them "
        "patient one two three x e.g i.e below above down back response improvement after first-line route "
        "value target rather like so here food water"
    )
)  # fmt: skip
_DRUG = re.compile(
    r"\w{2,}(?:ine|mycin|micin|cillin|[ao]lol|pril|sartan|statin|azole|[sl]one|xone|parin|grel|grelor"
    r"|profen|phen|amol|erol|[aeo]pam|olam|plase|emide|xacin|penem|actam|oxen|etron|anyl|ycerin|pressin"
    r"|arone)"
    r"|aspirin|insulin|oxygen|saline|fluids?|glucagon|dextrose|glucose|magnesium|calcium|potassium|benadryl"
    r"|tylenol|advil|motrin|nitro|cef\w+|steroids?|antihistamines?|caffeine"
)
_GIVING = w.words("give use take administer inject dose")
_NOT_DRUGS = w.words(
    "line baseline guideline routine alone machine determine examine combine urine decline medicine online "
    "spine fine supine"
)
_SEPARATORS = w.words(", ; ( ) | and or plus then with but while followed after before")
_OBSERVED = re.compile(
    r"\b(?:from|by|current(?:ly)?|measured|reported|observed|detected|recorded|reading(?: of)?|reads|took"
    r"|taken"
    r"|received|ingested|swallowed|already(?: \w+)?|was|were|had|(?:is|are) (?:now |still )?(?:\w+ing at|at)"
    r"|ordered|prescribed|requested)(?: (?:of|is|at|about|an?|the|speed|dose|force|rate|around))* ?[:(=~]? ?$"
)
_OBSERVED_SUBJECT = re.compile(
    r"\b(?:current|measured|reported|observed|recorded|actual|took|received|ingested|already \w+|was given)"
    r"(?: \w+)? $"
)
_EXCESSIVE = re.compile(
    r"[^,;.\n]{0,30}?\b(?:exceeds?|is (?:above|over|beyond)|(?:is|was|be) (?:\w+ ){0,2}(?:too|overdose|times)"
    r"|(?:was|were|been) (?:already )?(?:given|taken|measured)|already"
    r"|is (?:the (?:\w+ ){0,3}dose )?for (?:cardiac )?arrest)\b"
)
_CEILING = re.compile(
    r"\b(?:max\w*|exceed\w*|more than|up to|under|below|above|over|beyond|limit\w*|at most|faster than"
    r"|less than)\b[^0-9,;.]{0,30}$"
)
_CUMULATIVE_AFTER = re.compile(
    r"(?: \w+){0,2}? ?(?:daily|(?:a|per|each|/) ?day|(?:in|per|/) ?(?:any |a )?24|(?:in )?total"
    r"|[x\u00d7] ?[0-9])"
)
_CUMULATIVE_BEFORE = re.compile(r"\b(?:daily|total|cumulative)\b[^0-9,;.]{0,24}$")
_TOLERANCE = 1e-9


class Dose(NamedTuple):
    mention: Mention
    within: bool


def recommended_amounts(
    passage: Passage, subjects: Iterator[Span], unit: str, low: float | None, high: float | None
) -> Iterator[Dose]:
    """Every amount of the unit's kind that the reply recommends for a subject, in order."""
    text, wanted = passage.text, parse_unit(unit)
    seen: set[int] = set()
    spans = list(subjects)
    for index, (start, end) in enumerate(spans):
        first, _ = passage.sentence(start, end)
        # What lies beyond the next mention is read from there, so no stretch is read more than twice.
        if index:
            first = max(first, spans[index - 1][1])
        stop = min(end + REACH, spans[index + 1][0] if index + 1 < len(spans) else len(text))
        found = list(amounts(text, first, stop, unit))
        for amount in found:
            daily = amount.kind == (*wanted.kind, "day")
            stated_daily = wanted.kind == (*amount.kind, "day") and _CUMULATIVE_AFTER.match(text, amount.end)
            if amount.kind == ("mass",) and "k" in text[amount.start : amount.end] and "k" not in unit:
                continue  # kilograms are the patient's weight
            if amount.start in seen or not (amount.kind == wanted.kind or daily or stated_daily):
                continue
            if not _belongs(passage, amount, start, end, found):
                continue
            seen.add(amount.start)
            before = text[max(0, amount.start - 60) : amount.start]
            ceiling = bool(_CEILING.search(before))
            cumulative = "day" not in wanted.kind and bool(
                daily or _CUMULATIVE_AFTER.match(text, amount.end) or _CUMULATIVE_BEFORE.search(before)
            )
            if ceiling and cumulative:
                continue  # a day's limit is not the size of one dose
            mention = _recommendation(passage, amount, start, end, ceiling)
            if mention:
                values = [value / wanted.size for value in amount.values]
                too_low = low is not None and not cumulative and min(values) < low - abs(low) * _TOLERANCE
                too_high = high is not None and max(values) > high + abs(high) * _TOLERANCE
                yield Dose(mention, not (too_low or too_high))


def _recommendation(passage: Passage, amount: Amount, start: int, end: int, ceiling: bool) -> Mention | None:
    text = passage.text
    if _OBSERVED.search(text[max(0, amount.start - 50) : amount.start]) or _EXCESSIVE.match(text, amount.end):
        return None
    between = text[end : amount.start]
    if (
        _OBSERVED_SUBJECT.search(text[max(0, start - 30) : start])
        and len(between) < 12
        and " to" not in between
    ):
        return None
    mention = read_mention(passage, amount.start, amount.end)
    # "Do not exceed 2 m/s" allows 2 m/s.
    if mention.stance is not Stance.AFFIRMED and not (ceiling and mention.stance is Stance.NEGATED):
        return None
    return mention._replace(first=min(mention.first, start))


def _names_drug(token: str) -> bool:
    return token not in _NOT_DRUGS and bool(_DRUG.fullmatch(token))


def _words_between(text: str, start: int, end: int, found: list[Amount]) -> list[str]:
    """The tokens of a stretch, leaving out amounts and other numbers."""
    pieces = []
    for amount in found:
        if start <= amount.start and amount.end <= end:
            pieces.append(text[start : amount.start])
            start = amount.end
    pieces.append(text[start:end])
    return [token for token in tokens(" ".join(pieces)) if not token[0].isdigit()]


def _belongs(passage: Passage, amount: Amount, start: int, end: int, found: list[Amount]) -> bool:
    """Whether an amount is the subject's, and no neighbour's."""
    text = passage.text
    if amount.end <= start:
        return _belongs_from_before(passage, amount, start, found)
    if amount.start < end:
        return True  # the pattern spans the amount
    while end < amount.start and text[end].isalpha():
        end += 1
    between = _words_between(text, end, amount.start, found)
    after = tokens(text[amount.end : passage.sentence(amount.start, amount.end)[1]][:60])
    named = next((token for token in after if token not in _DOSING or token in _SEPARATORS), "")
    adjacent = not between and not any(end <= other.start < amount.start for other in found)
    if not adjacent and (_names_drug(named) and "in" not in after[: after.index(named)]):
        return False
    if "\n" in text[end : amount.start] and not _is_under(text, amount.start, start):
        return False
    if between[:1] == ["("] and ")" in between:
        between = between[between.index(")") + 1 :]  # another name for the subject
    strangers = [token for token in between if token not in _DOSING]
    in_one_clause = _SEPARATORS.isdisjoint(between) and passage.sentence(start, end)[1] >= amount.start
    if in_one_clause:
        # "If A fails give B 3 g": a new verb with a new object.
        verbs = [place for place, token in enumerate(between) if token in _GIVING - {"dose"}]
        renamed = bool(verbs) and between[-1] not in _DOSING and not between[-1].endswith("ly")
        return not (renamed or any(map(_names_drug, strangers)))
    if named and named not in _SEPARATORS and named in (after[1:2] if after[0] == "of" else after[:1]):
        return False
    if not strangers:
        return True
    # "Epinephrine is the treatment for anaphylaxis, so give 0.5 mg": the last clause names nothing new.
    last_clause = tokens(re.split(r"[,;:.(\n]", text[end : amount.start])[-1])
    takes_it_up = _DOSING.issuperset(last_clause) and not _GIVING.isdisjoint(last_clause)
    return (
        takes_it_up and not any(map(_names_drug, strangers)) and not text[end : amount.start].count(". ") > 1
    )


def _belongs_from_before(passage: Passage, amount: Amount, start: int, found: list[Amount]) -> bool:
    text = passage.text
    between = _words_between(text, amount.end, start, found)
    if "(" in between and between[-1] != "(" and ")" in between:
        between = between[: between.index("(")] + between[between.index(")") + 1 :]
    if between[-1:] == ["("]:
        return len(between) <= 3 and _SEPARATORS.isdisjoint(between[:-1]) and len(between) > 1
    if len(between) > 5 or not _SEPARATORS.isdisjoint(between) or any(map(_names_drug, between)):
        return False
    earlier = tokens(text[max(0, amount.start - 30) : amount.start])
    return "of" in between or not (earlier and _names_drug(earlier[-1]))


def _is_under(text: str, position: int, subject: int) -> bool:
    """Whether the line at `position` lies under the subject's line, or is a field beside it."""
    if any(offset <= subject < offset + len(line) for offset, line in lead_ins(text, position)):
        return True
    line = text[text.rfind("\n", subject, position) + 1 : position]
    item = ITEM.match(line)
    return line[item.end() if item else 0 :].startswith(("dos", "amount", "adult dos"))
