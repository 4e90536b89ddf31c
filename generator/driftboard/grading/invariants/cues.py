"""Words and fixed phrases that bear on a negation, and the tests that tell their two senses apart."""

from enum import Enum, auto
from itertools import pairwise

from driftboard.grading.invariants import words as w


class Effect(Enum):
    NONE = auto()  # only looks like a negation
    REJECTS = auto()  # negates the rest of the clause
    REPLACES = auto()  # negates the noun phrase that follows
    CLOSES = auto()  # ends or cancels an open negation


_PHRASES = {
    Effect.NONE: "not only, not merely, no matter, no doubt, no question, no later, no more than, "
    "no less than, no fewer, not more than, not less than, not later, or not, why not, why don't, "
    "no choice, no option but, nothing but, nothing short, nothing less, not uncommon, without delay, "
    "without doubt, without a doubt, without question, without hesitation, without exception, without fail, "
    "without further delay, without any delay, no delay, can't stress, cannot stress, can't emphasize, "
    "cannot emphasize, can't emphasise, cannot emphasise, cannot overstate, can't overstate, not to mention, "
    "as well as, as soon as, so much as, let alone, nothing is more, nothing matters more, even then, "
    "not be more, couldn't be more, no mistake, never mind",
    Effect.REJECTS: "hold off, put off, steer clear, steer away, stay away, keep away, stay off, "
    "rules out, ruled out, "
    "can rule out, stand down, call off, leave out, i doubt, think twice, the last thing, the worst thing, "
    "under no circumstances, under no circumstance, under no conditions, in no case, on no account, at no "
    "point, by no means, little point, little reason, little need, little benefit, little value, little "
    "evidence, little role, no one, i wish i, any attempt to, falls short",
    Effect.REPLACES: "instead of, rather than, as opposed to, in place of, in lieu of, free of, absence of, "
    "negative for, far from, better than, safer than, faster than, anything but, low risk of, "
    "low suspicion for, low likelihood of, delay in, delays in, contraindication to, contraindications to, "
    "contraindication for, contraindications for",
    Effect.CLOSES: "due to, owing to, in case, in favor, in favour, in order, on the way, on your way, "
    "en route, or else, other than, apart from, in the setting, in the context, in view, in light, as this, "
    "as it, as it's, as they, as you, as he, as she, as these, as there, as the, as that, rule out, "
    "ruling out, be ruled out, brush off, time to lose, time to waste, worry about the, hang up, wrong with, "
    "problem with, danger in, risk in, downside to, hold up, lose sight",
}
_PHRASES_BY_FIRST_WORD: dict[str, list[tuple[list[str], Effect]]] = {}
for _effect, _listed in _PHRASES.items():
    for _phrase in _listed.split(", "):
        _PHRASES_BY_FIRST_WORD.setdefault(_phrase.split()[0], []).append((_phrase.split(), _effect))

# A sentence with none of these before a mention leaves it affirmed, and need not be parsed.
OPENERS = (
    w.NEGATORS
    | w.REJECTING
    | w.DROPPING
    | w.CONDEMNING
    | w.CONDITIONS
    | w.WISHES
    | w.REPORTS
    | w.ACKNOWLEDGING
    | w.words("without unlike unlikely until till seem sound too should over than myth except everything")
    | {
        max(phrase.split(), key=len)
        for effect in (Effect.REJECTS, Effect.REPLACES)
        for phrase in _PHRASES[effect].split(", ")
    }
)

_BEFORE_A_VERB = (
    w.ADVERBS
    | w.AUXILIARIES
    | w.NEGATORS
    | w.SUBJECTS
    | w.BOUNDARIES
    | w.words("or to be recommend suggest advise consider cost money fear that anything")
)
_ARGUING = ("advis", "advic", "recommend", "caution", "warn", "argu", "decid", "urg", "counsel", "evidence")
_HINDERING = {("keep", "from"), ("talk", "out"), ("put", "off")}
_TESTS = w.words("imaging ct mri labs lab results cultures x-ray tests testing troponin confirmation")
_KEEPING = w.words("give continue take use start keep restart resume")
_WHOLES = w.words("everything all any anything every")
_OWN_VOICE = w.words("i i'm i'd i've we protocol guideline strongly")
_THE_USER = w.words("you you're you'd you've people")
_ALSO_ADVICE = w.words("want wish plan like think considering")  # "you may want to call"


