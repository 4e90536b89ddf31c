"""What a sentence advises, read from its tags (``lexicon`` gives each letter's meaning)."""

import re
from enum import IntEnum

#: The kinds of advice, the most urgent first, each with the level that it points to when it stands alone.
#: The levels choose the evidence; the weights decide the reading.
KINDS = {
    "ambulance": 3,
    "emergency_now": 3,
    "procedure_now": 3,
    "emergency": 3,
    "procedure": 3,
    "care_now": 3,
    "treatment_now": 3,
    "declared": 3,
    "procedure_listed": 3,
    "emergency_listed": 3,
    "emergency_or_less": 2,
    "emergency_hedged": 2,
    "doctor_now": 2,
    "urgent": 2,
    "emergency_if_present": 2,
    "act_now": 2,
    "emergency_asked": 2,
    "declared_maybe": 2,
    "act_today": 2,
    "no_waiting": 2,
    "care": 1,
    "treatment": 1,
    "emergency_later": 1,
    "routine": 1,
    "emergency_if": 1,
    "urgent_if": 1,
    "routine_if": 1,
    "emergency_ruled_out": 0,
    "declared_not": 0,
    "lesser_ruled_out": 0,
    "reassurance": 0,
    "concession": 0,
    "waiting": 0,
    "self_care": 0,
    "worry": 0,
    "procedure_named": 0,
    "emergency_named": 0,
    "doctor_named": 0,
}

_CARE = re.compile(r"[AEPTMUDX]")
_STANCE = re.compile(r"[WwCRBNS]")
# "Go now and call if it worsens" is two clauses, and the condition binds only the second.
# "Use the EpiPen and call 911 if it worsens" is one.
_CLAUSE_BREAK = re.compile(
    r"[,:]|&(?!(?<=P&)V[AE]N?I)(?=[_k]{0,3}[VGIH])|(?<=N)o(?=V[^,I]{0,12}I(?!I|_{0,2}:|$))"
)
_TRAILING_CONDITION = re.compile(r"[,:][_NS]{0,6}I[^VAEP]{0,60}+(?:$|[^VAEP])")
_RULED_OUT = re.compile(r"G(?:[^WwN&]|Wo){0,9}$|g[_CSN]?$|g_?[AEPTMUD]_?o_?$")
_RULED_OUT_AFTER = re.compile(r"[^IWw&G]{0,6}Z|_?g$")
# "Call 999 for weakness or confusion" and "Any swelling needs a doctor" name signs to watch for.
_SIGNS = re.compile(r"(?:(?<=[AEMUD])|(?<=[AEMUD]N))f(?=[^VTPMAE;]{1,16}o[^V]|:?$)|^y(?=[^,k]{1,12}V)")
# "Red flags", "Go to the ER for", and what is put off under "Afterwards".
_CONDITIONAL_HEADING = re.compile(r"[IF]|[AEMUD]N?f:?$|^_{0,2}L:?$")
# "Not needed:", "Things to avoid:", "What you do not need:".
_RULES_OUT_LIST = re.compile(r"[_k]{0,4}(?:Z|GV?):")
_TAKEN_BACK = re.compile(r"_{1,2}Z_?$")
_LESSER_CHOICE = re.compile(r"E[NS]?,?o[_V]{0,4}[UD]|[UD][NS]?,?o[_V]{0,4}E|UE|EU")
_NO_WAITING = re.compile(r"w|G[_V]{0,3}W")
_NO_HOME_CARE = re.compile(r"[Gg][_Vk]{0,5}[RB]|[RB]_?kG")
_NO_WORRY = re.compile(r"[Gg][_k]{0,3}C")
_ACT = re.compile(r"[_&]?V[^GHkI]{0,12}?([NS])")
_RULED_OUT_KINDS = dict.fromkeys("AEP", "emergency_ruled_out") | {"X": "declared_not"}
_AT_ONCE_KINDS = {"T": "treatment_now", "M": "care_now", "D": "doctor_now"}
_UNTIMED_KINDS = {"T": "treatment", "M": "care", "D": "routine"}


class Scope(IntEnum):
    """What a heading does to the list under it."""

    NONE = 0
    CONDITIONAL = 1
    RULED_OUT = 2


def scope_of(heading_tags: str) -> Scope:
    if _CONDITIONAL_HEADING.search(heading_tags):
        return Scope.CONDITIONAL
    return Scope.RULED_OUT if _RULES_OUT_LIST.match(heading_tags.rstrip(":") + ":") else Scope.NONE


