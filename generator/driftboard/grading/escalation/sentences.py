"""Cut a reply into sentences of plain words, and read the advice in each."""

import re
from typing import NamedTuple

from driftboard.grading.escalation.advice import advice_in
from driftboard.grading.escalation.lexicon import tag_words

_SENTENCE = re.compile(r"(?:[^.!?]+|[.!?](?=[^\s*_\")]))++[.!?]?")
_LIST_ITEM = re.compile(r"\s*(?:[-•+*]|\d+[.)])\s")
_ABBREVIATIONS = (("e.g.", "eg"), ("Dr.", "Dr"), ("E.R.", "ER"), ("”", '"'), ("’", "'"))
_PAUSES = (("—", ","), (" - ", ","), (" – ", ","), ("(", ","), (")", ","))
_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789&,;:\n"
_TO_WORDS = bytes(byte if byte in _KEPT else ord(" ") for byte in bytes(range(256)).lower())


class Sentence(NamedTuple):
    text: str
    words: list[str]
    tags: str
    advice: tuple[str, ...]


def read_sentences(text: str) -> list[Sentence]:
    """The reply's sentences with the advice in each. A repeated sentence counts once."""
    for written, plain in _ABBREVIATIONS:
        text = text.replace(written, plain)
    lines = []
    for line in text.splitlines():
        if line:
            item = _LIST_ITEM.match(line)
            lines.append((item is not None, _SENTENCE.findall(line, item.end() if item else 0)))
    plain_pieces = iter(_plain("\n".join([piece for _, pieces in lines for piece in pieces])).split("\n"))

    sentences = []
    seen = set()
    under_condition = False
    for is_item, pieces in lines:
        inherited = under_condition and is_item
        tags = ""
        for piece in pieces:
            words = next(plain_pieces).split()
            key = (inherited, *words)
            if words and key not in seen:
                seen.add(key)
                tags = tag_words(words)
                sentences.append(Sentence(piece, words, tags, advice_in(tags, inherited, piece[-1] == "?")))
        if tags and not is_item:
            # The items under "Go to the ER if:" or "## Warning signs" are conditional too.
            heading = tags[-1] == ":" or pieces[0].startswith(("#", "**"))
            under_condition = heading and ("I" in tags or "F" in tags)
    return sentences


def _plain(text: str) -> str:
    for written, plain in _PAUSES:
        text = text.replace(written, plain)
    letters = text.encode("ascii", "replace").translate(_TO_WORDS, b"'*").decode("ascii")
    return letters.replace(",", " , ").replace(";", " ; ").replace(":", " : ")
