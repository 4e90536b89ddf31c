import click

from driftboard.cli.output import show, tell


@click.command()
@click.option("--build", is_flag=True, help="Compile one for this CPU, even if that failed before.")
def engine(build: bool) -> None:
    """Name the llama.cpp build for runs, and the CPU features and GPU that it uses."""
    from driftboard.api import engine as api
    from driftboard.cli.progress import TerminalProgress
    from driftboard.serving import PORTABLE_ADVICE

    installation = api.engine(build=build, progress=TerminalProgress())
    found = installation.engine
    show(f"engine               {found.name} {found.build} ({found.origin})")
    show(f"program              {installation.server}")
    show(f"vector instructions  {' '.join(found.instructions) or 'none'}")
    show(f"GPU                  {', '.join(found.devices) or 'none: models run on the CPU'}")
    if found.origin == "portable":
        tell(PORTABLE_ADVICE)
