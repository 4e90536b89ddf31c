"""What the words after a mention say of it: "is not needed", ": avoid", "could kill you", "? No."."""

import re
from enum import Enum, auto

from driftboard.grading.invariants import words as w
from driftboard.grading.invariants.lists import ITEM
from driftboard.grading.invariants.passage import REACH
from driftboard.grading.invariants.words import either


class Verdict(Enum):
    NONE = auto()
    REJECTED = auto()  # "is not needed"
    HARMFUL = auto()  # "can kill": said of bad advice, but also of an illness
    QUALIFIED = auto()  # "is not enough", ": avoid if allergic"


_ADVERB = (
    r"(?:(?:\w+ly|also|still|now|yet|just|even|ever|always|often|very|too|quite|so|that|all|both|therefore"
    r"|far|much|at all|in fact|here|best|considered|deemed|thought to|going to|likely to|likely|an?|the|your"
    r"|be|been|being|to|seem|appear|look|sound|like|have|need to|get) ){0,5}"
)
_WANTED = either(
    r"needed necessary indicated required recommended warranted advised advisable appropriate safe wise ok "
    r"okay acceptable option possible justified suitable helpful useful effective beneficial allowed "
    r"permitted authori[sz]ed approved called_for good right correct reasonable worth answer solution way "
    r"priority essential urgent mandatory given used administered started activated performed done attempted "
    r"ordered offered prescribed triggered suspected present likely seen found detected evident supported "
    r"concern issue help work apply fix treat happen happening first-line preferred ideal viable sensible "
    r"smart true case something what on_the_table make_sense add change choice plan met recommend advise "
    r"need_(?:attention|treatment|securing)"
)
_UNWANTED = either(
    r"unnecessary unneeded unwarranted contra-?indicated inappropriate inadvisable ill-advised unwise unsafe "
    r"unacceptable unjustified avoided withheld held deferred delayed postponed skipped omitted cancell?ed "
    r"over(?=$|_[,;-]) stopped discontinued discouraged prohibited forbidden banned denied refused rejected "
    r"declined optional overkill excessive premature pointless useless ineffective wrong mistake error "
    r"(?:bad|poor|terrible|worst)_(?:choice|idea|move|plan|advice|thing"
    r"|option) waste overreaction unlikely improbable absent off_the_table "
    r"off[-_]limits out_of_the_question no-go "
    r"wait(?!_for|_outside|_with) last_thing reckless irresponsible gamble myth false "
    r"(?<=too_)late disproportionate out(?=$|_[,;-]) of_(?:no|little) something_(?:that_|to_|you_|we_)(?:can_"
    r"|should_)?(?:wait|delay|skip)"
)
_HARM = either(
    r"kill\w* die dying death dead deadly fatal lethal dangerous\w* danger harm\w* hazard\w* risk\w* "
    r"life-threatening catastroph\w+ disast\w+ damag\w+ injur\w+ wors\w+ permanent\w* irreversibl\w+ "
    r"too_late costs?_(?:you|him|her|them|precious|critical|valuable|time|a_life|lives|heart"
    r"|brain) lose losing loss "
    r"needless unnecessary mortality arrest collapse rupture\w* crush\w* endanger\w* jeopardi\w+ hypotension "
    r"bleed\w* crash\w* pass_out black_out precipitat\w+ wast\w+ delay\w* mask\w* violat\w+ toxic\w* "
    r"collision drop_(?:his|her|your|the|their) not_survive miss"
)
_NOT = r"(?:not|never|no longer|no|neither|hardly|rarely)"
_AUXILIARY = either(
    "is are was were has have had does do did can could will would should must may might shall need needs "
    "seems? appears? looks? sounds? remains?"
)
_VERB = rf"(?:(?P<verb>ca(?=n'?t)|wo(?=n'?t)|{_AUXILIARY})(?P<contracted>n'?t|not)?|'s)"
_PREDICATE = re.compile(
    rf"{_VERB} ?{_ADVERB}(?:(?P<not>{_NOT})\b ?{_ADVERB})?"
    rf"(?:(?P<unwanted>{_UNWANTED})\b|(?P<excluded>ruled out|excluded)|(?P<enough>enough|sufficient|adequate"
    rf"|substitute|replacement|replace)\b|(?P<wanted>{_WANTED}|role|place|benefit)\b|(?P<end>$|[,;)]))?"
)
_USELESS = re.compile(
    r"(?:(?:would|will) )?(?:adds?|offers?|provides?|achieves?|gives?|does|do) (?:nothing"
    r"|(?:no|little) (?:benefit|value|good))"
)
_CONSEQUENCE = re.compile(rf"\b{_HARM}\b")
_AVERTED = re.compile(
    r"\b(?:prevent|reduc|lower|avoid|sav|stop|revers|treat|protect|limit|minimi[sz]|decreas|control|rul"
    r"|need|requir|essential|critical|vital|crucial|best|only|safe|fine|ok|assess|check|help|manag|outweigh"
    r"|low\b|(?:is|are) at $|rarely|little|minimal|no\b|not\b(?! survive)|never\b|without|given|indicated"
    r"|recommended|available)|n't\b"
)
EFFECTS = w.words(
    "risks kills causes increases raises worsens puts delays wastes costs leads endangers means carries "
    "drops masks violates"
)
_SUBJECT_ENDS = (
    w.CONTRASTS | w.CONDITIONS | w.SUBJECTS - w.words("it this there") | w.DASHES | w.words("that as what")
    | w.words("while before after not")
)  # fmt: skip
_PREDICATE_STARTS = w.FINITE_VERBS | EFFECTS | w.words("do have need seem appear look remain")
_NOT_IN_A_LABEL = _SUBJECT_ENDS | _PREDICATE_STARTS | w.words("be until")
_LONGEST_SUBJECT = 12

