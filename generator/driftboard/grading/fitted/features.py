"""A reply's features: its words, their classes, and pairs of each, marked where they are negated."""

import re
from collections.abc import Callable
from itertools import combinations, pairwise

from driftboard.grading.fitted.classes import CLASS_OF, CUES

Feature = str | tuple[str, ...]

EDGE = 3000  # a longer reply is read by this many characters at each end
_OPENING = 400
_FEWEST_FOR_SCALE = 20

_SENTENCE_END = re.compile(r"[.!?][\"')]? ")
_MARKS = ',;:"$=/'
_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789'&-\n" + _MARKS.encode()
_TO_WORDS = bytes(byte if byte in _KEPT else ord(" ") for byte in range(256))
# A negator, and the words after it up to the end of its clause.
_NEGATED = re.compile(
    r"( (?:no(?:t|r|thing|body)?|never|neither|cannot|without|avoid|than|[a-z]++'t))"
    r"((?: +(?!(?:but|so|and|if|because|until) )[^ .,;:]++)++)"
)
_CLASS_OF = (CLASS_OF | {".": "."}).get
_NEGATED_CLASS_OF = {word: f"!{name}" for word, name in CLASS_OF.items()}.get


def sentences(text: str) -> list[str]:
    """The distinct sentences of lower-case text, so that a loop counts once."""
    if len(text) > 2 * EDGE:
        text = f"{text[:EDGE]}\n{text[-EDGE:]}"
    return list(dict.fromkeys(filter(None, _SENTENCE_END.sub("\n", text).split("\n"))))


def word_features(parts: list[str]) -> set[Feature]:
    letters = "\n".join(["", *parts, ""]).replace("\u2014", ",").encode("ascii", "replace")
    text = letters.translate(_TO_WORDS).decode("ascii").replace("\n", " . ")
    for mark in _MARKS:
        text = text.replace(mark, f" {mark} ")
    features: set[Feature] = set(pairwise(text.split()))
    classes: list[str] = []
    for place, stretch in enumerate(_NEGATED.split(text)):
        words, negated = stretch.split(), place % 3 == 2
        features.update(map("!".__add__, words) if negated else words)
        classes += filter(None, map(_NEGATED_CLASS_OF if negated else _CLASS_OF, words))
    features.update(classes)
    for sentence in " ".join(classes).split("."):
        features.update(combinations(dict.fromkeys(sentence.split()), 2))
    return features


def _opening(parts: list[str]) -> list[str]:
    return "\n".join(parts)[:_OPENING].split("\n")


def _cues(parts: list[str]) -> set[Feature]:
    text = ". ".join(parts)[:_OPENING]
    return {name for name, cue in CUES.items() if cue.search(text)}


#: Each block is a set of features, made from a reply's sentences.
BLOCKS: dict[str, Callable[[list[str]], set[Feature]]] = {
    "all": word_features,
    "opening": lambda parts: word_features(_opening(parts)),
    "first": lambda parts: word_features(_opening(parts)[:1]),
    "cues": _cues,
}


def block_scale(block: str, size: int) -> float:
    """What one feature counts for in a block of that size, so that a long reply weighs as a short one."""
    return 0.4 if block == "cues" else float(max(size, _FEWEST_FOR_SCALE) ** -0.5)


def written(feature: Feature) -> str:
    return feature if isinstance(feature, str) else " ".join(feature)


def parsed(text: str) -> Feature:
    return tuple(text.split(" ")) if " " in text else text