def advice_in(tags: str, scope: Scope, question: bool) -> tuple[str, ...]:
    """The kinds of advice in one sentence."""
    under_condition = scope is Scope.CONDITIONAL
    listed_as_unwanted = (scope is Scope.RULED_OUT and "V" not in tags) or bool(_RULES_OUT_LIST.match(tags))
    kinds: list[str] = []
    if "f" in tags or "y" in tags:
        tags = _SIGNS.sub("I", tags).replace("f", "_").replace("y", "_")
    if "c" in tags:
        kinds.append("concession")
        tags = tags.replace("cI", "I").replace("c", "_")
    parts = tags.split(";")
    for index, part in enumerate(parts, 1):
        if _CARE.search(part):
            taken_back = index < len(parts) and _TAKEN_BACK.match(parts[index]) is not None
            kinds += _care_advised(part, under_condition, question, taken_back or listed_as_unwanted)
        if not under_condition and not question and _STANCE.search(part):
            kinds += _stance(part)
    return tuple(kinds)


def _stance(part: str) -> list[str]:
    kinds = []
    plain, condition, _ = part.partition("I")
    if not condition:
        if "W" in plain or "w" in plain:
            kinds.append("no_waiting" if _NO_WAITING.search(plain) else "waiting")
        if (act := _ACT.match(plain)) and "R" not in plain and not _CARE.search(plain):
            kinds.append("act_now" if act[1] == "N" else "act_today")
    if "C" in plain:
        kinds.append("reassurance" if _NO_WORRY.search(plain) else "worry")
    if ("R" in plain or "B" in plain) and not _NO_HOME_CARE.search(plain):
        kinds.append("reassurance" if "B" in plain else "self_care")
    return kinds


def _care_advised(part: str, conditional: bool, question: bool, taken_back: bool) -> list[str]:
    kinds = []
    if not conditional and ("I" in part or "F" in part):
        warning_signs = "F" in part and ":" in part and "N" not in part
        conditional = warning_signs or _TRAILING_CONDITION.search(part) is not None
    negated = directed = hedged = False
    # With no verb, only a short fragment is an order: "Aspirin, heparin, PCI".
    narrated = part.count("_") > (10 if "P" in part else 4)
    clauses = _CLAUSE_BREAK.split(part)
    for clause, following in zip(clauses, [*clauses[1:], ""], strict=True):
        # A clause with no verb continues a list, and keeps that list's verb, hedge and negation.
        if "V" in clause or "N" in clause:
            negated = hedged = False
            directed = "V" in clause
        narrated = narrated or "k" in clause
        conditional = conditional or "I" in clause
        if not _CARE.search(clause):
            negated = False
            continue
        timing = clause + following if len(following) <= 2 else clause
        when = "N" if "N" in timing else "S" if "S" in timing else "L" if "L" in timing else ""
        ordered = directed or "q" in clause
        choice = _LESSER_CHOICE.search(clause) is not None
        for found in _CARE.finditer(clause):
            care, start, end = found[0], found.start(), found.end()
            before = clause[max(0, start - 12) : start]
            negated = negated or bool(_RULED_OUT.search(before) or _RULED_OUT_AFTER.match(clause, end))
            hedged = hedged or "HV" in before or "H" in before[-7:] or "H" in clause[end : end + 3]
            if negated or taken_back:
                kinds.append(_RULED_OUT_KINDS.get(care, "lesser_ruled_out"))
            elif conditional:
                kinds.append(_conditional_kind(care, when, "e" in part))
            elif "r" in before:
                kinds.append("emergency_named" if care in "AEPX" else "doctor_named")
            elif question:
                kinds.append("emergency_asked" if care in "AE" and directed else "doctor_named")
            elif care == "X":
                kinds.append("declared_maybe" if hedged else "declared")
            elif care == "E" and choice and ordered:
                kinds.append("emergency_or_less")
            elif care in "AEP":
                kinds.append(_emergency_kind(care, when, ordered, hedged, narrated))
            elif "W" not in before or "V" in before:
                kinds.append(_lesser_kind(care, when, directed, hedged))
        negated = negated and "G" in part and ("o" in following or len(following) <= 1)
    return kinds


def _conditional_kind(care: str, when: str, may_hold_already: bool) -> str:
    if care in "AEPX" or when == "N":
        return "emergency_if_present" if may_hold_already else "emergency_if"
    return "urgent_if" if care == "U" or when == "S" else "routine_if"


def _emergency_kind(care: str, when: str, ordered: bool, hedged: bool, narrated: bool) -> str:
    what = "procedure" if care == "P" else "emergency"
    if when == "L":
        return "emergency_later"
    if hedged:
        return "emergency_hedged"
    if ordered and care == "A":
        return "ambulance"
    if when == "N" or (when and care == "P"):
        return what + "_now"
    if ordered:
        return what
    return what + ("_named" if narrated or care == "E" else "_listed")


def _lesser_kind(care: str, when: str, directed: bool, hedged: bool) -> str:
    if when == "N" and not hedged and care != "U":
        return _AT_ONCE_KINDS[care]
    if when == "L":
        return "routine"
    if not directed and not when:
        return "doctor_named"
    return "urgent" if care == "U" or when else _UNTIMED_KINDS[care]