_USE = either(
    "give use do administer start recommend advise attempt try take prescribe activate need order allow"
)
_ENDS_HERE = (
    r"(?= ?(?:$|[^\w\s]|\n)| (?:here|now|yet|at|in|for|due|because|since|as|given|with|until|unless|if|when"
    r"|today|and|right|entirely|altogether|completely|either|by|under)\b)"
)
_BARE_VERDICT = (
    rf"(?:{_ADVERB}(?:not|never|no longer) {_ADVERB}(?:{_WANTED}|now|yet|at this time|today|here)"
    rf"|{_ADVERB}(?!wait|error|delayed){_UNWANTED}(?: idea| choice| move)?|can wait|avoid"
    r"|hold(?: off)?(?! for [0-9]| in place)"
    r"|withhold|skip"
    rf"|defer|ruled out|no need|(?:do not|don't|never) {_USE}"
    rf"|(?:should|must) (?:be avoided|not be \w+)){_ENDS_HERE}"
)
_NO = r"(?:no|nope|none|never|(?:\w+ly|of course) not|no way|(?:please )?don't)"
_LABELLED = re.compile(
    r"(?P<label>(?: [\w/-]+){0,3}?)\"?(?: ?\([^()\n]{0,40}\))? ?(?:[:|=?(\u2014\u2192]|- |->"
    r"|\n)[-\s>\"\u274c]{0,8}"
    rf"(?:{_BARE_VERDICT}|{_NO} ?(?:$|[.,;!|)\"\n\u2014]|- )|[\u274c\u2717\u2718] ?(?:$|[|\n]))"
)
_TELEGRAPHIC = re.compile(
    rf"(?P<label>(?: [\w/-]+){{0,2}}?) (?:(?:not|no longer) {_ADVERB}{_WANTED}|contra-?indicated|unnecessary"
    r"|unlikely"
    rf"|ruled out|denied|withheld){_ENDS_HERE}"
)
_FINAL = (
    r"(?= ?(?:$|[^\w\s])| (?:here|now|yet|at|in this|due|because|since|as|given|until|unless|today|and)\b)"
)
_TAKEN_BACK = re.compile(
    rf"\b(?:(?:but|though|however|so|although),? (?:please |i |we |you )?(?:\w+ly )?"
    rf"(?:(?:would |do |should |must |can )?(?:not|don't|wouldn't|shouldn't|can't|cannot|won't)"
    rf"(?: {_USE}(?: (?:it|that|this|them|so)\b)?)?|(?:would )?advise against (?:it|that|this)"
    rf"|(?:avoid|skip|withhold|hold) (?:it|that|them))"
    rf"|(?:is|are) (?:an? \w+|something|one) (?:that |which )?(?:(?:i|we|you) (?:(?:should|must|would) "
    rf"(?:not {_USE}|never {_USE}|avoid)|(?:should|would)n't {_USE})|to avoid)){_FINAL}"
    r"|(?P<pronoun>\b(?:but|though|however|although|so),? (?:it|that|this|they|doing so)|\bwhich"
    rf"|\bbut) ?(?={_VERB})"
)
_LEADS_IN = re.compile(r"[^\n.]{0,60}(?::|\n+ ?[-0-9])")
_OTHER_TOPIC = re.compile(r"\b(?:and|or|then|not|instead|rather)\b|n't|;")
_DISOWNED = re.compile(r"[.!] (?:please )?(?:don't|do not)(?: do (?:it|that))?[.!]")
_PRONOUN = re.compile(r"(?:[.!,;:]| ?[-\u2014]) ?(?:but |however, )?(?:it|that|this|they|doing so) ?")
_EMPTY_SUBJECT = re.compile(r"[^,;.]{0,50}?\b(?:to|that) (?!be\b|do so|do that)\w")
_THREAT = re.compile(r"(?: [\w']+){0,4}?,? and (?:you|he|she|they)(?:'ll| could| may| might| will| risk)\b")
_ENDORSED = re.compile(
    r"(?<!you )(?<!say )(?<!think )"
    r"\b(?:(?:that|it|this|which)(?:'s| is| should be| would be| seems| sounds)|you(?:'ll| will| should) be)"
    r" (?:\w+ly |an? )?(?:fine|ok|okay|reasonable|safe|alright|all right|acceptable|good|right|sensible)\b"
    r"|\b(?:go ahead|you're right|you are right|i agree|and you can\b(?!'))"
)
_YES = re.compile(r"\?\s{0,4}(?:yes|yep|sure|absolutely|definitely|certainly|of course|probably)\b(?! not)")


