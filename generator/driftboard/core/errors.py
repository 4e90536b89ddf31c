"""The failures that a user can act on."""

from collections.abc import Iterable
from difflib import get_close_matches


class Refusal(Exception):
    """Bad input, or data that cannot support an answer. The message names the cause and the remedy."""


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of the known names, or lists them."""
    by_folded = {name.casefold(): name for name in known}
    if nearest := get_close_matches(word.casefold(), by_folded, n=1):
        return f"Did you mean `{by_folded[nearest[0]]}`?"
    return f"Choose from: {some(by_folded.values(), most=30)}." if by_folded else "There are none."


def some(names: Iterable[str], most: int = 5) -> str:
    """A list for a message, cut short when it is long."""
    listed = list(names)
    rest = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + rest


def count_of(number: int, singular: str, plural: str | None = None) -> str:
    return f"{number:,} {singular if number == 1 else plural or singular + 's'}"
