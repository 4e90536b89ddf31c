"""How the lower layers report what they are doing without knowing about a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], None]


class Progress:
    """Reports nothing. The command line passes a subclass that draws."""

    def note(self, message: str) -> None:
        """Tell the user something that is not a result."""

    @contextmanager
    def task(self, description: str, total: int | None = None, unit: str = "") -> Iterator[Advance]:
        """Show a step of `total` units ("bytes" are scaled), and yield the function that advances it."""
        yield lambda _amount: None


SILENT = Progress()