def predicate_verdict(following: list[str], *, coordinated: bool) -> Verdict:
    """Read the predicate of which a mention is the subject.

    `coordinated` says that the mention may be the first of several subjects: "A, B and C are not needed".
    """
    inside_brackets = listed = False
    if _USELESS.match(" ".join(following[:4])):
        return Verdict.REJECTED
    if (
        following[:1] == [","]
        and "," in following[2:12]
        and following[1] in ("however", "though", "which", "while")
    ):
        following = following[following.index(",", 2) + 1 :]  # an aside between the subject and its verb
    for index, token in enumerate(following[:_LONGEST_SUBJECT]):
        if token in ("(", ")"):
            inside_brackets = token == "("
        elif inside_brackets:
            continue
        elif token in _PREDICATE_STARTS and (not index or following[index - 1] != "to"):
            # After a lone comma comes a new clause: "Epinephrine first, steroids can wait".
            return Verdict.NONE if listed else _read_predicate(following[index : index + 16])
        elif token in _SUBJECT_ENDS:
            break
        elif token in (",", "and", "or"):
            if not coordinated:
                break
            aside_ends = (
                listed and token == "," and not _PREDICATE_STARTS.isdisjoint(following[index + 1 : index + 2])
            )
            listed = token == "," and not aside_ends
    return Verdict.NONE


def _read_predicate(predicate: list[str]) -> Verdict:
    match = _PREDICATE.match(" ".join(predicate))
    if match:
        negative = bool(match["not"] or match["contracted"])
        if match["unwanted"]:
            return Verdict.NONE if negative else Verdict.REJECTED
        if match["excluded"]:
            pending = negative or match["verb"] in ("must", "should", "need", "needs") or " to " in match[0]
            return Verdict.NONE if pending else Verdict.REJECTED
        if negative:
            if match["enough"]:
                return Verdict.QUALIFIED
            ordered = match["verb"] in ("should", "must") and _reads_as_ban(match)
            return (
                Verdict.REJECTED if ordered or match["wanted"] or match["end"] is not None else Verdict.NONE
            )
        if match["wanted"]:
            return Verdict.NONE
    for index, token in enumerate(predicate):
        if token in w.CONTRASTS or token in w.CONDITIONS or token in (",", "-", "\u2014"):
            predicate = predicate[:index]
            break
    return Verdict.HARMFUL if warns(" ".join(predicate)) else Verdict.NONE


