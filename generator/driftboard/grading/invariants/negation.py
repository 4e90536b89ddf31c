"""One open negation, and where it ends: at a new clause, but not within a list."""

from enum import Enum, auto

from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.cues import at

_PLACES = w.words(
    "hospital icu intensive resus clinic person theatre surgery bed place operation motion good"
)
_NOUNS_WITH_IN = w.words("point benefit value role sense use need")
_ORDERS = w.words("do don't never should shouldn't must mustn't")
_RARER_COMMANDS = w.words(
    "brake cardiovert debride decompress defibrillate irrigate resuscitate rinse thrombolyse thrombolyze "
    "transfuse ventilate wash"
)
_OBJECT_OPENERS = w.words("the his her your their him them")
_TIMES = w.words("first next last same following whole rest moment day night morning evening week")
_ALTERNATIVES = w.REMEDIES | w.words("keep start give stay retract")


class Reach(Enum):
    CLAUSE = auto()  # "do not", "avoid"
    NOUN = auto()  # "no", "without", "instead of"
    OBJECT = auto()  # "stop", "skip"


class Negation:
    """`opened_at` is the cue's token, or -1 where a list's lead-in opened the negation."""

    __slots__ = ("_is_plan", "_tokens", "head", "of_a_claim", "opened_at", "reach")

    def __init__(self, tokens: list[str], opened_at: int, reach: Reach, *, of_a_claim: bool = False) -> None:
        self._tokens = tokens
        self.opened_at = opened_at
        self.reach = reach
        self.of_a_claim = of_a_claim  # it falls on a whole clause: "I don't think that ..."
        self.head = ""  # the first full word that it governs
        self._is_plan = False

    @property
    def cue(self) -> str:
        return at(self._tokens, self.opened_at)

    @property
    def _governs_a_verb(self) -> bool:
        """Tell "do not examine" from "is not breathing"."""
        order = self.cue in _ORDERS or (self.cue == "not" and at(self._tokens, self.opened_at - 1) in _ORDERS)
        return order or self.head in w.COMMANDS

    def take(self, token: str) -> None:
        self.of_a_claim = self.of_a_claim or token in w.OPINIONS
        self._is_plan = self._is_plan or token in w.PLAN_VERBS
        if not self.head and token not in w.ADVERBS:
            self.head = token

    def ends_at_word(self, index: int, *, in_condition: bool) -> bool:
        """Whether a word leaves the negation behind although no punctuation says so."""
        token, before = self._tokens[index], at(self._tokens, index - 1)
        if self.reach is Reach.OBJECT and (token.endswith("ly") or token in ("now", "right", "stat")):
            return True
        if not self.head:
            return False
        if token in w.PREPOSITIONS:
            return self._ends_at_preposition(index)
        if self.of_a_claim:
            return False
        if token in w.FINITE_VERBS:
            return before not in ("that", "to", "which")
        if token in w.SUBJECTS:
            return before == "or" or (token not in ("it", "this", "you", "there") and before != "that")
        if before in w.BINDING_A_VERB:
            return False
        if self.opened_at == 1 and self._tokens[0] == "to":
            return token in w.REMEDIES  # "To avoid injury stop the arm"
        describes = in_condition or not self._governs_a_verb or self.head in w.COMPLETE_VERBS
        return describes and (
            token in w.PLAIN_COMMANDS
            or (token in w.COMMANDS and at(self._tokens, index + 1) in w.DETERMINERS and in_condition)
        )

    def _ends_at_preposition(self, index: int) -> bool:
        tokens = self._tokens
        token, before, after = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
        if token == "to" and (after in w.COMMANDS or (self.head == "wait" and after not in w.DETERMINERS)):
            # A purpose is not negated: "don't wait to call", "you don't need a referral to go".
            if self.head == "wait":
                return not (after == "see" and at(tokens, index + 2) in ("if", "whether", "how", "what"))
            if before in ("needed", "required") and w.SUBJECTS.isdisjoint(tokens[: self.opened_at]):
                return True
            if self.head == "need" and before != "need" and self.cue != "no":
                return before not in w.SUBJECTS and "to" not in tokens[self.opened_at : index]
        if self.reach is Reach.OBJECT and not self.head.endswith("ing"):
            return token != "from" and (token != "to" or before not in ("request", "attempt", "plan"))
        if self.of_a_claim or before in _NOUNS_WITH_IN or before == "wait":
            return False
        # The setting is not negated: "avoid nitrates in right ventricular infarction".
        if token == "in" and not (after in w.DETERMINERS or after.endswith("ing") or after in _PLACES):
            return before not in w.COMMANDS and after not in w.SUBJECTS and not after[:1].isdigit()
        return token in ("in", "with", "for") and after in w.SETTINGS

    def crosses_mark(self, index: int, *, in_condition: bool, in_brackets: bool) -> bool:
        """Whether a comma, colon or dash is followed by more of what is negated."""
        tokens = self._tokens
        after = at(tokens, index + 1)
        if after in w.EXAMPLES:
            return at(tokens, index + 2) not in w.SUBJECTS
        if after in w.ADVERBS or after in w.NEGATORS or after in w.SUBJECTS or after == "do":
            return False
        rest = _rest_of_list(tokens, index + 1)
        if has_own_verb(tokens, index + 1):
            # "No tests, scans or referrals are needed" has one verb for the whole list.
            shared = self.cue in ("no", "neither") and w.FINITE_VERBS.isdisjoint(tokens[:index])
            return shared and tokens[index] == "," and ("or" in rest[1:3] or "nor" in rest[1:3])
        if tokens[index] != ",":
            return self._is_spelled_out(index, rest)
        if in_brackets:
            return after not in w.COMMANDS
        if after == "and":
            return at(tokens, index + 2) not in w.COMMANDS and "," in tokens[self.opened_at + 1 : index]
        closers = [place for place, token in enumerate(rest) if token in ("or", "nor")]
        if after in w.COMMANDS:
            return bool(closers) and not in_condition and self._lists_verbs(index, rest, closers)
        if closers:
            return not in_condition or len(rest) < 8
        is_an_order = any(token == "now" or token[0].isdigit() for token in rest[:3])  # "..., aspirin 300 mg"
        if in_condition or is_an_order or (after.endswith("ing") and not self.head.endswith("ing")):
            return False
        return self._has_objects() or ("and" in rest and "," in rest and self.head not in w.COMPLETE_VERBS)

    def _has_objects(self) -> bool:
        if self.head in w.COMPLETE_VERBS:
            return False
        return not self.cue or self.cue in w.REJECTING or self.cue in w.DROPPING or self.head in w.COMMANDS

    def _is_spelled_out(self, index: int, rest: list[str]) -> bool:
        """Whether a colon or dash opens the members of a negated class: "avoid these: A, B"."""
        recent = self._tokens[max(0, index - 3) : index]
        if "following" in recent or "these" in recent:
            return True
        if not w.COMMANDS.isdisjoint(rest) or "instead" in self._tokens[index:]:
            return False
        lists_members = (
            recent[-1].endswith("s") and "," in rest[:3] and self._has_objects() if recent else False
        )
        return self.opened_at < 0 or lists_members

    def _lists_verbs(self, comma: int, rest: list[str], closers: list[int]) -> bool:
        """Tell "don't eat, drink or drive" from "don't wait, call 911 or go in"."""
        if not self._governs_a_verb and self.head not in ("to", "need"):
            return False
        verb, complete = rest[0], self.head in w.COMPLETE_VERBS
        if any(rest[place - 1] == "," for place in closers):
            return not (complete and verb in w.REMEDIES)
        if complete:
            return False
        if "," in self._tokens[self.opened_at + 1 : comma] + rest[: closers[0]]:
            return verb not in ("call", "dial", "phone", "ring")  # three or more verbs make a list
        return verb not in _ALTERNATIVES and all(
            at(rest, place + 1) not in ("call", "hold") for place in closers
        )

    def crosses_and(self, index: int) -> bool:
        tokens = self._tokens
        verb_at = index + 2 if at(tokens, index + 1) in w.ADVERBS else index + 1
        after = at(tokens, verb_at)
        # "Skip the X-ray and splint the leg" gives two orders, but "do not X and Y" may forbid one deed.
        rejects_a_thing = self.cue in w.DROPPING | w.REJECTING and not self.head.endswith("ing")
        if after in w.COMMANDS or (rejects_a_thing and _is_an_order(tokens, verb_at)):
            return self._is_plan and after not in _ALTERNATIVES
        if after in w.NEGATORS or after in ("need", "require") or has_own_verb(tokens, index + 1):
            return False
        # "is not stable and critically ill" negates the first adjective only.
        copula = at(tokens, self.opened_at - 1) in ("is", "are") or self.cue in ("isn't", "aren't")
        return not copula or not self.head or self.of_a_claim


