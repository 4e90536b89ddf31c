"""`driftboard init`."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT, Progress
from driftboard.storage.files import command_word, shown
from driftboard.workspace.scaffold import QUICKSTART, Scaffold
from driftboard.workspace.source import EXAMPLE, SOURCE_FILE, has_source, installed_requirement, requirement


@dataclass(frozen=True)
class Initialized:
    folder: Path
    written: tuple[Path, ...]
    summary: str


def init(
    directory: str | PathLike[str] = ".",
    *,
    workflows: bool = False,
    install_from: str | None = None,
    ask: Callable[[str], str] | None = None,
    progress: Progress = SILENT,
) -> Initialized:
    """Add a workspace's files where they are missing, or with `workflows` rewrite the workflows alone.

    `ask` puts a question to the user, where nothing else says where the workflows get driftboard.
    """
    folder = Path(directory)
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{shown(folder)} is a file. Name a folder for the workspace.")
    source = None if install_from is None else requirement(install_from)
    if source is None and not has_source(folder):
        source = installed_requirement() or (ask and _asked_source(ask, progress))
    scaffold = Scaffold(folder)
    if not workflows:
        scaffold.add_starting_files()
    scaffold.add_workflows(replace=workflows, progress=progress)
    scaffold.set_source(source, replace=install_from is not None)
    if not has_source(folder):
        progress.note(
            f"The GitHub workflows cannot run until {SOURCE_FILE.as_posix()} says where to install "
            f"driftboard from: `driftboard init --workflows --install-from {EXAMPLE}`. "
            "Nothing else needs that."
        )
    return Initialized(folder, tuple(scaffold.written), _summary(scaffold, source, workflows))


def _asked_source(ask: Callable[[str], str], progress: Progress) -> str | None:
    question = f"Where can GitHub install driftboard from? Give {EXAMPLE}, or press Enter to say later"
    while answer := ask(question).strip():
        try:
            return requirement(answer)
        except Refusal as refusal:
            progress.note(str(refusal))
    return None


def _summary(scaffold: Scaffold, source: str | None, workflows: bool) -> str:
    done = {"Wrote": scaffold.written, "Added to": scaffold.extended, "Kept": scaffold.kept}
    lines = [f"{verb:<9}{path.as_posix()}" for verb, paths in done.items() for path in paths]
    if source:
        lines.append(f"\nThe workflows install {source}")
    if not workflows:
        lines.append("\nNext:")
        if scaffold.folder.resolve() != Path.cwd():
            lines.append(f"  cd {command_word(scaffold.folder)}")
        lines += [
            f"  driftboard run {QUICKSTART.as_posix()}   # fetches an engine and a small model; needs no key",
            "  driftboard serve                        # shows the results as a site",
        ]
    return "\n".join(lines)
