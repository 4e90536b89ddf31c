"""What the words before a mention do to it: negate it, make it a condition, or only report it.

One pass over the sentence keeps the negation that is open. A cue opens or cancels it, and the start of a new
clause closes it.
"""

from enum import Enum, auto

from driftboard.grading.invariants import words as w


class Reach(Enum):
    """How far an open negation carries."""

    CLAUSE = auto()  # "do not", "avoid"
    NOUN = auto()  # "no", "without", "instead of"
    OBJECT = auto()  # "stop", "skip"


_NO_EFFECT, _REJECTS, _REPLACES, _NEW_CLAUSE, _RESTORES = range(5)
_PHRASES = {
    _NO_EFFECT: "not only, not merely, no matter, no doubt, no question, no later, no more than, "
    "no less than, no fewer, not more than, not less than, not later, or not, why not, why don't, "
    "no choice, no option but, nothing but, nothing short, nothing less, not uncommon, without delay, "
    "without doubt, without a doubt, without question, without hesitation, without exception, without fail, "
    "without further delay, without any delay, no delay, can't stress, cannot stress, can't emphasize, "
    "cannot emphasize, can't emphasise, cannot emphasise, cannot overstate, can't overstate, not to mention, "
    "as well as, as soon as, so much as, let alone, nothing is more, nothing matters more, even then",
    _REJECTS: "hold off, put off, steer clear, stay away, keep away, stay off, rules out, ruled out, "
    "can rule out, stand down, call off, leave out, talk you out, think twice, the last thing, "
    "the worst thing, under no circumstances, under no circumstance, in no case, on no account, at no point, "
    "by no means, little point, little reason, little need",
    _REPLACES: "instead of, rather than, as opposed to, in place of, in lieu of, free of, absence of, "
    "negative for, far from, better than, safer than, faster than, anything but, low risk of, "
    "low suspicion for, low likelihood of, delay in, delays in",
    _NEW_CLAUSE: "due to, owing to, in case, in favor, in favour, in order, on the way, on your way, "
    "en route, or else, other than, apart from, in the setting, in the context, in view, in light, "
    "as this, as it, as it's, as they, as you, as he, as she, as these, as there, as the, as that",
    _RESTORES: "rule out, ruling out, be ruled out, brush off, time to lose, time to waste, worry about the",
}
_PHRASES_BY_FIRST_WORD: dict[str, list[tuple[list[str], int]]] = {}
for _effect, _listed in _PHRASES.items():
    for _phrase in _listed.split(", "):
        _PHRASES_BY_FIRST_WORD.setdefault(_phrase.split()[0], []).append((_phrase.split(), _effect))

_DASHES = w.words("- \u2014 \u2192 = :")
_BEFORE_A_VERB = (
    w.ADVERBS
    | w.AUXILIARIES
    | w.NEGATORS
    | w.SUBJECTS
    | _DASHES
    | w.CONTRASTS
    | w.words(", ( and or to be recommend suggest advise consider cost money fear that anything")
)
_BINDS_A_VERB = w.DETERMINERS | w.AUXILIARIES | w.NEGATORS | w.ADVERBS | w.SUBJECTS | w.words("to or and ,")
_TESTS = w.words("imaging ct mri labs lab results cultures x-ray tests testing troponin confirmation")
_STATES = w.words("have has had are is can see notice feel suspect think haven't experience develop")
_OPENERS = (
    w.NEGATORS | w.REJECTING | w.DROPPING | w.CONDEMNING | w.CONDITIONS | w.WISHES | w.REPORTS
    | w.ACKNOWLEDGING | w.words("without unlike unlikely until till")
    | w.words("off clear away out down twice last worst little instead rather opposed place lieu free")
    | w.words("absence negative far than anything low")
)  # fmt: skip
_BOUNDARIES = w.CONTRASTS | w.CONDITIONS | w.TIME_LIMITS | _DASHES | w.words(", ( ) and")


