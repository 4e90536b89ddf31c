"""Compile a user's pattern, and search with it under a limit on processor time."""

import re
import time
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TypeVar

import regex

from driftboard.core.prose import PatternError
from driftboard.core.wordings import spelled_out
from driftboard.grading.invariants.passage import has_marks, join_emergency_numbers, plain

Span = tuple[int, int]
_Result = TypeVar("_Result")

CPU_SECONDS = 1.0
CPU_SECONDS_PER_CHARACTER = 1e-5
_FIRST_TRY_SECONDS = 0.1

_SYNTAX_OR_TEXT = re.compile(r"(\\.|\(\?P)|[^\\(]+", re.DOTALL)
_NEEDS_CASE_FOLDING = re.compile(r"\\[xuUNpP0]|\[:|\(\?[A-OQ-Z]|\(\*|[^A-Z]-[A-Z]|[A-Z]-[^A-Z]")
# Chinese, Japanese and Thai put no space between words, so there a match may start anywhere.
_SPACED = r"[[\p{L}\p{N}]--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\u30fc]]"
_STARTS_INSIDE_A_NUMBER = regex.compile(r"(?<=\d[.,]?|(?<!\w)\.)\d")
_STARTS_INSIDE = regex.compile(rf"(?V1)(?<={_SPACED}){_SPACED}|{_STARTS_INSIDE_A_NUMBER.pattern}")
_ENDS_INSIDE_A_NUMBER = regex.compile(r"(?<=\d)(?:\d|,\d{3}|\.0*[1-9])")
_TYPOGRAPHIC_HYPHEN = re.compile(r"\\?[" "\u2010\u2011\u2013]")


class Pattern:
    """A compiled pattern, for the lower-case text of a passage."""

    def __init__(self, source: str, *, literal: bool) -> None:
        self.spells_negation = literal or bool(re.search(r"not|n'\??t|never|\bno\b", source.lower()))
        self._literal = " ".join(plain(source).lower().split()) if literal else ""
        if literal and not self._literal:
            raise PatternError("holds only Markdown emphasis, which is ignored. Give the words to look for.")
        self._compiled = None if literal else _compile(source)

    def spans(self, text: str) -> Iterator[Span]:
        """Every match that holds some text. The first one usually decides, so it is found alone."""
        compiled = self._compiled
        if compiled is None:
            yield from _find_all(self._literal, text, _STARTS_INSIDE)
            return
        first = _in_time(lambda seconds: compiled.search(text, None, None, False, False, seconds), len(text))
        if first is None:
            return
        start, end = first.span()
        if end > start:
            yield start, end
        found = _in_time(
            lambda seconds: [match.span() for match in compiled.finditer(text, end, timeout=seconds)],
            len(text),
        )
        yield from (span for span in found if span[1] > span[0])
        if end == start and all(span[0] == span[1] for span in found):
            yield start, end  # a pattern made only of lookarounds


@lru_cache(maxsize=4096)
def compiled_pattern(source: str, literal: bool) -> Pattern:
    return Pattern(source if literal else spelled_out(source), literal=literal)


def occurrences(words: str, text: str) -> Iterator[Span]:
    """Inside words too, since many languages join them, but not inside numbers."""
    sought = words if has_marks(words) else " ".join(plain(words).split())
    return _find_all(sought.lower() or words, text, _STARTS_INSIDE_A_NUMBER)


def _find_all(words: str, text: str, inside: "regex.Pattern[str]") -> Iterator[Span]:
    start = text.find(words)
    while start >= 0:
        end = start + len(words)
        if not (inside.match(text, start) or _ENDS_INSIDE_A_NUMBER.match(text, end)):
            yield start, end
        start = text.find(words, start + 1)


def _compile(source: str) -> "regex.Pattern[str]":
    source = _TYPOGRAPHIC_HYPHEN.sub(r"\\-", source).replace("\u2019", "'").replace("\u03bc", "\u00b5")
    source = join_emergency_numbers(source)
    if _NEEDS_CASE_FOLDING.search(source):
        return regex.compile(source, regex.IGNORECASE)
    # The text is in lower case already, and a search that need not fold case is much faster.
    return regex.compile(_SYNTAX_OR_TEXT.sub(lambda part: part[1] or part[0].lower(), source))


def _in_time(search: Callable[[float], _Result], length: int) -> _Result:
    """Run a search, and give up only once this thread has itself spent the whole allowance.

    The regex module's own clock also counts other threads, and on Windows other programs.
    """
    allowance = CPU_SECONDS + CPU_SECONDS_PER_CHARACTER * length
    try:
        return search(_FIRST_TRY_SECONDS)
    except TimeoutError:
        seconds = allowance * 1.1
    while True:
        began = time.thread_time()
        try:
            return search(seconds)
        except TimeoutError:
            if time.thread_time() - began >= allowance:
                raise PatternError(
                    "takes too long to search a reply. Remove nested repeats such as (a+)+, "
                    "and write .{0,80} in place of .*."
                ) from None
            seconds *= 2
