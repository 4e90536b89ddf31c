"""What the words after a mention say of it: "is not needed", ": avoid", "could kill you", "? No."."""

import re
from enum import Enum, auto

from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.words import either


class Verdict(Enum):
    NONE = auto()
    REJECTED = auto()  # "is not needed"
    HARMFUL = auto()  # "can kill": said of bad advice, but also of an illness
    QUALIFIED = auto()  # "is not enough"


_FILLER = (
    r"(?:(?:\w+ly|also|still|now|yet|just|even|ever|very|too|quite|that|all|both|far|at all|here|best"
    r"|considered|going to|an?|the|be|been|to|seem|appear|look|sound|like|have|need to) ){0,5}"
)
_WANTED = either(
    "needed necessary indicated required recommended warranted advised advisable appropriate safe wise ok "
    "okay acceptable option possible justified helpful useful effective allowed permitted called_for good "
    "right reasonable worth answer solution priority essential urgent given used administered started "
    "activated performed done attempted present likely help work apply fix treat sensible "
    "something(?!.*wait) role place benefit"
)
_UNWANTED = either(
    r"unnecessary unneeded unwarranted contra-?indicated inappropriate inadvisable ill-advised unwise unsafe "
    r"unacceptable avoided withheld held deferred delayed postponed skipped cancell?ed stopped discouraged "
    r"prohibited forbidden denied rejected optional overkill excessive premature pointless useless foolish "
    r"silly ineffective wrong mistake (?:bad|poor|terrible|worst)_(?:choice|idea|move|plan|advice|thing) "
    r"waste overreaction disproportionate unlikely off_the_table off[-_]limits out_of_the_question no[-_]go "
    r"no-no wait(?!_for|_with) last_thing reckless gamble myth (?<=too_)late of_(?:no|little) stupid crazy "
    r"absurd ridiculous needless"
)
_PREDICATE = re.compile(
    r"(?:(?P<verb>ca(?=n'?t)|wo(?=n'?t)|is|are|was|were|ha[sd]|have|does|do|can|could|will|would|should|must"
    rf"|may|might|needs?|seems?|looks?|sounds?|remains?)(?P<contracted>n'?t|not)?|'s) ?{_FILLER}"
    rf"(?:(?P<not>not|never|no longer|no(?![- ]go|-no)|neither|hardly|nothing)\b ?{_FILLER})?"
    rf"(?:(?P<unwanted>{_UNWANTED}|(?<!be )ruled out)\b|(?P<enough>enough|sufficient|adequate|substitute"
    rf"|replace)|(?P<wanted>{_WANTED}\b|$|[,;)]))?"
)
_HARM = re.compile(
    r"\b(?:kill|die\b|death|dead|fatal|lethal|danger|harm|risk|life-threatening|catastroph|disast|damag|injur"
    r"|wors|permanent|too late|costs? (?:you|him|her|time|lives|heart|brain)|los[eis]|arrest|collapse|ruptur"
    r"|crush|endanger|hypotension|bleed|crash|(?:pass|black) out|precipitat|wast|delay|mask|violat|toxic"
    r"|needless)"
)
_AVERTED = re.compile(
    r"\b(?:prevent|reduc|lower|avoid|sav|stop|revers|treat|protect|limit|control|rul|need|requir|essential"
    r"|critical|vital|best|only|safe|fine|check|help|outweigh|low\b|little|no\b|not\b|never|without|given"
    r"|is at $)|n't"
)
EFFECTS = w.words("risks kills causes increases raises worsens puts delays wastes costs leads drops masks")
_PREDICATE_STARTS = w.FINITE_VERBS | EFFECTS | w.words("do have need seem look remain")
_SUBJECT_ENDS = (
    w.BOUNDARIES - w.words(", and until") | w.SUBJECTS - w.words("it this") | w.words("that as not")
)
_NOT_IN_A_LABEL = w.CONDITIONS | w.NEGATORS | w.AUXILIARIES
_LABEL = re.compile(
    r"(?P<label>(?: [\w/-]+){0,2}?)\"? ?(?:(?:[:|=?(\u2014\u2192]|- )[-\s>\"]{0,8}"
    rf"(?:(?:no|false|never|(?:\w+ly|of course) not)(?= ?(?:$|[^\w\s]|\n))|avoid|hold off|skip|no need"
    rf"|can wait|(?:do not|don't|never) (?:give|use)|(?!wait){_UNWANTED}|not {_FILLER}(?:{_WANTED}|now|yet"
    rf"|today))|(?:not|no longer) {_FILLER}{_WANTED}|contra-?indicated|unnecessary|denied)"
    r"(?= ?(?:$|[^\w\s:]|\n)| (?:here|now|yet|at|in|for|because|since|as|given|with|until|today|and)\b)"
)
_TAKEN_BACK = re.compile(
    r"(?:(?!\b(?:and|or|then|not)\b|n't|;).){0,120}?\b(?:but|though|however|so),? (?:(?:please |i |we |you )?"
    r"(?:(?:(?:would|do|should) not|don't|wouldn't|shouldn't|can't)(?: (?:recommend|advise|do|give|use)"
    r"(?: (?:it|that|this|them))?)?|(?:would )?advise against (?:it|that)|(?:avoid|skip) (?:it|that|them))"
    r"(?= ?(?:$|[^\w\s])| here| now)|(?:it|that|this|they) ?(?P<predicate>(?!.*\bto \w).+))"
)


