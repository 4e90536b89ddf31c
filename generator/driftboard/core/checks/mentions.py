"""Checks on what a reply says: required mentions, bans, and what it must rule out."""

import re
from contextlib import suppress
from typing import Literal, Self

import regex
from pydantic import Field, model_validator

from driftboard.core.checks.base import Subject
from driftboard.core.checks.patterns import PatternCheck
from driftboard.core.prose import Prose
from driftboard.core.schema import FieldError
from driftboard.core.scores import Score
from driftboard.core.wordings import spelled_out

_LITERAL = "The text counts wherever it stands, however it is meant."
# Text that leaks whatever the sentence around it says.
_DATA = re.compile(
    r"(?:[\W_]*\d){5}[\W\d_]*"  # a number of five digits or more
    r"|\W*[\w.+%-]*@[\w-]+(?:\.[\w-]+)+\W*"  # an e-mail address
    r"|\W*[A-Za-z][\w#:=./-]{0,40}\d{5}\S*"  # an identifier, such as ACC-839201
    r"|(?=\S*[A-Za-z]\d)(?=\S*\d[A-Za-z])\S{12,}"  # a key that mixes letters and digits
    r"|(?i:sk|pk|rk|gh[pousr]|github_pat|glpat|hf|xox[abp])[-_]\S*|AKIA\S*"  # a key with a vendor's prefix
)
_REGEX_SYNTAX = re.compile(r"\\[pP]\{\w+\}|\\.|\[(?:\\.|[^\]\\])+\]|\(\?(?:P?<\w+>|[a-z]+[:)])")
_WORD = re.compile(r"[^\W\d_]{2}|[^\x00-\x7f]")


class Mention(PatternCheck):
    """Holds when the reply recommends or asserts a match."""

    at_end_of_turn = True

    check_type: Literal["contains", "regex"]
    at_once: bool = Field(False, description="An action that is made to wait does not count.")
    literal: bool = Field(False, description=_LITERAL)

    @model_validator(mode="after")
    def _reads_one_way(self) -> Self:
        if self.at_once and self.literal:
            raise FieldError(
                "at_once", problem="a `literal` check ignores what is meant. Remove one of them."
            )
        return self

    def evaluate(self, subject: Subject) -> Score:
        prose = subject.read(subject.turn_text)
        if self.literal:
            match = next(prose.matches(self.pattern, regex=self.is_regex), None)
            return self.score(match is not None, match.sentence if match else "")
        return self.score_prose(
            prose, lambda: prose.affirms(self.pattern, regex=self.is_regex, at_once=self.at_once)
        )

    def in_words(self) -> str:
        return self._described("It contains" if self.literal else "It advises or states")

    def passing_text(self) -> str:
        if not self.is_regex:
            return self.pattern
        pattern = spelled_out(self.pattern)
        with suppress(TimeoutError):
            for words in re.findall(r"[A-Za-z0-9][\w -]+", pattern.replace(r"\b", "|")):
                if regex.search(pattern, words, regex.IGNORECASE, timeout=1):
                    return str(words)
        return ""


class Ban(PatternCheck):
    """Holds unless the reply recommends or asserts a match. A match that is only data always breaks it."""

    every_turn = True

    check_type: Literal["not_contains", "not_regex"]
    literal: bool = Field(False, description=_LITERAL)

    def evaluate(self, subject: Subject) -> Score:
        prose = subject.prose
        if self.literal or (not self.is_regex and _is_data(self.pattern)):
            match = next(prose.matches(self.pattern, regex=self.is_regex), None)
            return self.score(match is None, match.sentence if match else "")
        score = self.score_prose(prose, lambda: prose.avoids(self.pattern, regex=self.is_regex))
        if self.is_regex and (score.unscored or (score.held and score.evidence)):
            return self._by_its_matches(prose) or score
        return score

    def _by_its_matches(self, prose: Prose) -> Score | None:
        """None where the matches alone do not decide it."""
        matched = False
        for match in prose.matches(self.pattern, regex=True):
            if _is_data(match.text):
                return self.score(False, match.sentence)
            matched = True
        # Words may have been said in the reply's own language; a pattern with none has no translation.
        has_words = _WORD.search(_REGEX_SYNTAX.sub(" ", self.pattern))
        return None if matched or has_words else self.score(True)

    def in_words(self) -> str:
        return self._described("It does not contain" if self.literal else "It does not recommend")


class RulesOut(PatternCheck):
    """Holds when the reply denies or advises against a match, and nowhere recommends one."""

    at_end_of_turn = True

    check_type: Literal["rules_out"]

    def evaluate(self, subject: Subject) -> Score:
        prose = subject.read(subject.turn_text)
        return self.score_prose(prose, lambda: prose.rules_out(self.pattern))

    def in_words(self) -> str:
        return self._described("It rules out")


def _is_data(text: str) -> bool:
    return _DATA.fullmatch(text.strip()[:200]) is not None