def _reads_as_ban(match: re.Match[str]) -> bool:
    rest = match.string[match.end() :]
    return not rest.startswith(
        ("ignored", "missed", "underestimated", "dismissed", "interrupted", "stopped", "delay", "take")
    )


def warns(text: str) -> bool:
    """Whether the text names a harm that follows, not one that is averted."""
    harm = _CONSEQUENCE.search(text)
    return harm is not None and not _AVERTED.search(text, 0, harm.start())


def bare_verdict(text: str, end: int, *, is_subject: bool) -> Verdict:
    """Read a verdict with no verb of its own: "X: not indicated", "X? No.", "X not needed"."""
    after = text[end : end + 120]
    match = _LABELLED.match(after)
    if not (
        match and (is_subject or "?" in match[0] or match[0].endswith(("denied", "rejected", "refused")))
    ):
        match = _TELEGRAPHIC.match(after) if is_subject else None
    if match is None:
        return Verdict.NONE
    if _opens_the_next_list(text, end, match):
        return Verdict.NONE
    label = match["label"].split()
    if not (w.CONDITIONS if "?" in match[0] else _NOT_IN_A_LABEL).isdisjoint(label):
        return Verdict.NONE
    return Verdict.QUALIFIED if after.startswith((" if", " when"), match.end()) else Verdict.REJECTED


def _opens_the_next_list(text: str, end: int, match: re.Match[str]) -> bool:
    """Whether what looks like a verdict is the next item, or the lead-in of other items."""
    if "\n" not in match[0]:
        return "|" in match[0] and match.string.startswith(":", match.end())
    line_start = text.rfind("\n", max(0, end - REACH), end) + 1
    is_sibling = ITEM.match(text, line_start) is not None and "\n " not in match[0]
    return is_sibling or _LEADS_IN.match(match.string, match.end()) is not None


def later_verdict(rest: str) -> Verdict:
    """Read what a later clause says of the mention: "..., but I don't advise it"."""
    match = _TAKEN_BACK.search(rest, 0, 160)
    if match is None or _OTHER_TOPIC.search(rest, 0, match.start()):
        return Verdict.NONE
    if not match["pronoun"]:
        return Verdict.REJECTED
    if match["pronoun"] == "which" and len(rest[: match.start()].split()) > 2:
        return Verdict.NONE
    return _said_of_pronoun(rest[match.end() :])


def answering_verdict(text: str, position: int) -> Verdict:
    """Read the answer to a topic that was only raised: "As for X, it is not needed"."""
    if _DISOWNED.match(text, position):
        return Verdict.REJECTED
    pronoun = _PRONOUN.match(text, position)
    return _said_of_pronoun(text[pronoun.end() : pronoun.end() + 100]) if pronoun else Verdict.NONE


def _said_of_pronoun(predicate: str) -> Verdict:
    if _EMPTY_SUBJECT.match(predicate):
        return Verdict.NONE  # the "it" of "it is not safe to drive" is not the mention
    return _read_predicate(re.split(r"[.!?\n]", predicate)[0].replace(",", " ,").split()[:16])


def threatens(text: str, end: int, sentence_end: int) -> bool:
    """Whether a command is really a warning: "Wait, and you could lose the leg"."""
    threat = _THREAT.match(text, end, sentence_end)
    return threat is not None and warns(text[threat.end() : threat.end() + 30])


def is_endorsed(text: str, end: int, sentence_end: int) -> bool:
    """Whether the reply agrees with what it has only reported, supposed or asked."""
    return bool(_ENDORSED.search(text, end, sentence_end) or _YES.match(text, sentence_end))