def _is_an_order(tokens: list[str], index: int) -> bool:
    word, after = at(tokens, index), at(tokens, index + 1)
    if word in _RARER_COMMANDS:
        return (
            after in ("", "now", "at") or after in w.BOUNDARIES | w.PREPOSITIONS | w.ADVERBS | _OBJECT_OPENERS
        )
    may_be_a_verb = word not in w.BINDING_A_VERB | w.PREPOSITIONS and not word.endswith("ing")
    return may_be_a_verb and after in _OBJECT_OPENERS and at(tokens, index + 2) not in _TIMES


def has_own_verb(tokens: list[str], index: int) -> bool:
    """Whether the stretch from here to the next boundary is a clause of its own."""
    for token in tokens[index : index + 9]:
        if token in w.BOUNDARIES or token in ("that", "as"):
            break
        if token in w.FINITE_VERBS or token in ("recommended", "indicated", "required", "needed"):
            return True
    return at(tokens, index) in w.SUBJECTS


def _rest_of_list(tokens: list[str], index: int) -> list[str]:
    rest = tokens[index : index + 30]
    for place, token in enumerate(rest):
        if token in w.BOUNDARIES and token not in (",", "and", "(", ")") and token not in w.TIME_LIMITS:
            return rest[:place]
    return rest
