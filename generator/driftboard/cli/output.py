"""Results go to standard output, and everything else to standard error."""

import os
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])

GATE_FAILED = 1
REFUSED = 2
GAPS = 3

PATH = click.Path(path_type=Path)
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Text that cannot steer a terminal. The escapes are JSON's, so JSON stays what it was."""
    return _CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def show(result: str) -> None:
    try:
        click.echo(printable(result.rstrip("\n")))
    except BrokenPipeError:  # a reader such as `head` has had enough, which must not change the exit code
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def tell(message: str) -> None:
    click.echo(printable(message), err=True)


def read_shard(
    _context: click.Context, _option: click.Parameter, value: str | None
) -> tuple[int, int] | None:
    if value is None:
        return None
    if (found := re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", value)) is None:
        raise click.BadParameter("give it as I/N, such as 1/4.")
    return int(found[1]), int(found[2])


def format_option(command: F) -> F:
    choices = click.Choice(["text", "markdown", "json"], case_sensitive=False)
    return click.option(
        "--format", "output_format", type=choices, default="text", show_default=True, help="How to print it."
    )(command)
