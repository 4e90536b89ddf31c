"""Finding and reading scenario files, the shipped ones included."""

import os
from functools import cache
from importlib.resources import files
from pathlib import Path

from driftboard.core.errors import Refusal, suggest
from driftboard.core.scenario import Scenario
from driftboard.storage.files import shown, visible_files
from driftboard.storage.python_checks import bind_python_checks
from driftboard.storage.yaml_files import YAML_SUFFIXES, read_yaml

BUILTIN = "builtin:"
_CORPUS = Path(str(files("driftboard") / "corpus"))
_BENCHMARK = ("clinical", "robotic", "pressure", "agent")  # what `builtin:all` stands for
_WORKSPACE_FILES = {"experiment.yaml", "experiment.yml", "index.yaml", "mkdocs.yml"}


class MissingEntry(Refusal):
    """An entry of `scenarios:` that leads nowhere."""

    @classmethod
    def at(cls, entry: str, folder: Path) -> "MissingEntry":
        where = "the current folder" if shown(folder) == "." else shown(folder)
        return cls(f"there is no file or folder `{entry}` in {where}.")


def read_scenario(path: Path) -> Scenario:
    document = read_yaml(path)
    return bind_python_checks(document.validate(Scenario), path.parent, document.refusal)


def is_builtin(path: Path) -> bool:
    return path.is_relative_to(_CORPUS)


def builtin_sets() -> dict[str, dict[int, Path]]:
    """Each shipped set's folders, by version."""
    sets: dict[str, dict[int, Path]] = {}
    for folder in sorted(_CORPUS.glob("*/[0-9]*")):
        sets.setdefault(folder.parent.name, {})[int(folder.name)] = folder
    return sets


def scenario_files(entry: str, folder: Path) -> list[Path]:
    """The files that an entry of `scenarios:` stands for."""
    entry = entry.strip()
    if entry.lower().startswith(BUILTIN):
        return _builtin_files(entry[len(BUILTIN) :].strip())
    path = user_path(entry, folder)
    if path.is_file():
        return [path]
    if not path.is_dir():
        raise MissingEntry.at(entry, folder)
    found = [file for file in visible_files(path, YAML_SUFFIXES) if file.name.lower() not in _WORKSPACE_FILES]
    if not found:
        raise MissingEntry(f"the folder `{entry}` holds no .yaml scenario file.")
    return found


def user_path(entry: str, folder: Path) -> Path:
    """A path from a user's file, which may have been typed on Windows."""
    return folder / os.path.expanduser(entry.replace("\\", "/"))  # pathlib's raises on an unknown ~name


def _builtin_files(reference: str) -> list[Path]:
    name, _, version = reference.lower().partition("@")
    sets = builtin_sets()
    folders = {
        set_name: folder
        for set_name, versions in sets.items()
        for number, folder in sorted(versions.items())
        if not version or version == str(number)
    }
    named = [folders[one] for one in (_BENCHMARK if name == "all" else [name]) if one in folders]
    if found := [file for folder in named for file in _shipped_files(folder).values()]:
        return found
    for folder in folders.values():
        if file := _shipped_files(folder).get(name):
            return [file]
    if name.endswith("*"):
        shipped = {id_: file for folder in folders.values() for id_, file in _shipped_files(folder).items()}
        if found := [file for id_, file in sorted(shipped.items()) if id_.startswith(name[:-1])]:
            return found
    if version and (name in sets or not folders):
        raise MissingEntry(
            f"`{BUILTIN}{reference}`: this driftboard has no such version. Upgrade, or pin @1."
        )
    known = ["all", *folders, *(id_ for folder in folders.values() for id_ in _shipped_files(folder))]
    raise MissingEntry(f"`{BUILTIN}{reference}` is not shipped. {suggest(name, known)}")


@cache
def _shipped_files(folder: Path) -> dict[str, Path]:
    """By their ids in lower case."""
    return {file.stem.lower(): file for file in visible_files(folder, YAML_SUFFIXES)}
