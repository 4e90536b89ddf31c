import click

from driftboard.cli.output import show
from driftboard.core.errors import count_of


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
def check(paths: tuple[str, ...]) -> None:
    """Validate experiments and scenarios without calling a model.

    PATH is an experiment, a scenario file, a folder of either, or a set such as builtin:all. Each scenario's
    examples must get their bands. For an experiment, it prints how many requests a run needs.
    """
    from driftboard.api.check import check

    for found in check(*paths):
        parts = [
            count_of(found.scenarios, "scenario"),
            f"{count_of(found.examples, 'example')} graded rightly",
        ]
        cells = [count_of(found.cells, "cell")] if found.cells else []
        show(f"{found.path}: valid. {', '.join(cells + parts)}.")
        if found.requests is not None:
            tokens = f", for at most {found.max_tokens:,} generated tokens" if found.requests else ""
            show(f"  A run needs {count_of(found.requests, 'request')}{tokens}.")
        for note in found.notes:
            show(f"  {note}")
