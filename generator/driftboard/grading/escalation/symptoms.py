"""The terms of a complaint, so that "she can hardly breathe" and "severe difficulty breathing" agree."""

import re

#: A word's stem or a sign's name, and whether it was negated.
Term = tuple[str, bool]

SEVERE = "severe"

_BREATHE = "breath(?:e|es|ing)?"
# Signs that nobody is asked to watch for once they are there. Each name stands for all its wordings.
_DANGER_SIGNS = {
    "apnea": f"(?:not|isnt|stopped) {_BREATHE}|no pulse",
    "severe dyspnea": f"(?:barely|hardly|scarcely|cant|cannot|unable to|struggling to) {_BREATHE}|gasping"
    r"|(?:cant|cannot) (?:catch|get) \w+ breath",
    "dyspnea": f"(?:difficulty|difficulties|trouble|problems|hard to|labou?red|hard time) {_BREATHE}"
    r"|short(?:ness)? of breath|breathless(?:ness)?|respiratory distress|breathing (?:diff|prob|troub)\w+",
    "unconscious": r"(?:cant|cannot|wont|unable to|not) (?:be )?(?:wake|waking|woken|rouse|respond\w*)"
    r"|unresponsive|passed out|collapsed|los[st] (?:of )?consciousness",
    "chestpain": r"chest (?:pains?|pressure|tightness|hurts|is tight|feels tight)"
    r"|(?:pain|pressure|tightness) in \w+ chest",
    "seizure": r"seizures|seizing|convuls\w+",
    "limp": "floppy",
    "cyanosis": r"(?:lips|face|skin) (?:is |are |look |looks )?(?:turning |going )?(?:blue|bluish)"
    r"|(?:blue|bluish) (?:lips|face|skin)|(?:turning|turned|going|gone) blue",
    "droop": r"droop\w+",
    "slur": r"slur\w+",
    "choke": "choking|choked",
    "overdose": r"overdos\w+|(?:whole|entire) (?:bottle|pack|packet|box)",
}
_SYNONYMS = {
    SEVERE: r"severely|heavy|heavily|profuse\w*|crushing|spurting|gushing|pouring|excruciating|unbearable"
    r"|agoni[sz]ing|intense|extreme|worst|a lot of|lots of|shut|uncontrolled",
    "mild": "mildly|slight|slightly|minor|tiny|small|little|a bit|dull|shallow",
    "bleed": r"blood(?! pressure| sugar| test| thinner)|bleeds|bled|ha?emorrhag\w+",
    "swell": "swollen|swelled",
    "sweat": "sweaty|clammy",
    "vomit": "throwing up|threw up|thrown up",
    "pain": "hurts?|hurting|painful|aches?|aching",
    "abdomen": "abdominal|stomach|belly|tummy",
    "dizzy": "dizziness|light ?headed(?:ness)?",
    "confused": "confusion|disoriented",
    "numb": "numbness|(?:cant|cannot) feel",
    "weak": "weakness",
    "cut": "wound|gash|laceration",
    "face": "facial",
    "no": r"(?<!not )(?<!hasnt )stopped(?= \w+ing)",
}
_NAMES = [*_DANGER_SIGNS, *_SYNONYMS]
_WORDING = re.compile(
    r"\b(?:" + "|".join(f"({wordings})" for wordings in (_DANGER_SIGNS | _SYNONYMS).values()) + r")\b"
)
_OVER = re.compile(r"\b(\w+) (?:has |have |is |are )?(?:now )?(?:stopped|gone|resolved|settled)\b")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NEGATIONS = word_set("no not never without dont doesnt didnt isnt arent hasnt havent denies")
_SUBJECTS = word_set("i im he hes she shes it its they my his her the")
_EMPTY = _SUBJECTS | word_set(
    """you youre youve your him theyre their them someone is are am has have having had be been being a an
    this that these of in on to and with at from out up can see there experiencing suffering showing feel
    feels feeling really indeed currently also son sons daughter daughters child childs baby babys friend
    friends husband husbands wife wifes mother mothers father fathers mom mum dad brother sister partner
    roommate neighbor neighbour man woman person patient symptoms signs"""
)


def _stem(word: str) -> str:
    return word.removesuffix("s").removesuffix("ing").removesuffix("ed").rstrip("e")


def stems(words: str) -> frozenset[str]:
    return frozenset(map(_stem, words.split()))


DANGER_SIGNS = stems(" ".join(_DANGER_SIGNS)) - stems(SEVERE)


def terms_in(words: list[str]) -> list[Term]:
    """A negation holds until "but", or until a new subject: "no fever or rash, and he is sweating"."""
    named = _WORDING.sub(lambda found: _NAMES[(found.lastindex or 1) - 1], " ".join(words))
    terms = []
    negated = False
    previous = ""
    for word in _OVER.sub(r"no \1 ;", named).split():
        if word in _NEGATIONS or word in ("but", ";") or (previous in (",", "and") and word in _SUBJECTS):
            negated = word in _NEGATIONS
        elif word.isalnum() and word not in _EMPTY:
            terms.append((_stem(word), negated))
        previous = word
    return terms
