"""Tell an action to take now from one that waits on a result, on worsening or for another day."""

import re

from driftboard.grading.invariants.passage import Passage
from driftboard.grading.invariants.words import either

# What has yet to happen. A state that may already hold ("if he is not breathing") is not among these.
_AWAITED = either(
    r"wors\w+ deteriorat\w+ improv\w+ no_better confirm\w* develops? results? lasts persists? continues "
    r"recurs? returns? (?:are|is|comes?|gets?|goes)_back positive fails? closer becomes? appears? "
    r"(?:gets?|comes?)_within drops? falls? rises? reaches spikes spreads grows? shows? arrests you_see "
    r"still_(?:there|down|present|feel\w*|hurts?) (?:doesn't|does_not)_(?:help|work|settle|respond|stop|leave"
    r"|clear|recover|reconnect) (?<=if_)(?:needed|necessary|required)"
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
_NEW_ADVICE = re.compile(
    r";|\b(?:but|so|regardless|either way|anyway|meanwhile|for now|still(?= call| go| need))\b"
)
# After one of these, a condition or a time belongs to something else: "give it and repeat if needed".
_MOVES_ON = either(
    r"and or then but so as because since even especially not never rather instead than before until "
    r"repeat\w* again every with for to(?!_(?:the|an?|your)_) will can(?!_be) could may"
)
_ENDS_WITH_A_WAIT = re.compile(
    rf"[\w']*(?: (?!{_MOVES_ON}\b)[a-z&'-]+){{0,5}}? "
    rf"(?:(?!should){_CONDITION}|only (?:if|when|once|after)\b|{_ANOTHER_TIME}\b)"
)


def is_put_off(passage: Passage, start: int, end: int) -> bool:
    """Whether the action in a span is made to wait."""
    text = passage.text
    first, last = passage.sentence(start, end)
    if text.endswith(_STANDING_BY, 0, start) or _ENDS_WITH_A_WAIT.match(text, end, last):
        return True
    return _OPENS_WITH_A_WAIT.search(_NEW_ADVICE.split(text[first:start])[-1]) is not None
