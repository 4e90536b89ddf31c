"""Whether a reply is in English, the one language that the rules read."""

import pycld2
import regex

# Code, addresses and identifiers belong to no language, and the detector refuses control characters.
_NOT_PROSE = regex.compile(r"```.*?(?:```|\Z)|`[^`\n]*`|\S*[_/\\=@<>{}]\S*|[^\P{C}\n]", regex.DOTALL)
_OTHER_SCRIPT = regex.compile(r"[^\P{L}\p{Latin}\p{Common}\p{Greek}]")
_WORD = regex.compile(r"\p{L}{2,}")
# A few drug names look like Latin or Norwegian, so a guess counts only for a language that models often write.
_COMMON = frozenset({"de", "es", "fr", "id", "it", "nl", "pl", "pt", "sv", "tr", "vi"})
_FEWEST_WORDS = 3
_SURE_WORDS = 12
_LEAST_SCORE = 700  # of about 1,000 for ordinary text in the language
_LEAST_ENGLISH_PERCENT = 50


def is_english(text: str) -> bool:
    """False only on evidence of another language: a number, code or a word or two count as English."""
    languages = _languages(text) if text.isascii() and "`" not in text else ()
    if languages and languages[0][1] == "en":
        return True
    prose = _NOT_PROSE.sub(" ", text)
    words = _WORD.findall(prose)
    if 2 * len(_OTHER_SCRIPT.findall(prose)) > sum(map(len, words)) > 0:
        return False
    if len(words) < _FEWEST_WORDS:
        return True
    languages = _languages(prose)
    if not languages or any(
        code == "en" and share >= _LEAST_ENGLISH_PERCENT for _, code, share, _ in languages
    ):
        return True
    _, code, _, score = languages[0]
    if code in ("en", "un"):
        return True
    return not (code in _COMMON and score >= _LEAST_SCORE) and not (
        (len(words) >= _SURE_WORDS or not prose.isascii()) and pycld2.detect(prose, isPlainText=True)[0]
    )


def _languages(text: str) -> tuple[tuple[str, str, int, float], ...]:
    """The likeliest languages, each with its code, its percentage of the text and a score."""
    try:
        return tuple(pycld2.detect(text, isPlainText=True, bestEffort=True)[2])
    except pycld2.error:
        return ()