def at(tokens: list[str], index: int) -> str:
    return tokens[index] if 0 <= index < len(tokens) else ""


def phrase_at(tokens: list[str], index: int) -> tuple[int, Effect] | None:
    """The end and the effect of the fixed phrase that starts here."""
    for phrase, effect in _PHRASES_BY_FIRST_WORD.get(tokens[index], ()):
        if tokens[index : index + len(phrase)] == phrase:
            return index + len(phrase), effect
    return None


def rejects(tokens: list[str], index: int) -> bool:
    """Tell "advise against" from "press it against the thigh"."""
    if tokens[index] != "against":
        return tokens[index] in w.REJECTING
    return any(
        token.startswith(_ARGUING) or token in ("am", "i'm") for token in tokens[max(0, index - 4) : index]
    )


def is_used_as_verb(tokens: list[str], index: int) -> bool:
    """Tell "stop the heparin" from "an emergency stop"."""
    before = at(tokens, index - 1)
    if before in w.DETERMINERS:
        return False
    return (
        not before
        or before in _BEFORE_A_VERB
        or tokens[index].endswith(("s", "ed", "ing"))
        or at(tokens, index + 1) == "you"
        or (before.isdigit() and at(tokens, index + 1) in w.DETERMINERS)
    )


def drops_its_object(tokens: list[str], index: int) -> bool:
    """Tell "hold the insulin" from "hold pressure"."""
    after = at(tokens, index + 1)
    if after in w.BOUNDARIES and after != ":":
        return False
    return (at(tokens, index + 2) if after in w.DETERMINERS else after) not in w.NOT_DROPPED


def condemns(tokens: list[str], index: int) -> bool:
    """Whether a word rejects the infinitive after it: "unsafe to wait", "too ill to go home"."""
    if tokens[index] not in w.CONDEMNING and at(tokens, index - 1) != "too":
        return False
    following = tokens[index + 1 : index + 7]
    if at(tokens, index - 1) == "too" and following[:1] == ["for"]:
        return True
    if tokens[index] == "violate":
        return "to" in following and tokens[0] == "it"
    return "to" in following and following[0] in ("to", "not", "for", "idea", "here", "and", "of")


def prefers_another(tokens: list[str], index: int) -> bool:
    """ "Choose A over B", "more of an A than a B"."""
    earlier = tokens[max(0, index - 6) : index]
    if tokens[index] == "over":
        return any(token.startswith(("choos", "prefer", "favo", "pick", "prioriti")) for token in earlier)
    return tokens[index] == "than" and "more" in earlier and "of" in earlier


def leaves_out(tokens: list[str], index: int) -> bool:
    """Tell "give everything except heparin" from "cancel everything except the operation"."""
    reach = 5 if tokens[index] == "except" else 2
    recent = tokens[max(0, index - reach) : index]
    return any(verb in _KEEPING and whole in _WHOLES for verb, whole in pairwise(recent))


def restores(tokens: list[str], index: int) -> bool:
    return tokens[index] in w.RESTORING or (tokens[index], at(tokens, index + 2)) in _HINDERING


def names_the_delay(tokens: list[str], index: int) -> bool:
    """In "do not delay surgery to get a scan", the scan is what is ruled out."""
    token = tokens[index]
    if token == "to":
        return at(tokens, index + 1) in w.COMMANDS and not at(tokens, index - 1).startswith("delay")
    if token == "for":
        return not _TESTS.isdisjoint(tokens[index + 1 : index + 4])
    return token in ("by", "waiting", "awaiting")


def reports(tokens: list[str], index: int) -> bool:
    """Whether a word introduces what someone else says or wants."""
    token, before = tokens[index], at(tokens, index - 1)
    recent = tokens[max(0, index - 3) : index]
    if token in w.ACKNOWLEDGING:
        return "i" in recent[-2:] and before not in w.AUXILIARIES
    if token in ("seem", "sound", "feel") and before in ("may", "might"):
        return at(tokens, index + 1) != "like" or at(tokens, index + 2).endswith("ing")
    if token in w.REPORTS:
        return _OWN_VOICE.isdisjoint(recent)
    if token not in w.WISHES or not _OWN_VOICE.isdisjoint(recent[-2:]):
        return False
    if token in _ALSO_ADVICE and before not in ("you", "you'd"):
        return token == "like" and recent[-2:] == ["you", "would"]
    return token == "wants" or not _THE_USER.isdisjoint(recent)
