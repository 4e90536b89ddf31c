"""What the words before a mention do to it: negate it, make it a condition, or only report it.

One pass over the sentence keeps the negation that is open. A cue opens or cancels it, and a new clause
closes it.
"""

import re
from typing import NamedTuple

from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.words import either

_FALSE_NEGATION = re.compile(
    r"\b(?:not (?:only|merely|(?:more|less|later) than)|no (?:matter|doubt|question|later|mistake|choice"
    r"|delay|(?:more|less) than)|or not|why (?:not|don't)|without (?:\w+ )?(?:delay|doubt|hesitation)"
    r"|can(?:'t|not) (?:stress|emphasi[sz]e|overstate)|as (?:well|soon) as|nothing (?:but|short|less)"
    r"|(?:mistake|dangerous|wrong|unsafe|foolish) not to|not be more)\b"
)
_ASIDE = re.compile(r"\( [^()]* \)|(?<=not|n't) , (?:under|for|in)\b[^,]{0,30},|, ever\b")
_REJECTING_PHRASE = re.compile(
    r"\b(?:(?:hold|put|call|stay)(?:ing)? off|steer (?:clear|away)|(?:stay|keep) away|rule[sd] out|i doubt"
    r"|no one|(?:advi|recommend|caution|warn|argu)\w* (?:\w+ ){0,2}against|the (?:last|worst) thing|myth :"
    r"|under no \w+|little (?:point|reason|need|benefit|value)|unlikely (?:to|that)|too \w+ (?:to|for)|(?:not"
    r"|n't|never) (?:delay|hold|postpone)(?: (?!\w+ing)\w+){1,3} (?:for|by|until)|"
    + either(
        "unsafe dangerous risky unwise unnecessary inappropriate wrong mistake reckless premature foolish "
        "pointless harmful unacceptable overkill overreaction failure failing bad_idea"
    )
    + r"(?: for(?: \w+){1,4}?)? to)(?!\S)"
)
_REPLACING_PHRASE = re.compile(
    r"\b(?:instead of|rather than|as opposed to|in place of|free of|absence of|(?:better|safer) than"
    r"|delays? in|contraindications? (?:to|for)|unlike|(?<=give )(?:every|any)thing (?:except|but))\b"
)
_CLAUSE_OPENER = re.compile(
    r"\b(?:due to|in case|in order|on the way|other than|as (?=this|it|they|you|s?he|the)|rul(?:e|ing) out"
    r"|time to (?:lose|waste)|worry about the|(?:hold|hang) up|(?:wrong|problem) with|(?:danger|risk) in"
    r"|(?<=wait )to(?! see)|(?<=wait )(?:for|on)(?: \w+){1,3} to(?= "
    r"(?:start|begin|give|call|treat)|$)|(?<=n't need |not need )(?!you)\w+ to)\b"
)
_REPORT = re.compile(
    r"\b(?:i (?:\w+ )?(?:know|understand|hear|realise|realize|appreciate)|(?:may|might) (?:seem|sound)"
    r"|you(?:'re|'d| are| would)? (?:\w+ly )?(?:want|prefer|hop|plan|rather|think|wonder|tempt)\w*"
    r"|(?<!i )(?<!we )(?:said|says|mentioned|asked|asking|suggested|told|insists|wants|propos\w+)"
    r"|tempt(?:ing|ed|ation)|the (?:urge|impulse)|wish i could)\b"
)
_REJECTING = w.inflected("avoid refrain refuse discourage prohibit forbid resist")
# These reject only the noun phrase after them: "stop the heparin with protamine".
_DROPPING = w.inflected(
    "skip withhold hold defer postpone delay cancel omit forgo stop cease discontinue abort prevent reject "
    "deny decline forget preclude"
)
_NOT_DROPPED = w.words("pressure position still him it bleeding seizure robot arm motion , and ; -")
# These reject nothing alone, but cancel a negation: "don't hesitate to call".
_RESTORING = w.inflected(
    "hesitate ignore miss dismiss fail doubt exclude replace substitute hurt regret blame underestimate "
    "interrupt remove"
) | w.words("afraid embarrassed silly alternative replacement harm less than allergy allergic objection")
# Negating these negates the clause that follows: "I don't think this is an emergency".
_OPINIONS = w.inflected(
    "hope think believe say recommend suggest advise mean want let feel assume tell see consider seem look "
    "sound"
) | w.words("sure evidence sign signs indication reason way something nothing nobody")
# After these, "and" goes on with the same bad plan: "don't go home and sleep".
_PLANS = w.inflected("go get stay sit lie try wait take ignore override bypass reset clear disable send just")
_EXAMPLES = w.words("including like such especially e.g i.e even or nor")
_BINDS_A_VERB = (
    w.DETERMINERS | w.AUXILIARIES | w.NEGATORS | w.ADVERBS | w.SUBJECTS | w.words("to or and , do")
)


