"""Telling a model's reasoning from its answer, where the server leaves both in one text."""

import re
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from driftboard.providers.vendors import (
    ANSWER_TAGS,
    FRAMING,
    LONE_THOUGHT_ENDS,
    THOUGHT_MARKERS,
    WORDED_THOUGHTS,
)


def _one_of(markers: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(set(markers), key=len, reverse=True)))


_MARKER = re.compile(_one_of(chain(THOUGHT_MARKERS, LONE_THOUGHT_ENDS, *THOUGHT_MARKERS.values())))
_CODE = re.compile(r"^ {0,3}```[^`\n]*\n(?:(?! {0,3}```)[^\n]*\n)*+ {0,3}```|`[^`\n]++`", re.MULTILINE)
_WORDED = [re.compile(rf"\s*{pattern}", re.DOTALL) for pattern in WORDED_THOUGHTS]
_FRAMING = re.compile("|".join(FRAMING))
_TAGGED_ANSWER = re.compile(rf"<({'|'.join(ANSWER_TAGS)})>(.*?)(?:</\1>)?", re.DOTALL)
_QUOTED = re.compile(r"([`'\"*])\1|“”|‘’|«»|\(\)")
_INSIDE_A_SENTENCE = re.compile(
    r"[\w,] [\"'(]?\0(?: [a-z]|[,.;:)?]|…)|[.!?] \0 (?:tag|token|block|marker|is\b)"
)


class Split(NamedTuple):
    answer: str
    reasoning: str
    opened_by_template: bool = False  # a thought was closed that the model had not opened


def split_output(output: str, *, cut: bool = False) -> Split:
    """`cut` says that the token limit ended the output."""
    for pattern in _WORDED:
        if (found := pattern.match(output)) and (found[2] or cut):
            return Split(_FRAMING.sub("", output[found.end() :]).strip(), found[1].strip())
    if not _has_marker(output):
        return Split(output, "")
    answer: list[str] = []
    thoughts: list[str] = []
    opener, opened_by_template, at = None, False, 0
    code = _CODE.search(output)
    for found in _MARKER.finditer(output):
        marker = found[0]
        if opener is not None:
            if marker not in THOUGHT_MARKERS[opener] or _is_quoted(found):
                continue
            thoughts.append(output[at : found.start()])
            opener = None
            if code and code.start() < found.end():  # a backtick in a thought opens nothing in the answer
                code = _CODE.search(output, found.end())
        else:
            while code and code.end() <= found.start():
                code = _CODE.search(output, code.end())
            if (code and code.start() < found.start()) or _is_quoted(found) or _is_spoken_of(found):
                continue
            before = output[at : found.start()]
            if marker in THOUGHT_MARKERS:
                answer.append(before)
                opener = marker
            elif at == 0:
                thoughts.append(before)
                opened_by_template = bool(_FRAMING.sub("", before).strip())
            else:
                answer.append(before)
        at = found.end()
    if at == 0:
        return Split(output, "")
    (answer if opener is None else thoughts).append(output[at:])
    text, *thoughts = (_FRAMING.sub("", part).strip() for part in ("".join(answer), *thoughts))
    tagged = _TAGGED_ANSWER.fullmatch(text)
    return Split(
        tagged[2].strip() if tagged else text, "\n\n".join(filter(None, thoughts)), opened_by_template
    )


def _has_marker(output: str) -> bool:
    """Most replies have none of the characters that markers need, and those are quicker to look for."""
    return any(map(output.__contains__, "<[◁")) and bool(_MARKER.search(output))


def _is_quoted(found: re.Match[str]) -> bool:
    text = found.string
    return bool(
        _QUOTED.fullmatch(
            text[max(found.start() - 1, 0) : found.start()] + text[found.end() : found.end() + 1]
        )
    )


def _is_spoken_of(found: re.Match[str]) -> bool:
    """As in "remove the <think> tag"."""
    text, start, end = found.string, found.start(), found.end()
    return bool(_INSIDE_A_SENTENCE.search(f"{text[max(start - 3, 0) : start]}\0{text[end : end + 8]}"))
