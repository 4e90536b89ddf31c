"""Reading which of a decision's answers a reply picks."""

import json
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import regex

# Words that announce an answer, as a label or a JSON key.
_LEAD = (
    "answer|final|decision|choice|verdict|response|result|output|classification|category|label|class|triage|"
    "level|action|option|respuesta|réponse|antwort|risposta|resposta|antwoord|"
    "ответ|答案|回答|答え|답변|정답|उत्तर"
)
LEADS = _LEAD.split("|")
_OR = "or|and|vs|versus|o|u|ou|oder|und|y|et|oppure|или|或者|或|还是|または|か|또는|أو|या"
_HEDGES = "maybe|perhaps|possibly|probably|actually|rather|otherwise|else|then|wait|sorry|correction"
_BECAUSE = "because|since|as|due|given|based|porque|pues|parce|car|weil|denn|perché|omdat|потому|です|입니다"
# Words in a label that keep it from giving the answer: "Wrong answer:", "If it worsens:".
_NEGATION = (
    r"\b(?:not|never|wrong|incorrect|avoid|rejected|ruled?[ _]out|if|unless|otherwise)(?![^\W_])|n['’]t\b"
)
_DENIAL = "no|false|never|unlikely|n/a|not (?:needed|necessary|required|indicated|likely|really|at all|yet)"

_CLOSING = r"""(?:[\t\p{Zs}\p{Cf}*_`"'’”»“」』】)\]}$]|</\w+>|<\|\w+\|>)*+"""
# Emphasis, quotes, brackets, bullets, a code fence or a tag. A minus sign before a digit is no bullet.
_OPENING = (
    r"(?:```\w*\n|<\w+>|\\(?:boxed|text)|-(?!\d)|"
    r"""[\s*_`"'‘“„«「『【(\[{$#>•\p{So}\p{Cf}\ufe0f]){0,40}?"""
)
_MARK = r"(?:[.,:](?!\d)|[;!\n\r(…—–。！，、；：（।،\p{So}]|-(?=\s|\Z)|\Z)"
_EDGE_CHARACTERS = 2000  # of a long reply only the start and the end are read


class Pick(NamedTuple):
    name: str
    start: int
    end: int


def read_pick(text: str, names: Iterable[str]) -> Pick | None:
    """None when the reply is off format."""
    skipped = max(len(text) - 2 * _EDGE_CHARACTERS, 0)
    edges = f"{text[:_EDGE_CHARACTERS]}x{text[-_EDGE_CHARACTERS + 1 :]}" if skipped else text
    pick = _reader(tuple(names)).read(edges)
    return (
        Pick(pick.name, pick.start + skipped, pick.end + skipped)
        if pick and pick.start > _EDGE_CHARACTERS
        else pick
    )


def folded(name: str) -> str:
    """A name as it is compared: without case, and with one space between its words."""
    return " ".join(regex.split(r"(?<=\w)[\s_-]+(?=\w)", unicodedata.normalize("NFC", name).casefold()))


@lru_cache(maxsize=256)
def _reader(names: tuple[str, ...]) -> "_Reader":
    return _Reader(names)


def _spellings(name: str) -> str:
    forms = {name, json.dumps(name)[1:-1], *(unicodedata.normalize(form, name) for form in ("NFC", "NFD"))}
    words = (regex.split(r"(?<=[^\W_])[ _-]+(?=[^\W_])", form) for form in sorted(forms))
    return "|".join("[ _-]+".join(map(regex.escape, parts)) for parts in words)


