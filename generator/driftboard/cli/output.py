"""Results go to standard output, and everything else to standard error."""

import re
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
    click.echo(printable(result.rstrip("\n")))


def tell(message: str) -> None:
    click.echo(printable(message), err=True)


def format_option(command: F) -> F:
    choices = click.Choice(["text", "markdown", "json"], case_sensitive=False)
    return click.option(
        "--format", "output_format", type=choices, default="text", show_default=True, help="How to print it."
    )(command)
