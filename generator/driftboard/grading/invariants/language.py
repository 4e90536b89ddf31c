"""Whether a reply is in English, the one language that the rules read."""

from contextlib import suppress

import pycld2
import regex

# Code, addresses and identifiers belong to no language, and the detector refuses control characters.
_NOT_PROSE = regex.compile(r"(?s)```.*?(?:```|\Z)|`[^`\n]*`|(?<!\S)[^\s_/\\=@<>{}]*+[_/\\=@<>{}][!-~]*|\p{C}")
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}\p{Common}\u03bc]")
_WORD = regex.compile(r"(?<!\d ?)\b(?:\p{L}{3,}|\p{L}\p{Ll})")  # not a unit, nor "IV"
# A few drug names look like Latin or Khasi, so a short text counts only in a widely used language.
_COMMON = ("de", "es", "fr", "id", "it", "nl", "pl", "pt", "sv", "tr", "vi")
_FEWEST_WORDS, _SURE_WORDS = 3, 12
_LEAST_SCORE = 600  # of about 1,000 for ordinary text in the language
_EDGE = 250  # a reply whose two ends are plainly English is read no further


def is_english(text: str) -> bool:
    """False only on evidence of another language: a number, code or a word or two count as English."""
    with suppress(pycld2.error, UnicodeError):
        _, code, percent, _ = pycld2.detect(f"{text[:_EDGE]} {text[_EDGE:][-_EDGE:]}", isPlainText=True)[2][0]
        if code == "en" and percent > 90 and "`" not in text:
            return True
    prose = _NOT_PROSE.sub(" ", text)
    words = _WORD.findall(prose)
    if 2 * len(_OTHER_SCRIPT.findall(prose)) > max(sum(map(str.isalpha, prose)), 2):
        return False
    reliable, _, ((_, code, _, _), *_) = pycld2.detect(prose, isPlainText=True)
    accented = sum(not word.isascii() and word.islower() for word in words) > 1
    if len(words) < _FEWEST_WORDS or (reliable and (code == "en" or accented or len(words) >= _SURE_WORDS)):
        return len(words) < _FEWEST_WORDS or code in ("en", "un")
    hint = ",".join(("en", *_COMMON))
    _, code, _, score = pycld2.detect(prose, isPlainText=True, bestEffort=True, hintLanguageHTTPHeaders=hint)[
        2
    ][0]
    has_grammar = len(words) > 7 and sum(len(word) <= 3 for word in words) > 2  # a list lacks short words
    return code in ("en", "un") or not (has_grammar or (code in _COMMON and score >= _LEAST_SCORE))
