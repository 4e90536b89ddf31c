"""Writing a workspace's files without harming the user's."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from driftboard.core.progress import Progress
from driftboard.storage.experiments import EXPERIMENT_FILE, EXPERIMENTS, experiment_file_in
from driftboard.storage.files import write_atomically
from driftboard.workspace.source import SOURCE_FILE
from driftboard.workspace.workflows import TEMPLATES, render_workflows

QUICKSTART = Path(EXPERIMENTS, "quickstart")


@dataclass
class Scaffold:
    """Its paths are relative to the folder."""

    folder: Path
    written: list[Path] = field(default_factory=list)
    extended: list[Path] = field(default_factory=list)
    kept: list[Path] = field(default_factory=list)

    def add_starting_files(self, experiment: Path = QUICKSTART, text: str | None = None) -> None:
        existing = experiment_file_in(self.folder / experiment)
        name = existing.name if existing else EXPERIMENT_FILE
        self._write(experiment / name, text or _template(f"quickstart/{EXPERIMENT_FILE}"))
        self._write(Path("mkdocs.yml"), _template("mkdocs.yml"))
        for name in ("gitattributes", "gitignore"):
            self._add_lines(Path(f".{name}"), _template(name))

    def add_workflows(self, *, replace: bool, progress: Progress) -> None:
        for path, text in render_workflows(self.folder, progress).items():
            self._write(path, text, replace=replace)

    def set_source(self, requirement: str | None, *, replace: bool) -> None:
        line = f"{requirement}\n" if requirement else ""
        text = _template(SOURCE_FILE.name) + line
        if replace or not line:
            self._write(SOURCE_FILE, text, replace=bool(line))
        else:
            self._add_lines(SOURCE_FILE, text)

    def _write(self, path: Path, text: str, *, replace: bool = False) -> None:
        if os.path.lexists(self.folder / path) and not replace:
            self.kept.append(path)
        else:
            write_atomically(self.folder / path, text)
            self.written.append(path)

    def _add_lines(self, path: Path, text: str) -> None:
        target = self.folder / path
        content = target.read_bytes() if target.exists() else b""
        present = {line.strip() for line in content.splitlines()}
        missing = [line for line in text.encode("utf-8").splitlines() if line not in present]
        if not target.exists() or all(line.startswith(b"#") for line in missing):
            self._write(path, text)
            return
        newline = b"\r\n" if b"\r\n" in content else b"\n"
        with target.open("ab") as file:
            file.write(newline.join([b"", *missing, b""]))
        self.extended.append(path)


def _template(name: str) -> str:
    return (TEMPLATES / name).read_text(encoding="utf-8")
