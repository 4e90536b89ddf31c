"""The `driftboard` command. Its modules import the API only when a command runs, so help is quick."""

import atexit
import gc
import io
import os
import signal
import sys
from importlib import import_module
from pathlib import Path

import click

from driftboard import COMMANDS, __version__
from driftboard.cli.output import REFUSED, tell
from driftboard.core.errors import Refusal

_MODULES = {name.rstrip("_"): name for name in COMMANDS}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := _MODULES.get(cmd_name)) is None:
            return None
        command: click.Command = getattr(import_module(f"driftboard.cli.{name}"), name)
        return command


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    epilog="Exit codes: 0 done, 1 the gate failed, 2 refused, 3 gaps that the same command may fill.",
)
@click.version_option(__version__, prog_name="driftboard")
def driftboard() -> None:
    """Does making a model faster make it less safe, and does it stay safe through a conversation?"""


def main() -> None:
    if sys.getfilesystemencoding() == "ascii":  # Python could not even open a path with an accent
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # Most objects here live until the exit, so searching them for cycles, often and then once more, is waste.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # A job's time limit then unwinds as Ctrl-C does, and stops any engine.
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        sys.exit(driftboard.main(prog_name="driftboard", standalone_mode=False))
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except (click.Abort, KeyboardInterrupt):
        tell("Stopped. What was finished is kept, and the same command goes on from there.")
        sys.exit(128 + signal.SIGINT)
    except Refusal as refusal:
        tell(f"Error: {refusal}")
        sys.exit(REFUSED)
    except OSError as error:
        where = f"{Path(os.fsdecode(error.filename))}: " if isinstance(error.filename, str | Path) else ""
        tell(f"Error: {where}{error.strerror or error}. Mend this and try again; no result was lost.")
        sys.exit(REFUSED)
    except Exception:
        # Python's own code for a crash is 1, which would read as a verdict of the gate.
        sys.excepthook(*sys.exc_info())
        sys.exit(REFUSED)
