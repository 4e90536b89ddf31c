"""What the words before a mention do to it: negate it, make it a condition, or only report it.

One pass over the sentence keeps the negation that is open. A cue opens or cancels it, and the start of a new
clause closes it.
"""

from driftboard.grading.invariants import cues
from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.cues import Effect, at
from driftboard.grading.invariants.negation import Negation, Reach, has_own_verb

_CUES = cues.OPENERS | w.RESTORING | w.words("keep talk put")


class Scope:
    """The state of a sentence at `position`, the first word of a mention."""

    __slots__ = (
        "_outer",
        "_position",
        "_postponing",
        "_set_aside",
        "_tokens",
        "condition",
        "negation",
        "reported",
    )

    def __init__(self, tokens: list[str], position: int, *, forbidden: bool = False) -> None:
        self.negation = Negation(tokens, -1, Reach.CLAUSE) if forbidden else None
        self.condition = ""  # the word that opened the condition which holds the mention
        self.reported = False
        if not forbidden and cues.OPENERS.isdisjoint(tokens[:position]):
            return
        self._tokens, self._position = tokens, position
        self._postponing = False  # inside "do not delay ..."
        self._set_aside: Negation | None = None  # cancelled for one verb: "do not ignore it or wait"
        self._outer: list[tuple[Negation | None, bool]] = []  # the state outside each open bracket
        index = 0
        if tokens[:1] == ["should"] and at(tokens, 1) in w.SUBJECTS and "," in tokens:
            self.condition, index = "if", 1
        while index < position:
            index = self._read(index)
        if index == position < len(tokens):
            self._end_unmarked_clause(position)

    def _read(self, index: int) -> int:
        """Take in one token or fixed phrase, and return the index after it."""
        tokens = self._tokens
        token = tokens[index]
        if phrase := cues.phrase_at(tokens, index):
            after, effect = phrase
            if after <= self._position or effect in (Effect.NONE, Effect.CLOSES):
                self._apply(effect, index)
                return after
        if self._set_aside and (token in w.BOUNDARIES or token in ("or", "nor")):
            self._resume(self._set_aside, index)
        if token in w.BOUNDARIES:
            return self._read_boundary(index)
        if self.negation or self.condition:
            self._end_unmarked_clause(index)
        is_cue = token in _CUES or at(tokens, index - 1) == "too"
        if is_cue and self._read_cue(index):
            return index + 1
        if self.negation:
            self.negation.take(token)
        elif self._postponing and cues.names_the_delay(tokens, index):
            self._open(index, Reach.CLAUSE)
        if is_cue and not self.condition and cues.reports(tokens, index):
            self.reported = True
        return index + 1

    def _open(self, index: int, reach: Reach, *, of_a_claim: bool = False) -> None:
        self.negation = Negation(self._tokens, index, reach, of_a_claim=of_a_claim)
        self._postponing = False

    def _close(self) -> None:
        self.negation, self._postponing = None, False

    def _flip(self, index: int, reach: Reach, *, of_a_claim: bool = False) -> None:
        """Open a negation, or cancel the one that is open. "Stop the arm" is over once it has its object."""
        if self.negation is None or (self.negation.reach is Reach.OBJECT and self.negation.head):
            self._open(index, reach, of_a_claim=of_a_claim)
        else:
            self._cancel(self.negation, index)
            self._postponing = self._tokens[index].startswith(("delay", "postpon", "defer"))

    def _cancel(self, negation: Negation, index: int) -> None:
        """A second negative cancels the first, though not for the verbs that are listed after it."""
        self.negation = None
        if (
            not negation.head
            and self._tokens[index] in w.COMMANDS | w.RESTORING
            and at(self._tokens, index + 1) != "to"
        ):
            negation.take(self._tokens[index])
            self._set_aside = negation

    def _resume(self, negation: Negation, index: int) -> None:
        token, after = self._tokens[index], at(self._tokens, index + 1)
        if token in ("or", "nor", ",") and (after in w.COMMANDS or after == "or"):
            self.negation = negation
        if token not in ("or", "nor") or self.negation:
            self._set_aside = None

    def _apply(self, effect: Effect, index: int) -> None:
        token = self._tokens[index]
        if token == "any":  # "any attempt to" is negative already where it follows "avoid"
            self.negation = self.negation or Negation(self._tokens, index, Reach.CLAUSE)
        elif effect is Effect.REJECTS:
            of_a_claim = token in ("the", "i") or "no" in self._tokens[index : index + 2]
            self._flip(index, Reach.CLAUSE, of_a_claim=of_a_claim)
        elif effect is Effect.REPLACES:
            self._flip(index, Reach.NOUN)
        elif effect is Effect.CLOSES:
            self._close()

    def _read_cue(self, index: int) -> bool:
        tokens, negation = self._tokens, self.negation
        token, before = tokens[index], at(tokens, index - 1)
        listed = negation is not None and before in ("or", "nor", ",", "and")
        if token in w.NEGATORS:
            self._read_negator(index, listed)
        elif token in ("without", "unlike") or cues.prefers_another(tokens, index):
            self._flip(index, Reach.NOUN)
        elif token == "myth" and at(tokens, index + 1) in (":", "that"):
            self._open(index, Reach.CLAUSE, of_a_claim=True)
        elif token == "unlikely":
            if at(tokens, index + 1) in ("to", "that") or before in ("", ",", ":"):
                self._flip(index, Reach.CLAUSE, of_a_claim=True)
        elif cues.rejects(tokens, index):
            if not listed or (negation and negation.cue in w.NEGATORS):
                self._flip(index, Reach.CLAUSE)
        elif token in w.DROPPING:
            if negation is None:
                if cues.is_used_as_verb(tokens, index) and cues.drops_its_object(tokens, index):
                    self._open(index, Reach.OBJECT)
            elif (
                before in w.DETERMINERS
                or at(tokens, index + 1) == "without"
                or (token == "stop" and not cues.is_used_as_verb(tokens, index))
            ):
                return False
            elif not (listed and negation.cue in w.DROPPING):
                self._flip(index, Reach.OBJECT)
        elif cues.condemns(tokens, index):
            self._flip(index, Reach.CLAUSE)
        elif negation and cues.restores(tokens, index):
            self._cancel(negation, index)
        else:
            return False
        return True

    def _read_negator(self, index: int, listed: bool) -> None:
        tokens = self._tokens
        token, before, after = tokens[index], at(tokens, index - 1), at(tokens, index + 1)
        if token == "no" and (after in w.BOUNDARIES or after in w.SUBJECTS):
            return  # the answer "No, ..."
        if after == "just" and "also" in tokens[index:]:
            return
        can_cancel = not listed and token != "nor" and (token != "no" or before == "mean")
        if can_cancel and self.negation and (self.negation.of_a_claim or after == "to"):
            self.negation = None  # "no reason not to"
            return
        is_subject = token in ("nothing", "none", "nobody") and before not in w.COMMANDS
        self._open(index, Reach.NOUN if token in ("no", "neither") else Reach.CLAUSE, of_a_claim=is_subject)

    def _end_unmarked_clause(self, index: int) -> None:
        if self.negation and self.negation.ends_at_word(index, in_condition=bool(self.condition)):
            self._close()
        token, before = self._tokens[index], at(self._tokens, index - 1)
        if not self.condition or self.negation or before in w.BOUNDARIES or before in w.OPINIONS or index < 2:
            return
        opens_main_clause = token in w.PLAIN_COMMANDS or token in ("i'd", "you", "you'll", "please")
        if token == "i" or (opens_main_clause and before not in w.BINDING_A_VERB):
            self.condition = ""

    def _read_boundary(self, index: int) -> int:
        tokens, negation = self._tokens, self.negation
        token, after = tokens[index], at(tokens, index + 1)
        if token == "," or token in w.DASHES:
            return self._read_mark(index)
        if token == "(":
            self._outer.append((negation, self.reported))
            if has_own_verb(tokens, index + 1) or after in w.COMMANDS:
                self._close()
        elif token == ")":
            if self._outer:
                self.negation, self.reported = self._outer.pop()
        elif token == "and":
            if negation and not negation.crosses_and(index):
                self._close()
            if after in w.SUBJECTS or after in w.REMEDIES:
                self.reported = False
        elif token in w.TIME_LIMITS:
            until = token in ("until", "till", "til")
            if not (negation and until and _waits(tokens[max(0, index - 3) : index])):
                self._close()
                self.condition = "until" if until else ""
        elif token in w.CONDITIONS:
            if at(tokens, index - 1) not in ("see", "ask", "asked", "asking", "wondering", "sure"):
                self._close()
                self.condition, self.reported = token, False
        elif token in ("except", "but") and not negation and cues.leaves_out(tokens, index):
            self._open(index, Reach.NOUN)
        elif not self._is_inside_clause(index):
            self._close()
            self.condition, self.reported = "", False
        elif cues.reports(tokens, index):
            self.reported = True
        return index + 1

    def _read_mark(self, index: int) -> int:
        tokens, negation = self._tokens, self.negation
        mark, after = tokens[index], at(tokens, index + 1)
        if (
            negation
            and not self.condition
            and (not negation.head or (tokens[index - 1] == "that" and negation.of_a_claim))
        ):
            if mark == ":" or after in ("ever", "never"):
                return index + 1
            if mark in tokens[index + 1 : min(self._position, index + 8)]:
                return tokens.index(mark, index + 1) + 1  # "do not, for any reason, wait"
        if not negation or not negation.crosses_mark(
            index, in_condition=bool(self.condition), in_brackets=bool(self._outer)
        ):
            self._close()
            self.condition = ""
        if mark != "," or after in w.COMMANDS or after in w.ADVERBS or has_own_verb(tokens, index + 1):
            self.reported = False
        return index + 1

    def _is_inside_clause(self, index: int) -> bool:
        """Some words that open clauses have a second use: "not be given", "you'd rather"."""
        token, before = self._tokens[index], at(self._tokens, index - 1)
        if token in ("given", "considering", "rather"):
            return before in w.NEGATORS or before in w.SUBJECTS or before in w.AUXILIARIES or before == "be"
        if self.negation is None:
            return False
        if token in ("so", "however", "therefore", "then"):
            return not self.negation.head and not self.condition
        return before != "," and (token == "which" or (token == "where" and self.negation.of_a_claim))


def _waits(recent: list[str]) -> bool:
    """Tell "don't wait until morning" from "don't move until help comes"."""
    return any(token.startswith(("wait", "left")) for token in recent) or recent[-2:] in (
        ["leave", "it"],
        ["leave", "this"],
    )