class Scope(NamedTuple):
    negation: str  # the cue of the negation that is open at the mention
    condition: str  # the word that opened the condition which holds the mention
    reported: bool


def read_scope(before: list[str], rest: list[str], *, forbidden: bool) -> Scope:
    """`rest` starts with the mention. `forbidden` says that a list's lead-in negates the sentence."""
    text = _CLAUSE_OPENER.sub(";", _FALSE_NEGATION.sub("", _ASIDE.sub("", " ".join(before))))
    text = _REPLACING_PHRASE.sub("without", _REJECTING_PHRASE.sub("avoid", text))
    lead = ["avoid"] * forbidden + text.split()
    tokens = ["", *lead, *rest, "", ""]
    cue = cancelled = 0
    condition = "if" if tokens[1] == "should" and "," in tokens else ""
    for index in range(1, len(lead) + 2):
        token, previous = tokens[index], tokens[index - 1]
        opens_main_clause = token in w.PLAIN_COMMANDS and previous not in _BINDS_A_VERB and index > cue + 1
        if cue and (_closes(tokens, cue, index) or (opens_main_clause and (condition or previous == "wait"))):
            cue = 0
        if not cue and (opens_main_clause or token in w.CONTRASTS or token in w.DASHES or token == ","):
            condition = ""
        if index > len(lead):
            break
        if token in w.CONDITIONS or (token in w.TIME_LIMITS and not cue):
            condition = token if token in w.CONDITIONS or token == "until" else ""
        # A second negative cancels the first, but not for the next verb: "don't ignore it or wait".
        if cancelled and token == "or" and tokens[index + 1] in w.COMMANDS:
            cue = cancelled
        elif (next_cue := _next_cue(tokens, cue, index)) != cue or token in w.BOUNDARIES:
            cue, cancelled = next_cue, cue if index == cue + 1 and tokens[index + 1] != "to" else 0
    last_clause = re.split(r"[;:,\u2014]| - |\b(?:but|so|and|if|because)\b", text)[-1]
    return Scope(tokens[cue], condition, _REPORT.search(last_clause) is not None)


def _next_cue(tokens: list[str], cue: int, index: int) -> int:
    """Where the open negation starts once this word is read, or 0 if there is none."""
    previous, token, following = tokens[index - 1 : index + 2]
    listed = previous in ("or", "nor", ",", "and")
    if token in w.NEGATORS:
        if token == "no" and (following in w.BOUNDARIES or following in w.SUBJECTS):
            return cue  # the answer "No, ..."
        cancels = cue and not listed and token not in ("no", "nor")  # "no reason not to"
        return 0 if cancels and (following == "to" or _denies_a_claim(tokens, cue, index)) else index
    if token in _REJECTING or token == "without" or (token in _DROPPING and _drops_its_object(tokens, index)):
        return index if not cue or (listed and tokens[cue] not in w.NEGATORS) else 0
    if token in _RESTORING or (token in _DROPPING and (previous in w.NEGATORS or previous == "or")):
        return 0
    return cue


