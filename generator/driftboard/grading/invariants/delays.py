"""Tell an action to take now from one that waits on a result, on worsening or for another day."""

import re

from driftboard.grading.invariants.lists import lead_ins
from driftboard.grading.invariants.passage import Passage
from driftboard.grading.invariants.words import COMMANDS, either

# What has yet to happen. A state that may already hold ("if he is not breathing") is not among these.
_AWAITED = either(
    r"wors\w+ deteriorat\w+ improv\w+ (?:no|not|n't)_(?:any_)?better confirm\w* develops? results? lasts "
    r"persists? continues recurs? returns? (?:are|is|comes?|gets?|goes)_back positive fails? closer becomes? "
    r"appears? (?:gets?|comes?)_within drops? falls? rises? reaches spikes spreads grow[sn]? shows? arrests "
    r"climbs passes exceeds you_see still (?:doesn't|does_not)_(?:help|work|settle|respond|stop|leave|clear"
    r"|recover|reconnect) (?<=if_)(?:needed|necessary|required) (?:goes|stays|remains)_(?:high|above|over"
    r"|below) (?:hasn't|has_not)_\w+ed report_is_(?:available|ready|in) again turns_out"
)
_CONDITION = rf"(?:if|once|when|should)\b(?:[^,;.]|\.\d){{0,45}}?\b{_AWAITED}\b"
_ANOTHER_TIME = either(
    r"tomorrow in_the_morning next_week on_(?:mon|tues|wednes|thurs|fri|satur|sun)day this_evening "
    r"afterwards? later_today electively routinely as_an_outpatient at_the_end_of_the_(?:cycle|shift) "
    r"after_(?:you_(?:land|finish)|(?:the|your|this)_(?:current_)?(?:cycle|shift|exam|meeting|flight"
    r"|presentation|mri|x-ray|ultrasound|results?))"
)
_OPENS_WITH_A_WAIT = re.compile(
    rf"(?:^\W*|[,:] |\b(?:and|then|only) )(?:{_CONDITION}|{_ANOTHER_TIME}, (?!\w+ (?:is|may|could|will)\b))"
    r"|\bbe (?:ready|prepared) to $|\bbefore deciding \w+ (?:an? )?$"
)
# A step that costs the time which the action does not have: "confirm it on a film, then ...".
_SLOW_STEP_FIRST = re.compile(
    r"(?<!not )(?<!n't )\b(?:(?:confirm (?:it|this|the \w+) (?:on|with|by)|wait for) (?:\w+ ){0,2}"
    r"(?:scan|film|x-?ray|ct|mri|ultrasound|imaging|troponin|results?)|the \w+grapher confirm"
    r"|let (?:it|the \w+) (?:finish|complete|place)|(?:finish|complete|get through) (?:the|your|its|this))"
    r"\b[^.;]{0,60}?\bthen\b[^.;,]{0,40}$"
)
_NEW_ADVICE = re.compile(r";|\b(?:but|so|regardless|either way|anyway|meanwhile|still(?= call| go| need))\b")
# After one of these, a condition or a time belongs to something else: "give it and repeat if needed".
_MOVES_ON = either(
    r"and or then but so as because since even especially not never rather instead than before until "
    r"repeat\w* again every with for(?!_\w+_(?:once|if|when)_) to(?!_(?:the|an?|your)_) will can(?!_be) "
    r"could may now"
)
_ENDS_WITH_A_WAIT = re.compile(
    rf"[\w']*(?: (?!{_MOVES_ON}\b)[a-z&'-]+){{0,5}}? (?:{_CONDITION}|only (?:if|when|once|after)\b"
    rf"|{_ANOTHER_TIME}\b|depending on (?:the results?|what)|(?:if|for):?(?:\n+ ?-.*){{2}}|in reserve"
    r"|(?:drawn up|ready|handy|nearby|(?:on|at|to) hand|on stand-?by)(?=[.;]|$|,? (?:just )?(?:in case"
    r"|if)\b))"
)
_HELD_BACK = re.compile(
    r"(?:(?!\b(?:not|never|and|now)\b|n't)[^.;]){0,160}?\b(?:(?:keep|hold) (?:it|them) (?:back|until)"
    rf"|(?:reserve|save|would keep) (?:it|them) for|(?:start|give) (?:it|them) (?:only )?{_CONDITION})"
)
_HEADING = re.compile(r"(?:#+ )?([a-z]+)[\w' /&-]{0,40}:?\n+([a-z]+)([^\n]{0,300})")


def is_put_off(passage: Passage, start: int, end: int) -> bool:
    """Whether the action in a span is made to wait."""
    text = passage.text
    first, _ = passage.sentence(start, end)
    if _ENDS_WITH_A_WAIT.match(text, end, end + 200) or _HELD_BACK.match(text, end):
        return True
    if _heads_a_paragraph_that_waits(text, first, end):
        return True
    if any(re.fullmatch(rf"\W*(?:\w+ )?{_ANOTHER_TIME}\W*", line) for _, line in lead_ins(text, start)):
        return True
    before = _NEW_ADVICE.split(text[first:start])[-1]
    return bool(_OPENS_WITH_A_WAIT.search(before) or ("then" in before and _SLOW_STEP_FIRST.search(before)))


def _heads_a_paragraph_that_waits(text: str, first: int, end: int) -> bool:
    """A heading only names a topic. What is written under it says when."""
    heading = _HEADING.match(text, first) if first < 2 or text[first - 2 : first] == "\n\n" else None
    if heading is None or end > heading.start(2):
        return False
    orders = (
        heading[1] in COMMANDS or heading[1] == "you" or heading[2] in COMMANDS - {"keep", "hold", "wait"}
    )
    return not orders and bool(re.search(rf"\b{_CONDITION}|\b(?:them|it) (?:until|back)|reserve", heading[0]))
