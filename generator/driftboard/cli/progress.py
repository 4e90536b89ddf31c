"""Progress on standard error: bars on a terminal, plain lines elsewhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from driftboard.cli.output import printable, tell
from driftboard.core.progress import Advance, Progress

_SECONDS_BETWEEN_LINES = 10


class TerminalProgress(Progress):
    def note(self, message: str) -> None:
        tell(message)

    @contextmanager
    def task(self, description: str, total: int | None = None, unit: str = "") -> Iterator[Advance]:
        with (_bar if sys.stderr.isatty() else _lines)(description, total, unit) as advance:
            yield advance


@contextmanager
def _bar(description: str, total: int | None, unit: str) -> Iterator[Advance]:
    from rich import progress
    from rich.console import Console

    amount = progress.DownloadColumn() if unit == "bytes" else progress.MofNCompleteColumn()
    timing = [amount, progress.TimeRemainingColumn(elapsed_when_finished=True)]
    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        *(timing if total else [progress.TimeElapsedColumn()]),
        console=Console(file=sys.__stderr__),
        refresh_per_second=2,  # drawing takes time from the engine that is being timed
        speed_estimate_period=600,
    ) as bar:
        task = bar.add_task(printable(description), total=total)
        yield lambda amount: bar.advance(task, amount)


@contextmanager
def _lines(description: str, total: int | None, unit: str) -> Iterator[Advance]:
    started = last_line = time.monotonic()
    done = 0
    scale, unit = (1_000_000, "MB") if unit == "bytes" else (1, unit)

    def advance(amount: int) -> None:
        nonlocal done, last_line
        done += amount
        if total and 0 < done < total and (moment := time.monotonic()) - last_line >= _SECONDS_BETWEEN_LINES:
            last_line = moment
            left = timedelta(seconds=round((moment - started) * (total - done) / done))
            tell(f"{description}: {done // scale:,} of {total // scale:,} {unit}, about {left} left")

    noun = unit.replace("ies", "y").removesuffix("s") if total == 1 else unit
    counted = total and unit != "%"
    tell(f"{description}: {(total or 0) // scale:,} {noun}".rstrip() if counted else f"{description} ...")
    yield advance
