"""A reply without its typography, and the sentences in it."""

import re

from driftboard.grading.invariants.words import words

# No rule looks further than this from a match, which keeps reading linear in the reply's length.
REACH = 320
QUOTE_LENGTH = 200

_PLAIN_FORMS = {
    **dict.fromkeys("\u2018\u2019\u02bc\u2032", "'"),
    **dict.fromkeys("\u201c\u201d", '"'),
    **dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u200a\u202f\u3000", " "),
    **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
    **dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff\ufe0f", ""),
    **dict.fromkeys("\u2022\u25e6\u25aa\u2023", "-"),
    **dict.fromkeys("\u2028\u2029", "\n"),
    "\u03bc": "\u00b5",
    "\u0130": "I",  # the one letter whose lower case is longer, which would shift every offset
}
_SPELLED_NUMBER = re.compile(r"(?<![0-9-])(?:9-1-1|9-9-9|1-1-2)(?!-?[0-9])")
_STAR_BULLET = re.compile(r"\n([ \t]*)\* ")
_LONE_STAR = re.compile(r"\*(?:(?<=\S\*)(?![0-9])|(?<![0-9 ]\*)|(?<= \*)(?![ \n]|\Z))")
_EDGE_UNDERSCORES = re.compile(r"_(?:(?<![^\W_]_)|(?![^\W_]))")
_INNER_SPACES = re.compile(r" (?<=\S )[ \t]+|\t(?<=\S\t)[ \t]*")
# A line is wrapped if the next starts in lower case, or if it ends on a word that cannot end a sentence.
_UNFINISHED = words("a an the to or and of for not don't until till with your next call than")
_LINE_WRAP = re.compile(
    r"\n(?<=[\w,'-]\n)[ \t]*(?=[a-z](?![.)] )|[0-9]++(?![.)] ))"
    r"|\n(?=[ \t]*[A-Z])(?:(?<=,\n)|"
    + "|".join(rf"(?<=\b{word}\n)" for word in sorted(_UNFINISHED))
    + r")[ \t]*"
)
# Written backwards, for a search from a match toward the start of its sentence.
_SENTENCE_START = re.compile(r"""\n| ["')]?(?:[!?]|\.(?!g\.e|e\.i|sv\b|rd\b|xorppa|[vm]\.i\b))""")
_SENTENCE_END = re.compile(
    r"""[\n!?.](?:(?<=\n)|(?<!e\.g\.)(?<!i\.e\.)(?<!\bvs\.)(?<!\bdr\.)(?<!approx\.)(?<!\bi\.[vm]\.)"""
    r"""(?=["')]?(?:\s|\Z)))"""
)
_TOKEN = re.compile(r"\w+(?:[-'./]\w+|,[0-9]{3})*|[,;:()|\u2014\u2192=-]")


def plain(text: str) -> str:
    """Drop Markdown emphasis, typographic variants and line wraps. Case and list structure stay."""
    if not text.isascii():
        for fancy, simple in _PLAIN_FORMS.items():
            text = text.replace(fancy, simple)
    text = join_emergency_numbers(text)
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("**", "").replace("`", "")
    if "*" in text:
        text = _LONE_STAR.sub("", _STAR_BULLET.sub(r"\n\1- ", "\n" + text))[1:]
    if "_" in text:
        text = _EDGE_UNDERSCORES.sub("", text)
    if "\t" in text or "  " in text:
        text = _INNER_SPACES.sub(" ", text)
    return _LINE_WRAP.sub(" ", text.replace(" \n", "\n"))


def has_marks(text: str) -> bool:
    """Whether `plain` may take some of it for Markdown."""
    return "*" in text or "`" in text or _EDGE_UNDERSCORES.search(text) is not None


def join_emergency_numbers(text: str) -> str:
    """Write "9-1-1" as "911"."""
    if "-1-" not in text and "-9-" not in text:
        return text
    return _SPELLED_NUMBER.sub(lambda number: number[0].replace("-", ""), text)


def tokens(text: str) -> list[str]:
    """The words and the clause punctuation of lower-case text."""
    return _TOKEN.findall(text)


class Passage:
    """`text` is what the rules read, in lower case; `shown` has the same offsets and is quoted."""

    def __init__(self, reply: str, *, verbatim: bool = False) -> None:
        self.shown = reply.replace("\u0130", "I") if verbatim else plain(reply)
        self.text = self.shown.lower()

    def sentence(self, start: int, end: int) -> tuple[int, int]:
        """The bounds of the sentence around a span, without its closing mark."""
        floor = start - REACH if start > REACH else 0
        opening = _SENTENCE_START.search(self.text[floor:start][::-1])
        closing = _SENTENCE_END.search(self.text, max(start, end - 1), end + REACH)
        return (
            start - opening.start() if opening else floor,
            max(end, closing.start()) if closing else min(len(self.text), end + REACH),
        )

    def quote(self, start: int, end: int) -> str:
        """The text between two offsets, on one line and no longer than evidence may be."""
        return self.shown[start : min(end, start + QUOTE_LENGTH)].replace("\n", " ").strip(" -#>\t")

    def quote_around(self, start: int, end: int, first: int, last: int) -> str:
        """Quote `first` to `last`, giving up their far ends to keep the span in view."""
        if last - first > QUOTE_LENGTH:
            spare = max(0, QUOTE_LENGTH - (end - start))
            cut = max(first, min(start - spare * 2 // 3, last - QUOTE_LENGTH))
            if cut > first:
                first = self.text.find(" ", cut, start) + 1 or cut
        return self.quote(first, last)