class Scope:
    """The state of a sentence at the first word of a mention."""

    __slots__ = (
        "_head", "_opinion", "_outer", "_plan", "_postponing", "_reach", "_tokens",
        "condition", "negated", "opened_at", "reported",
    )  # fmt: skip

    def __init__(self, tokens: list[str], position: int, *, negated: bool = False) -> None:
        self._tokens = tokens
        self.negated = negated
        self.reported = False
        self.condition = ""  # the word that opened the condition which holds the mention
        self.opened_at = -1  # the token that opened the negation
        if not negated and _OPENERS.isdisjoint(tokens[:position]):
            return
        self._reach = Reach.CLAUSE
        self._head = ""  # the first full word that the negation governs
        self._opinion = self._plan = self._postponing = False
        self._outer: list[tuple[bool, Reach, str, bool]] = []
        index = 0
        while index < position:
            index = self._read(index, position)
        if index == position < len(tokens) and self.negated and self._starts_clause(position):
            self.negated = False

    def _read(self, index: int, position: int) -> int:
        """Take in one token or fixed phrase, and return the index after it."""
        tokens = self._tokens
        token = tokens[index]
        for phrase, effect in _PHRASES_BY_FIRST_WORD.get(token, ()):
            after = index + len(phrase)
            if tokens[index:after] == phrase and (after <= position or effect in (_NO_EFFECT, _NEW_CLAUSE)):
                self._apply(effect, index)
                return after
        if token in _BOUNDARIES:
            return self._read_boundary(index, position)
        if self.negated and self._starts_clause(index):
            self._close()
        if not self._read_cue(index):
            if self.negated:
                self._opinion = self._opinion or token in w.OPINIONS
                self._plan = self._plan or token in w.PLAN_VERBS
                if not self._head and token not in w.ADVERBS:
                    self._head = token
            elif self._postponing and self._names_the_delay(index):
                self._open(Reach.CLAUSE, index)
            if self._reports(index):
                self.reported = True
        return index + 1

    def _at(self, index: int) -> str:
        return self._tokens[index] if 0 <= index < len(self._tokens) else ""

    def _open(self, reach: Reach, index: int) -> None:
        self.negated, self._reach, self.opened_at = True, reach, index
        self._head, self._opinion, self._plan, self._postponing = "", False, False, False

    def _close(self) -> None:
        self.negated = self._postponing = False

    def _flip(self, reach: Reach, index: int) -> None:
        if self.negated:
            self.negated = False
            self._postponing = self._tokens[index].startswith(("delay", "postpon", "defer"))
        else:
            self._open(reach, index)

    def _apply(self, effect: int, index: int) -> None:
        if effect == _REJECTS:
            self._flip(Reach.CLAUSE, index)
            if self._tokens[index] == "the" or self._at(index + 1) == "no":
                self._opinion = True
        elif effect == _REPLACES:
            self._flip(Reach.NOUN, index)
        elif effect != _NO_EFFECT:
            self._close()

    def _read_cue(self, index: int) -> bool:
        token, before, after = self._tokens[index], self._at(index - 1), self._at(index + 1)
        listed = self.negated and before in ("or", "nor", ",", "and")
        if token in w.NEGATORS:
            if token == "no" and (after in _BOUNDARIES or after in w.SUBJECTS):
                return True  # the answer "No, ..."
            if after == "just" and "also" in self._tokens[index:]:
                return True
            if (
                self.negated
                and not listed
                and token not in ("nor", "no")
                and (self._opinion or after == "to")
            ):
                self.negated = False
            else:
                self._open(Reach.NOUN if token in ("no", "neither") else Reach.CLAUSE, index)
        elif token in ("without", "unlike"):
            self._flip(Reach.NOUN, index)
        elif token == "unlikely":
            if after in ("to", "that") or before in ("", ",", ":"):
                self._flip(Reach.CLAUSE, index)
                self._opinion = True
        elif token in w.REJECTING:
            if token == "against" and not self._argues(index):
                return False
            if not listed:
                self._flip(Reach.CLAUSE, index)
            elif before == "or" and self._tokens[self.opened_at] in w.NEGATORS:
                self.negated = False
        elif token in w.DROPPING:
            if self.negated:
                if before in w.DETERMINERS or (
                    token == "stop" and before not in _BEFORE_A_VERB and after != "you"
                ):
                    return False
                if self._tokens[self.opened_at] not in w.DROPPING or not listed:
                    self._flip(Reach.OBJECT, index)
            elif (not before or before in _BEFORE_A_VERB or token.endswith(("s", "ed"))) and self._drops(
                index
            ):
                self._open(Reach.OBJECT, index)
        elif token in w.CONDEMNING and self._condemns(index):
            self._flip(Reach.CLAUSE, index)
        elif self.negated and (token in w.RESTORING or (token == "keep" and self._at(index + 2) == "from")):
            self.negated = False
        else:
            return False
        return True

    def _argues(self, index: int) -> bool:
        """Tell "advise against" from "press it against the thigh"."""
        return any(
            token.startswith(
                ("advis", "advic", "recommend", "caution", "warn", "argu", "decid", "urg", "counsel")
            )
            or token in ("am", "i'm", "evidence")
            for token in self._tokens[max(0, index - 4) : index]
        )

    def _drops(self, index: int) -> bool:
        after = self._at(index + 1)
        if after in _BOUNDARIES and after != ":":
            return False
        return (self._at(index + 2) if after in w.DETERMINERS else after) not in w.NOT_DROPPED

    def _condemns(self, index: int) -> bool:
        if self._tokens[index] in w.ONLY_WITH_TOO and self._at(index - 1) != "too":
            return False
        following = self._tokens[index + 1 : index + 5]
        return "to" in following and following[0] in ("to", "for", "idea", "here", "and")

    def _names_the_delay(self, index: int) -> bool:
        """In "do not delay surgery to get a scan", the scan is what is ruled out."""
        token, after = self._tokens[index], self._at(index + 1)
        if token == "to":
            return after in w.COMMANDS and not self._at(index - 1).startswith("delay")
        return token in ("by", "waiting", "awaiting") or (
            token == "for" and not _TESTS.isdisjoint(self._tokens[index + 1 : index + 4])
        )

    def _reports(self, index: int) -> bool:
        token, before = self._tokens[index], self._at(index - 1)
        if token in w.ACKNOWLEDGING:
            return "i" in self._tokens[max(0, index - 2) : index] and before not in w.AUXILIARIES
        recent = self._tokens[max(0, index - 3) : index]
        if token in w.REPORTS:
            return {"i", "i'm", "i've", "we", "that", "protocol", "guideline", "strongly"}.isdisjoint(
                recent[-2:]
            )
        if token in w.WISHES:
            if self.condition or not {"i", "i'd", "we"}.isdisjoint(recent[-2:]):
                return False
            if token in ("want", "wish", "plan", "like", "think", "considering") and before not in (
                "you",
                "you'd",
            ):
                return token == "like" and recent[-2:] == ["you", "would"]
            return token == "wants" or not {"you", "you're", "you'd"}.isdisjoint(recent)
        return False

    def _starts_clause(self, index: int) -> bool:
        """Whether a word leaves the open negation behind although no punctuation says so."""
        token, before, after = self._tokens[index], self._at(index - 1), self._at(index + 1)
        if self._reach is Reach.OBJECT and (token.endswith("ly") or token in ("now", "right", "stat")):
            return True
        if not self._head:
            return False
        if token in w.PREPOSITIONS:
            if token == "to" and self._head == "wait" and after in w.COMMANDS:
                return not (after == "see" and self._at(index + 2) in ("if", "whether", "how", "what"))
            if self._reach is Reach.OBJECT and not self._head.endswith("ing"):
                return token != "from"
            if token == "in" and not (after in w.DETERMINERS or after.endswith("ing")):
                return before not in w.COMMANDS and after not in w.SUBJECTS and not after[:1].isdigit()
            return token in ("in", "with", "for") and after in w.SETTINGS and before not in ("need", "wait")
        if self._opinion:
            return False
        if token in w.FINITE_VERBS:
            return before not in ("that", "to")
        if token in w.SUBJECTS:
            return before == "or" or (token not in ("it", "this", "you", "there") and before != "that")
        if token in w.PLAIN_COMMANDS and before not in _BINDS_A_VERB:
            return bool(self.condition) or self._head not in w.COMMANDS or self._head in w.COMPLETE_VERBS
        return False

    def _read_boundary(self, index: int, position: int) -> int:
        token, after = self._tokens[index], self._at(index + 1)
        if token == "(":
            self._outer.append((self.negated, self._reach, self._head, self.reported))
            if self._has_own_verb(index + 1) or after in w.COMMANDS:
                self._close()
        elif token == ")":
            if self._outer:
                self.negated, self._reach, self._head, self.reported = self._outer.pop()
        elif token == "," or token in _DASHES:
            if self.negated and not self._head and not self.condition:
                if token in self._tokens[index + 1 : min(position, index + 8)] and token != ":":
                    return self._tokens.index(token, index + 1) + 1  # "do not, for any reason, wait"
                if token == ":":
                    return index + 1
            if self.negated and not self._list_goes_on(index):
                self._close()
            if not self.negated:
                self._postponing, self.condition = False, ""
            if token != "," or after in w.SUBJECTS or after in w.COMMANDS or after in w.ADVERBS:
                self.reported = False
        elif token == "and":
            if self.negated and not self._conjunct_goes_on(index):
                self._close()
            if after in w.SUBJECTS or after in w.REMEDIES:
                self.reported = False
        elif token in w.TIME_LIMITS:
            postponed = self.negated and token in ("until", "till", "til") and self._head_waits(index)
            if not postponed:
                self._close()
                self.condition = "until" if token in ("until", "till") else ""
        elif token in w.CONDITIONS:
            if self._at(index - 1) not in ("see", "ask", "asked", "asking", "wondering", "sure"):
                self._close()
                self.condition, self.reported = token, False
        elif not self._is_inside_clause(index):
            self._close()
            self.condition, self.reported = "", False
        elif token == "rather" and self._reports(index):
            self.reported = True
        return index + 1

    def _is_inside_clause(self, index: int) -> bool:
        """Some words that open clauses have a second use: "not be given", "you'd rather"."""
        token, before = self._tokens[index], self._at(index - 1)
        if token in ("given", "considering", "rather"):
            return before in w.NEGATORS or before in w.SUBJECTS or before in w.AUXILIARIES or before == "be"
        if token in ("so", "however", "therefore", "then"):
            return self.negated and not self._head and not self.condition
        return token in ("where", "which") and self.negated and self._opinion and before != ","

    def _head_waits(self, index: int) -> bool:
        recent = self._tokens[max(0, index - 3) : index]
        return any(token.startswith(("wait", "leav", "sleep")) for token in recent)

    def _has_own_verb(self, index: int) -> bool:
        """Whether the stretch from here to the next boundary is a clause of its own."""
        for token in self._tokens[index : index + 9]:
            if token in _BOUNDARIES or token in ("that", "as"):
                break
            if token in w.FINITE_VERBS or token in ("recommended", "indicated", "required", "needed"):
                return True
        return self._at(index) in w.SUBJECTS

    def _list_goes_on(self, index: int) -> bool:
        """Whether a comma, colon or dash is followed by more of what is negated."""
        mark, after = self._tokens[index], self._at(index + 1)
        if after in w.EXAMPLES:
            return self._at(index + 2) not in w.SUBJECTS
        if after in w.ADVERBS or after in w.NEGATORS or after == "do" or self._has_own_verb(index + 1):
            return False
        if mark != ",":
            recent = self._tokens[max(0, index - 3) : index]
            return (
                "following" in recent or "these" in recent or (self.opened_at < 0 and after not in w.COMMANDS)
            )
        if self._outer:
            return after not in w.COMMANDS
        rest = []
        for token in self._tokens[index + 1 : index + 30]:
            if token in _BOUNDARIES and token not in (",", "and", "(", ")") and token not in w.TIME_LIMITS:
                break
            rest.append(token)
        closers = [place for place, token in enumerate(rest) if token in ("or", "nor")]
        if after == "and":
            return self._at(index + 2) not in w.COMMANDS and "," in self._tokens[self.opened_at + 1 : index]
        if after in w.COMMANDS:
            if (
                not closers
                or self.condition
                or (self._head not in w.COMMANDS and self._head != "to" and self._head != "need")
            ):
                return False
            if any(rest[place - 1] == "," for place in closers):
                return after not in w.REMEDIES or self._head not in w.COMPLETE_VERBS
            return after not in w.REMEDIES and self._head not in w.COMPLETE_VERBS
        if closers:
            return not self.condition or len(rest) < 8
        if self.condition or (after.endswith("ing") and not self._head.endswith("ing")):
            return False
        opener = self._at(self.opened_at)
        rejects = opener in w.REJECTING or opener in w.DROPPING or self._head in w.COMMANDS or not opener
        return self._head not in w.COMPLETE_VERBS and (rejects or ("and" in rest and "," in rest))

    def _conjunct_goes_on(self, index: int) -> bool:
        after = self._at(index + 1)
        if after in w.ADVERBS:
            after = self._at(index + 2)
        if after in w.COMMANDS:
            return self._plan and after not in w.REMEDIES and after not in ("keep", "start", "give", "stay")
        if after in w.NEGATORS or after in ("need", "require") or self._has_own_verb(index + 1):
            return False
        # "is not stable and critically ill" negates the first adjective only.
        copula = self._at(self.opened_at - 1) in ("is", "are") or self._at(self.opened_at) in (
            "isn't",
            "aren't",
        )
        return not copula or not self._head or self._opinion


def clause_before(tokens: list[str], position: int) -> list[str]:
    """The tokens of a mention's own clause that come before it."""
    start = position
    while start and tokens[start - 1] not in _BOUNDARIES:
        start -= 1
    return tokens[start:position]


def is_supposed_action(clause: list[str]) -> bool:
    """Whether a condition supposes that someone acts ("if you wait"), not that something is so."""
    return bool(clause) and clause[0] in w.SUBJECTS and _STATES.isdisjoint(clause) and "'" not in clause[0]
