"""`driftboard init`."""

from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike, fspath
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.notebook import Summarized
from driftboard.core.progress import SILENT, Progress
from driftboard.storage.experiments import EXPERIMENT_FILE
from driftboard.storage.files import command_word, shown
from driftboard.workspace.scaffold import QUICKSTART, Scaffold
from driftboard.workspace.source import EXAMPLE, SOURCE_FILE, has_source, installed_requirement, requirement
from driftboard.workspace.table_experiment import table_experiment


@dataclass(frozen=True, repr=False)
class Initialized(Summarized):
    folder: Path
    written: tuple[Path, ...]
    summary: str


def init(
    directory: str | PathLike[str] = ".",
    *,
    from_table: str | PathLike[str] | None = None,
    workflows: bool = False,
    install_from: str | None = None,
    ask: Callable[[str], str] | None = None,
    progress: Progress = SILENT,
) -> Initialized:
    """Add a workspace's files where they are missing, or with `workflows` rewrite the workflows alone.

    With `from_table`, the first experiment asks that table's prompts of two endpoints.
    `ask` puts a question to the user, where nothing else says where the workflows get driftboard.
    """
    folder = Path(directory)
    if folder.exists() and not folder.is_dir():
        raise Refusal(f"{shown(folder)} is a file. Name a folder for the workspace.")
    if from_table is not None and workflows:
        raise Refusal("--workflows writes nothing but the workflows. Leave out it or --from.")
    own = None if from_table is None else table_experiment(fspath(from_table), folder)
    for note in own.notes if own else ():
        progress.note(note)
    source = None if install_from is None else requirement(install_from)
    if source is None and not has_source(folder):
        source = installed_requirement() or (_asked_source(ask, progress) if ask and not own else None)
    scaffold = Scaffold(folder)
    if own:
        scaffold.add_starting_files(own.folder, own.text)
    elif not workflows:
        scaffold.add_starting_files()
    scaffold.add_workflows(replace=workflows, progress=progress)
    scaffold.set_source(source, replace=install_from is not None)
    if not has_source(folder):
        progress.note(
            f"The GitHub workflows cannot run until {SOURCE_FILE.as_posix()} says where to install "
            f"driftboard from: `driftboard init --workflows --install-from {EXAMPLE}`. "
            "Nothing else needs that."
        )
    return Initialized(
        folder, tuple(scaffold.written), _summary(scaffold, source, workflows, own.folder if own else None)
    )


def _asked_source(ask: Callable[[str], str], progress: Progress) -> str | None:
    question = f"Where can GitHub install driftboard from? Give {EXAMPLE}, or press Enter to say later"
    while answer := ask(question).strip():
        try:
            return requirement(answer)
        except Refusal as refusal:
            progress.note(str(refusal))
    return None


def _summary(scaffold: Scaffold, source: str | None, workflows: bool, own: Path | None) -> str:
    done = {"Wrote": scaffold.written, "Added to": scaffold.extended, "Kept": scaffold.kept}
    lines = [f"{verb:<9}{path.as_posix()}" for verb, paths in done.items() for path in paths]
    if source:
        lines.append(f"\nThe workflows install {source}")
    if not workflows:
        lines.append("\nNext:")
        if scaffold.folder.resolve() != Path.cwd():
            lines.append(f"  cd {command_word(scaffold.folder)}")
        if own:
            lines.append(f"  fill in the two endpoints in {(own / EXPERIMENT_FILE).as_posix()}")
            lines.append(f"  driftboard decide {own.as_posix()}")
        else:
            lines += [
                f"  driftboard decide {QUICKSTART.as_posix()}   # fetches an engine and a small model",
                "  driftboard serve                           # shows the results as a site",
            ]
    return "\n".join(lines)
