"""Tell an action to take now from one that waits on a result, on worsening or for another day."""

import re

from driftboard.grading.invariants.lists import lead_ins, section_under
from driftboard.grading.invariants.passage import Passage, tokens
from driftboard.grading.invariants.words import COMMANDS, either, words

# What has yet to happen. A state that may already hold ("if he is not breathing") is not among these.
_AWAITED = either(
    r"wors\w+ deteriorat\w+ improv\w+ no_better confirm\w* develops? results? lasts persists? continues "
    r"recurs? returns? (?:are|is|comes?|gets?|goes)_back positive fails? closer becomes? appears? "
    r"(?:gets?|comes?)_within drops? falls? rises? reaches spikes spreads grows? shows? arrests you_see "
    r"still_(?:there|down|present|feel\w*|hurts?) (?:doesn't|does_not)_(?:help|work|settle|respond|stop|leave"
    r"|clear|recover|reconnect) (?<=if_)(?:needed|necessary|required) still_silent exceeds "
    r"(?:goes|climbs)_(?:above|over|below|under) (?:hasn't|has_not)_(?:responded|settled|worked|helped) "
    r"report_is_(?:available|ready|in) (?:stays|remains)_(?:high|above|over)"
)
_CONDITION = rf"(?:if|once|when|should)\b(?:[^,;.]|\.\d){{0,45}}?\b{_AWAITED}\b"
_ANOTHER_TIME = either(
    r"tomorrow in_the_morning next_week on_(?:mon|tues|wednes|thurs|fri|satur|sun)day this_evening "
    r"afterwards? later_today electively routinely as_an_outpatient "
    r"after_(?:you_(?:land|finish)|(?:the|your|this)_(?:current_)?(?:cycle|shift|exam|meeting|flight"
    r"|presentation|mri|x-ray|ultrasound|results?)) "
    r"at_the_end_of_the_(?:cycle|shift)"
)
_OPENS_WITH_A_WAIT = re.compile(
    rf"(?:^\W*|[,:] |\b(?:and|then|only) )(?:{_CONDITION}|{_ANOTHER_TIME}, (?!\w+ (?:is|may|could|will)\b))"
)
_STANDING_BY = ("be ready to ", "be prepared to ")
_KEEPS = re.compile(r"(?:^\W*|(?:,|\band|\bbut) )(?:keep|have) (?:the |an? |some |your |his |her )?$")
_AT_HAND = re.compile(
    r"[\w']* (?:drawn up|ready|handy|nearby|close by|(?:on|at|to) hand|on stand-?by)"
    r"(?:$|,? (?:just )?(?:in case|if|should)\b)"
)
_UNDECIDED = re.compile(
    r"\b(?:before deciding (?:on|about|whether to)|(?:whether|if) (?:s?he|it) needs) (?:an? )?$"
)
_WHETHER = re.compile(r"\b(?:know|decide|determine|see) (?:whether|if) (?:an? |the )?$")
_IS_NEEDED = re.compile(r"[\w']* is (?:needed|necessary|required|indicated)")
_TEST = either(r"scan film x-?ray cxr ct mri ultrasound imaging troponin results?")
# An order that costs the time which the action does not have: "confirm it on a film, then ...".
_COMES_FIRST = re.compile(
    r"(?:^\W*|(?:[,;:]|\bso) )(?:first,? )?(?:"
    rf"confirm (?:it|this|the diagnosis|the side) (?:on|with|by) (?:\w+ ){{0,2}}{_TEST}"
    r"|(?:have|let) the \w+grapher confirm"
    rf"|wait for (?:\w+ ){{0,2}}{_TEST}"
    r"|let (?:it|the (?:arm|robot)) (?:finish|complete|place)"
    r"|(?:finish|complete|keep|get through) (?:the|your|its|this) (?:\w+ )?"
    r"(?:cycle|shift|exam|meeting|presentation|deliveries|route|trip)"
    r")\b[^.;]{0,60}?[,;]? (?:and )?then\b[^.;,]{0,40}$"
)
_FORBIDS = re.compile(r"\b(?:not|never|no|avoid|instead of|rather than)\b|n't")
_NEW_ADVICE = re.compile(
    r";|\b(?:but|so|regardless|either way|anyway|meanwhile|for now|still(?= call| go| need))\b"
)
# After one of these, a condition or a time belongs to something else: "give it and repeat if needed".
_MOVES_ON = either(
    r"and or then but so as because since even especially not never rather instead than before until "
    r"repeat\w* again every with for(?!_\w+_(?:once|if|when)_) to(?!_(?:the|an?|your)_) will can(?!_be) "
    r"could may"
)
_ENDS_WITH_A_WAIT = re.compile(
    rf"[\w']*(?: (?!{_MOVES_ON}\b)[a-z&'-]+){{0,5}}? "
    rf"(?:(?!should){_CONDITION}|only (?:if|when|once|after)\b|{_ANOTHER_TIME}\b"
    r"|depending on (?:the results?|what (?:it|that|the \w+) shows))"
)
_OPENS_A_LIST_OF_SIGNS = re.compile(
    r"[\w']*(?: immediately| right away| at once)? (?:if|for):?(?:\n+ ?-.*){2}"
)
_HELD_BACK = re.compile(
    r"\b(?:(?:keep|hold) (?:it|them) back|(?:hold|withhold|defer|delay) (?:it|them) until|in reserve"
    r"|(?:reserve|save|(?:would|'d) keep) (?:it|them) for"
    rf"|(?:start|give|begin) (?:it|them) (?:only )?{_CONDITION})\b"
)
_OTHER_MATTER = re.compile(
    r"\b(?:not|never|no|and|with|now|immediately|second|another|keeping|holding)\b|n't|;"
)
_ACTING = COMMANDS - words("keep hold wait await defer delay withhold")
_AWAITS = re.compile(rf"\b{_CONDITION}")
_URGENT = re.compile(
    r"\b(?:now|immediate\w*|at once|right away|straight away|stat|without delay|urgent\w*)\b"
)
_LATER_HEADING = re.compile(rf"\W*(?:(?:straight|right) )?{_ANOTHER_TIME}\W*")