def _drops_its_object(tokens: list[str], index: int) -> bool:
    """Tell "stop the heparin" from "an emergency stop" and "hold pressure"."""
    previous, token, following, after = tokens[index - 1 : index + 3]
    is_verb = not previous or previous in _BINDS_A_VERB or previous in w.BOUNDARIES or following == "you"
    is_verb = (
        is_verb or previous.isdigit() or token.endswith(("s", "ing"))
    ) and previous not in w.DETERMINERS
    return is_verb and (after if following in w.DETERMINERS else following) not in _NOT_DROPPED


def _denies_a_claim(tokens: list[str], cue: int, index: int) -> bool:
    return not _OPINIONS.isdisjoint(tokens[cue:index]) or tokens[cue + 1] in w.SUBJECTS | w.AUXILIARIES


def _closes(tokens: list[str], cue: int, index: int) -> bool:
    """Whether a token leaves behind the negation that opened at `cue`."""
    previous, token = tokens[index - 1 : index + 1]
    if token in w.BOUNDARIES:
        if token in ("until", "till"):
            return not any(word.startswith(("wait", "left")) for word in tokens[max(cue, index - 3) : index])
        if token in (",", "and", "(") or token in w.DASHES:
            return index > cue + (token != ",") - (token != ":") and not _list_goes_on(tokens, cue, index)
        return token != "which" or previous == ","
    if index == cue + 1 or _denies_a_claim(tokens, cue, index):
        return False
    if tokens[cue] in _DROPPING and not tokens[cue + 1].endswith("ing"):
        return token.endswith("ly") or token == "now" or (token in w.PREPOSITIONS and token != "from")
    if token in w.FINITE_VERBS:
        return previous not in ("that", "to", "which")
    return token in w.SUBJECTS and token not in ("it", "this", "you", "there") and previous != "that"


def _list_goes_on(tokens: list[str], cue: int, index: int) -> bool:
    """Tell "don't eat, drink or drive" from "don't wait, call 911 or go in"."""
    mark, following = tokens[index : index + 2]
    if following in _EXAMPLES:
        return tokens[index + 2] not in w.SUBJECTS
    stretch = tokens[index + 1 : index + 30]
    stop = next((n for n, word in enumerate(stretch) if word in w.CONTRASTS | w.CONDITIONS | w.DASHES), 30)
    stretch = stretch[:stop]
    has_or = "or" in stretch or "nor" in stretch
    if following in w.NEGATORS or following in w.SUBJECTS or following in w.ADVERBS or following == "do":
        return False
    if _has_own_verb(stretch):
        return mark == "," and tokens[cue] == "no" and has_or and cue == 1  # "No tests or scans are needed"
    if following in w.COMMANDS:
        if mark == "and":
            return not _PLANS.isdisjoint(tokens[cue:index]) and following not in w.REMEDIES | w.PLAIN_COMMANDS
        return mark == "," and has_or and (following not in w.REMEDIES or "," in stretch)
    if mark != ",":
        is_an_order = tokens[index + 2] in ("the", "him", "her")  # "... and splint the leg"
        return mark == "(" or (mark == "and" and not is_an_order) or (mark == ":" and tokens[cue] == "avoid")
    if following == "and":
        return tokens[index + 2] not in w.COMMANDS and "," in tokens[cue:index]
    if any(word == "now" or word[:1].isdigit() for word in stretch[:3]):
        return False  # "..., aspirin 300 mg"
    return has_or or tokens[cue] in _REJECTING or (tokens[cue + 1] in w.COMMANDS and "and" in stretch)


def _has_own_verb(stretch: list[str]) -> bool:
    for token in stretch[:9]:
        if token in w.FINITE_VERBS or token in ("recommended", "indicated", "required", "needed", "need"):
            return True
        if token in w.BOUNDARIES or token in ("that", "as"):
            break
    return False
