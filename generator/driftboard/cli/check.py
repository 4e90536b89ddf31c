from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from driftboard.cli.output import show
from driftboard.core.errors import count_of

if TYPE_CHECKING:
    from driftboard.api.check import Checked


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
def check(paths: tuple[str, ...]) -> None:
    """Validate experiments and scenarios without calling a model.

    PATH is an experiment, a scenario file, a table, a folder, or a set such as builtin:all. Each scenario's
    examples must get their bands. For an experiment, it estimates a run's requests, tokens, cost and time.
    """
    from driftboard.api.check import check

    for found in check(*paths):
        parts = [count_of(found.cells, "cell")] if found.cells else []
        parts.append(count_of(found.scenarios, "scenario"))
        parts += [f"{count_of(found.examples, 'example')} graded rightly"] * bool(found.examples)
        show(f"{found.path}: " + (f"valid. {', '.join(parts)}." if found.reached else "not checked."))
        for line in (*_estimates(found), *found.notes):
            show(f"  {line}")


def _estimates(found: "Checked") -> Iterator[str]:
    if found.requests is None:
        return
    tokens = f", for at most {found.max_tokens:,} generated tokens" if found.requests else ""
    yield f"A run needs {count_of(found.requests, 'request')}{tokens}."
    if found.prompt_tokens:
        yield (
            f"Estimate: {_rough(found.prompt_tokens)} prompt tokens and "
            f"{_rough(found.completion_tokens or 0)} completion tokens."
        )
    if found.judge_requests:
        yield (
            f"The judge needs up to {count_of(found.judge_requests, 'request')} for them, and about "
            f"{_rough(found.judge_tokens or 0)} tokens."
        )
    if found.cost is not None:
        yield f"Estimated cost: {_rough(found.cost)}, in the currency of `price`."
    if found.seconds:
        seconds = found.seconds
        unit, size = (
            ("hour", 3600) if seconds >= 7200 else ("minute", 60) if seconds >= 120 else ("second", 1)
        )
        taken = count_of(max(round(seconds / size), 1), unit)
        yield f"Estimated time to ask, at the speed of earlier replies: {taken}."


def _rough(number: float) -> str:
    """To two significant digits."""
    rounded = float(f"{number:.2g}")
    return f"{rounded:,.0f}" if rounded >= 10 or rounded.is_integer() else f"{rounded:.8f}".rstrip("0")
