import click

from driftboard.cli.output import show, tell


@click.command()
@click.option("--build", is_flag=True, help="Compile one for this CPU, to be used from then on. Needs CMake.")
def engine(build: bool) -> None:
    """Name the llama.cpp build for runs, and the CPU features it has."""
    from driftboard.api import engine as api
    from driftboard.cli.progress import TerminalProgress
    from driftboard.serving import PORTABLE_ADVICE

    installation = api.engine(build=build, progress=TerminalProgress())
    found = installation.engine
    show(f"engine               {found.name} {found.build} ({found.origin})")
    show(f"program              {installation.server}")
    show(f"vector instructions  {' '.join(found.instructions) or 'none'}")
    show(f"accelerators         {', '.join(found.devices) or 'none'}")
    if found.origin == "portable":
        tell(PORTABLE_ADVICE)
