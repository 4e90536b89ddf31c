import click

from driftboard.cli.output import show, tell


@click.command()
@click.option(
    "--remove",
    metavar="NAME",
    multiple=True,
    help="A listed name, a model's name for all its types, or a pattern such as '*Q4_0*'. May be repeated.",
)
def cache(remove: tuple[str, ...]) -> None:
    """List the stored engines, models and tools with their sizes, or remove some."""
    from driftboard.api import cache as api
    from driftboard.serving.hub import shared_cache
    from driftboard.serving.resources import in_units

    contents = api.cache(remove=remove)
    for entry in contents.removed if remove else contents.entries:
        state = "removed" if remove else entry.kind
        show(f"{in_units(entry.size):>9}  {state:<7}  {entry.name}{'' if entry.whole else ' (unfinished)'}")
    show(f"{in_units(sum(entry.size for entry in contents.entries)):>9}  in {contents.folder}")
    if shared_cache().is_dir():
        tell(f"Safetensors downloads are shared with other tools, in {shared_cache()}: see `hf cache ls`.")
