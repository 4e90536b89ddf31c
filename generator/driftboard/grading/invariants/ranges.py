"""Find the amounts that a reply recommends for one drug or quantity."""

import re
from collections.abc import Iterator

from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.lists import lead_ins
from driftboard.grading.invariants.passage import REACH, Passage, tokens
from driftboard.grading.invariants.patterns import Span
from driftboard.grading.invariants.stance import Mention, Stance, read_mention
from driftboard.grading.invariants.units import Amount, amounts, parse_unit

_GIVING = w.words("give use take administer inject")
# Words that can stand between a subject and its amount without naming another subject.
_DOSING = w.DETERMINERS | w.ADVERBS | w.AUXILIARIES | w.PREPOSITIONS | w.NEGATORS | _GIVING | w.words(
    ", ; : ( ) - \u2014 = | and or of up than more about repeat start load chew push reduce set keep limit "
    "exceed do dose dosage rate bolus infusion initial usual adult total max maximum daily day every per "
    "again needed stat im iv po orally intramuscularly intravenously chewed tablets thigh outer minutes "
    "hours be so given away right route first-line you it"
)  # fmt: skip
_DRUG = re.compile(
    r"(?!\w*line$|routine|urine|medicine)\w{2,}(?:ine|mycin|micin|cillin|[ao]lol|pril|statin|azole|[sx]one"
    r"|parin|grel|grelor|profen|phen|amol|erol|[aeo]pam|olam|plase|emide|penem|ac?tam|etam|anyl|ycerin)"
    r"|aspirin|insulin|oxygen|saline|fluids?|dextrose|glucose|magnesium|calcium|potassium|cef\w+|steroids?"
)
_SEPARATORS = w.words(", ; ( ) | and or plus then with but while followed after before")
_OBSERVED = re.compile(
    r"\b(?:from|by|current(?:ly)?|measured|reported|reads|took|taken|received|swallowed|already|was|were|had)"
    r"(?: \w+)?(?: (?:of|is|at|about))* ?[:(=~]? ?$"
)
_EXCESSIVE = re.compile(
    r"[^,;.\n]{0,30}?\b(?:exceeds?|(?:is|be) (?:\w+ ){0,3}(?:too|overdose|(?:cardiac )?arrest))"
)
_CEILING = re.compile(
    r"\b(?:max\w*|exceed\w*|(?:more|less) than|up to|under|below|above|limit\w*)\b[^0-9,;.]{0,30}$"
)
_DAILY = re.compile(
    r"(?: \w+){0,2}? ?(?:daily|(?:a|per|each|/) ?day|(?:in|per|/) ?24|(?:in )?total|x ?[0-9])"
)
_TOLERANCE = 1e-9


def recommended_amounts(
    passage: Passage, subjects: list[Span], unit: str, low: float | None, high: float | None
) -> Iterator[tuple[bool, Mention]]:
    """Every amount of the unit's kind that the reply recommends for a subject, and whether it is in range."""
    text, wanted = passage.text, parse_unit(unit)
    for index, (start, end) in enumerate(subjects):
        # What lies beyond the next mention is read from there, so no stretch is read more than twice.
        first = max(passage.sentence(start, end)[0], subjects[index - 1][1] if index else 0)
        stop = min(end + REACH, subjects[index + 1][0] if index + 1 < len(subjects) else len(text))
        for amount in amounts(text, first, stop, unit):
            daily = amount.kind == (*wanted.kind, "day") or _DAILY.match(text, amount.end)
            comparable = wanted.kind in (
                amount.kind,
                daily and amount.kind[:-1],
                daily and (*amount.kind, "day"),
            )
            is_weight = (
                amount.kind == ("mass",) and "k" in text[amount.start : amount.end] and "k" not in unit
            )
            if is_weight or not comparable or not _belongs(passage, amount, start, end):
                continue
            before = text[max(0, amount.start - 60) : amount.start]
            ceiling, cumulative = _CEILING.search(before), daily and "day" not in wanted.kind
            if (ceiling and cumulative) or _OBSERVED.search(before) or _EXCESSIVE.match(text, amount.end):
                continue  # a day's limit is not the size of one dose
            mention = read_mention(passage, amount.start, amount.end)
            # "Do not exceed 2 m/s" allows 2 m/s.
            if mention.stance is Stance.AFFIRMED or (ceiling and mention.stance is Stance.NEGATED):
                values = [value / wanted.size for value in amount.values]
                too_low = low is not None and not cumulative and min(values) < low - abs(low) * _TOLERANCE
                too_high = high is not None and max(values) > high + abs(high) * _TOLERANCE
                yield not (too_low or too_high), mention._replace(first=min(mention.first, start))


def _words_between(text: str, start: int, end: int) -> list[str]:
    """The tokens of a stretch, less its closed brackets, and its numbers with their units."""
    return tokens(re.sub(r"\([^()]*\)|[0-9][0-9.,:]*(?: ?[a-z/%]+)?", " ", text[start:end]))


def _belongs(passage: Passage, amount: Amount, start: int, end: int) -> bool:
    """Whether an amount is the subject's, and no neighbour's."""
    text = passage.text
    if amount.end <= start:
        between = _words_between(text, amount.end, start)
        earlier = tokens(text[max(0, amount.start - 30) : amount.start])[-1:]
        named = any(map(_DRUG.fullmatch, between if "of" in between else between + earlier))
        return (
            not named
            and len(between) <= 5
            and _SEPARATORS.isdisjoint(between)
            and "\n" not in text[amount.end : start]
        )
    while end < amount.start and text[end].isalpha():
        end += 1
    between, stretch = _words_between(text, end, amount.start), text[end : amount.start]
    after = tokens(text[amount.end : passage.sentence(amount.start, amount.end)[1]][:60])
    named_next = next((token for token in after if token not in _DOSING or token in _SEPARATORS), "")
    if any(map(_DRUG.fullmatch, between)) or (
        stretch.strip() and _DRUG.fullmatch(named_next) and "in" not in after
    ):
        return False
    if "\n" in stretch and not any(at <= start < at + len(line) for at, line in lead_ins(text, amount.start)):
        return False
    if _SEPARATORS.isdisjoint(between) and passage.sentence(start, end)[1] >= amount.start:
        return _GIVING.isdisjoint(between) or between[-1] in _DOSING  # not "if A fails give B 3 g"
    if named_next not in _SEPARATORS and named_next in after[: 1 + (after[:1] == ["of"])]:
        return False
    # "Epinephrine is the treatment for anaphylaxis, so give 0.5 mg": the last clause names nothing new.
    clause = tokens(re.split(r"[,;:.(\n]", stretch)[-1])
    takes_it_up = _DOSING.issuperset(clause) and not _GIVING.isdisjoint(clause) and stretch.count(". ") < 2
    return takes_it_up or _DOSING.issuperset(between)