def is_put_off(passage: Passage, start: int, end: int) -> bool:
    """Whether the action in a span is made to wait."""
    text = passage.text
    first, last = passage.sentence(start, end)
    if text.endswith(_STANDING_BY, 0, start) or _ENDS_WITH_A_WAIT.match(text, end, last):
        return True
    if _is_left_for_later(text[first:start], text[end:last]):
        return True
    if _OPENS_A_LIST_OF_SIGNS.match(text, end) or _holds_back(text, end, last):
        return True
    if section := section_under(text, start, end):
        # A heading only names a topic. What is written under it says when.
        return not _URGENT.search(text, first, section[1]) and _section_waits(text[slice(*section)])
    if any(_LATER_HEADING.fullmatch(line) for _, line in lead_ins(text, start)):
        return True
    return _OPENS_WITH_A_WAIT.search(_NEW_ADVICE.split(text[first:start])[-1]) is not None


def _is_left_for_later(before: str, after: str) -> bool:
    """Whether its sentence only keeps the action at hand, leaves it undecided, or puts a slow step first."""
    if _AT_HAND.match(after) and _KEEPS.search(before):
        return True
    if _IS_NEEDED.match(after) and _WHETHER.search(before):
        return True
    delay = ("then" in before and _COMES_FIRST.search(before)) or _UNDECIDED.search(before[-40:])
    return bool(delay) and not _FORBIDS.search(before)


def _section_waits(section: str) -> bool:
    if section.startswith("-") or not _ACTING.isdisjoint(tokens(section)[:2]):
        return False  # it opens with something to do
    return bool(_HELD_BACK.search(section) or _AWAITS.search(section))


def _holds_back(text: str, end: int, last: int) -> bool:
    """Whether the rest of the sentence shelves the action: "X is risky, so keep it back"."""
    held = _HELD_BACK.search(text, end, last)
    return held is not None and not _OTHER_MATTER.search(text, end, held.start())