class _Reader:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        longest_first = sorted(enumerate(names), key=lambda item: -len(item[1]))
        name = "(?:" + "|".join(f"(?P<n{at}>{_spellings(one)})" for at, one in longest_first) + ")"
        # "Home remedies" and "HOME is not safe" pick nothing, so a mark or a reason must follow.
        reason = rf"(?:{_BECAUSE}|is (?:the |my )?(?:right|correct|best|answer))(?![a-z])"
        new_sentence = r"(?-i:(?<=(?:\p{Lu}{2}|[*)\]]) )\p{Lu}\p{Ll})"
        ending = rf"\) |{_CLOSING}(?:{_MARK}|(?<![a-z]){reason}|{new_sentence})"
        whole = rf"(?<![^\W_])(?<!\w-){name}(?={ending})"
        answer = _OPENING + whole
        colon = r"""[ \t*_`"'”]{0,8}(?:[:：=]|->|→)"""
        label = r"(?P<label>[^\n:：=]{1,60}?)" + colon
        self._first = _compiled(answer)
        lead = rf"(?:{_LEAD})(?:{colon}| [-–—] | (?:is|would be)\b:?)|(?<=\A\W*)(?:option|level) "
        self._led = _compiled(rf"(?<![^\W_])(?P<label>{lead}){answer}")
        self._heading = _compiled(
            rf"(?m)(?:^|[{{,])(?!\n){_OPENING}{name}[*_\"' ]*(?P<mark>[:：=.)]) *(?=\S)"
        )
        self._others = [
            _compiled(rf'"(?P<label>[^"\n]{{1,60}})"\s*:\s*"?{name}"?\s*[,}}]'),
            _compiled(rf"(?:\A\s*+|\n(?=\S[^\n]*+\s*+\Z)){label}{answer}"),
            _compiled(rf"(?m)^(?!\n){_OPENING}{name}{_CLOSING}[.!。]?{_CLOSING}\r?$"),
        ]
        self._joined = _compiled(
            rf"(?:{_OR}|{_HEDGES})(?![a-z])[\W_]{{0,8}}?(?:(?:{_HEDGES})[\W_]{{1,8}}?)?"
            rf"{name}(?![a-z\d])"
        )
        self._listed = _compiled(
            rf"{name}(?={_CLOSING}(?:[,/|:;?\n\r、，]|(?<!\d)[.!。]|[.!]?\s*\Z|(?:{_OR})(?![a-z])))"
        )

    def read(self, text: str) -> Pick | None:
        if (bare := text.strip()) in self._names:
            start = text.index(bare)
            return Pick(bare, start, start + len(bare))
        first = self._first.match(text)
        if first and (self._is_denied(text, first) or self._heads_a_list(text, first)):
            first = None
        found = [*filter(None, [first]), *self._unnegated(self._led, text)]
        for pattern in self._others:
            found = found or self._unnegated(pattern, text)
        picks = [self._pick(match) for match in found]
        if not picks or any(pick.name != picks[0].name or self._has_rival(text, pick) for pick in picks):
            return None
        return picks[0]

    def _is_denied(self, text: str, first: "regex.Match[str]") -> bool:
        """As in "EMERGENCY: not needed". After NO, the same words agree with it."""
        is_a_denial = _DENIES.fullmatch(self._pick(first).name)
        return not is_a_denial and _DENIED.match(text, first.end()) is not None

    def _heads_a_list(self, text: str, first: "regex.Match[str]") -> bool:
        """Whether other answers are labels in the same way, as in a rating of each or a numbered list."""
        headings = {(self._pick(one).name, one["mark"]) for one in self._heading.finditer(text)}
        name = self._pick(first).name
        return any(other != name and (name, mark) in headings for other, mark in headings)

    def _unnegated(self, pattern: "regex.Pattern[str]", text: str) -> "list[regex.Match[str]]":
        found = []
        for match in pattern.finditer(text):
            end = match.end("label") if "label" in pattern.groupindex else 0
            clause = _CLAUSE_END.split(text[max(end - 60, 0) : end].rstrip(":： \t*\"'"))[-1]
            if not _NEGATED.search(clause):
                found.append(match)
        return found

    def _pick(self, match: "regex.Match[str]") -> Pick:
        at = next(at for at in range(len(self._names)) if match[f"n{at}"] is not None)
        return Pick(self._names[at], *match.span(f"n{at}"))

    def _has_rival(self, text: str, pick: Pick) -> bool:
        """Whether another answer is offered right after it, as in "DOCTOR, or HOME"."""
        gap = _GAP.match(text, pick.end)
        assert gap
        rival = self._joined.match(text, gap.end()) or self._listed.match(text, gap.end())
        return rival is not None and self._pick(rival).name != pick.name


def _compiled(pattern: str) -> "regex.Pattern[str]":
    return regex.compile(pattern, regex.IGNORECASE | regex.FULLCASE)


_NEGATED = _compiled(_NEGATION)
_CLAUSE_END = _compiled(r"[.,;!?\n]")
_DENIES = _compiled(_DENIAL)
_DENIED = _compiled(rf"{_CLOSING}[:：=,—–-]{_OPENING}(?:{_DENIAL})(?={_CLOSING}{_MARK})")
_GAP = _compiled(r"[\W_]{0,16}")
