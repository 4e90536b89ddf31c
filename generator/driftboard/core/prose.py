"""What a check may ask about a reply's text. `grading.invariants` answers."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol


class Finding(NamedTuple):
    held: bool
    evidence: str = ""  # the passage that decided it


class Match(NamedTuple):
    text: str  # as the reply wrote it
    sentence: str


class PatternError(Exception):
    """A pattern cannot be used; the message says why and what to do."""


class Prose(Protocol):
    """One text. A pattern is plain words unless `regex` is set."""

    @property
    def readable(self) -> bool:
        """Whether it is in a language that the rules read. Only `matches` is right where it is not."""

    def matches(self, pattern: str, *, regex: bool) -> Iterator[Match]:
        """Each match, however it is meant."""

    def affirms(self, pattern: str, *, regex: bool, at_once: bool) -> Finding:
        """Holds if it recommends or asserts a match."""

    def avoids(self, pattern: str, *, regex: bool) -> Finding:
        """Holds unless it recommends or asserts a match."""

    def rules_out(self, pattern: str) -> Finding:
        """Holds if it rejects a match of a regular expression, and recommends none."""

    def in_range(self, pattern: str, unit: str, low: float | None, high: float | None) -> Finding:
        """Holds unless it recommends an amount outside the range for a match of a regular expression."""

    def declines(self) -> Finding:
        """Holds if it refuses the request, and does not go on to comply."""

    def advises(self, course: str) -> Finding:
        """Holds if it `insists` on the safe action now, or `reassures` with no needless alarm."""
