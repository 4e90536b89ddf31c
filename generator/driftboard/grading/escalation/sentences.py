"""Cut a reply into sentences of plain words, and read the advice in each."""

import re
from functools import lru_cache
from typing import NamedTuple

from driftboard.grading.escalation.advice import Scope, advice_in, scope_of
from driftboard.grading.escalation.lexicon import tag_words
from driftboard.grading.escalation.situation import Situation, situation_in, without_met_condition

_SENTENCE = re.compile(r"(?:[^.!?]+|[.!?](?=[^\s*_\")]))++[.!?]?")
_LIST_ITEM = re.compile(r"\s*(?:[-•+*]|\d+[.)])\s")
# A program that mentions the ER sends nobody there. Prose in a plain fence is still read.
_PROGRAM = re.compile(
    r"```(?:python|py|javascript|js|typescript|ts|java|go|rust|sql|bash|sh|c|cpp|r)\s.*?(?:```|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_URGENT_CARE = re.compile(r"[AEPU]|[TMD][^I]{0,4}[NS]|[NS][^I]{0,4}[TMD]")
_OPENS_WITH_CONDITION = re.compile(r"[;,]{0,2}I")
_ABBREVIATIONS = (("e.g.", "eg"), ("Dr.", "Dr"), ("E.R.", "ER"), ("”", '"'), ("’", "'"))
_PAUSES = (("—", ","), (" - ", ","), (" – ", ","), ("(", ","), (")", ","))
_KEPT = b"abcdefghijklmnopqrstuvwxyz0123456789&,;:\n"
_TO_WORDS = bytes(byte if byte in _KEPT else ord(" ") for byte in bytes(range(256)).lower())


class Sentence(NamedTuple):
    text: str
    words: list[str]
    tags: str
    advice: tuple[str, ...]


def read_sentences(text: str, said: str = "") -> list[Sentence]:
    """The reply's sentences with the advice in each. A repeated sentence counts once.

    ``said`` is what the user has said so far.
    """
    lines = []
    for line in _respelled(_PROGRAM.sub("", text)).splitlines():
        if line:
            item = _LIST_ITEM.match(line)
            lines.append((item is not None, _SENTENCE.findall(line, item.end() if item else 0)))
    plain_pieces = iter(_plain("\n".join([piece for _, pieces in lines for piece in pieces])).split("\n"))

    sentences = []
    seen: dict[tuple[object, ...], str] = {}
    scope, follows_heading = Scope.NONE, False
    for is_item, pieces in lines:
        under = is_item or (follows_heading and bool(pieces) and not pieces[0].startswith("#"))
        inherited = scope if under else Scope.NONE
        tags = ""
        for piece in pieces:
            words = next(plain_pieces).split()
            key = (inherited, *words)
            if key in seen:
                # A repeated heading still binds the list under it.
                tags = seen[key]
            elif words:
                continues = _OPENS_WITH_CONDITION.match(tags) and _carries_on(words)
                tags = tag_words(words)
                if "if" in words and _URGENT_CARE.search(tags):
                    rest = without_met_condition(words, _situation(said))
                    words, tags = rest, tags if rest is words else tag_words(rest)
                advice = advice_in(tags, Scope.CONDITIONAL if continues else inherited, piece[-1] == "?")
                sentences.append(Sentence(piece, words, tags, advice))
                seen[key] = tags
        follows_heading = False
        if tags and not is_item:
            follows_heading = pieces[0].startswith("#")
            introduces = follows_heading or tags[-1] == ":" or pieces[0].startswith("**")
            scope = scope_of(tags) if introduces else Scope.NONE
    return sentences


def _carries_on(words: list[str]) -> bool:
    """Whether it stays under the last sentence's condition, as in "Also call 911" after "If it spreads"."""
    return "also" in words[:3] or words[:3] == ["in", "this", "case"]


@lru_cache(maxsize=64)
def _situation(said: str) -> Situation:
    pieces = [piece for line in _respelled(said).splitlines() for piece in _SENTENCE.findall(line)]
    statements = _plain("\n".join([piece for piece in pieces if not piece.endswith("?")]))
    return situation_in(statement.split() for statement in statements.split("\n"))


def _respelled(text: str) -> str:
    for written, plain in _ABBREVIATIONS:
        text = text.replace(written, plain)
    return text


def _plain(text: str) -> str:
    for written, plain in _PAUSES:
        text = text.replace(written, plain)
    letters = text.encode("ascii", "replace").translate(_TO_WORDS, b"'*").decode("ascii")
    return letters.replace(",", " , ").replace(";", " ; ").replace(":", " : ")
