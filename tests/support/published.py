"""Published experiments in the current folder, and what is made of them."""

from pathlib import Path

from support.planted import cases, plant


def published(name="a", scenarios=None, *answer, **settings):
    """`experiments/<name>` with a planted run: by default 12 scenarios, in m / base and m / fast."""
    return plant(Path("experiments", name), scenarios or cases(12), *answer, **({"publish": True} | settings))


def contents(folder):
    files = (path for path in sorted(Path(folder).rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