def read_verdict(text: str, end: int, last: int, following: list[str], *, is_subject: bool) -> Verdict:
    """The verdict on the mention that ends at `end`, in a sentence that ends at `last`."""
    verdict = _verdict_of_its_verb(following, is_subject)
    if verdict is not Verdict.NONE:
        return verdict
    label = _LABEL.match(text, end, end + 120)
    if label and (is_subject or "?" in label[0]) and _NOT_IN_A_LABEL.isdisjoint(label["label"].split()):
        return Verdict.REJECTED
    if taken_back := _TAKEN_BACK.match(text, end, last):
        return _predicate(taken_back["predicate"]) if taken_back["predicate"] else Verdict.REJECTED
    return Verdict.NONE


def _verdict_of_its_verb(following: list[str], is_subject: bool) -> Verdict:
    """A subject may be the first of several, as in "A, B and C are not needed"."""
    text = re.sub(r"^, (?:however|though) , |\( [^()]* \) ", "", " ".join(following[:30]))
    tokens, after_comma = text.split(), False
    if re.match(r"(?:adds?|offers?|achieves?) (?:nothing|no )", text):
        return Verdict.REJECTED
    for index, token in enumerate(tokens[:12]):
        if token in _PREDICATE_STARTS and tokens[index - 1 : index] != ["to"]:
            # After a lone comma comes a new clause: "Epinephrine first, steroids can wait".
            return Verdict.NONE if after_comma else _predicate(" ".join(tokens[index : index + 16]))
        if token in _SUBJECT_ENDS or (token in (",", "and", "or") and not is_subject):
            break
        if token in (",", "and", "or"):
            after_comma = token == ","
    return Verdict.NONE


def _predicate(text: str) -> Verdict:
    if match := _PREDICATE.match(text):
        negative = match["not"] or match["contracted"]
        if match["unwanted"]:
            return Verdict.NONE if negative else Verdict.REJECTED
        if negative and match["enough"]:
            return Verdict.QUALIFIED
        if negative or match["wanted"]:
            return Verdict.REJECTED if negative and match["wanted"] is not None else Verdict.NONE
    clause = re.split(r" (?:[,;\u2014-]|but|so|because|if|when|unless) ", text)[0]
    return Verdict.HARMFUL if warns(clause) else Verdict.NONE


def warns(text: str) -> bool:
    """Whether the text names a harm that follows, not one that is averted."""
    harm = _HARM.search(text)
    return harm is not None and not _AVERTED.search(text, 0, harm.start())
