"""site_src/: the package's pages, styles and scripts, with the workspace's own laid over them."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import unquote

from mkdocs.utils.meta import get_data
from pathspec import GitIgnoreSpec

from driftboard.core.errors import Refusal, suggest
from driftboard.site.project import CONFIG, WELL_KNOWN, Project
from driftboard.storage.files import shown, visible_files

SITE_SRC = "site_src"
# What editors, merges and file managers leave beside a file. `exclude_docs: "!name"` takes one back in.
_LEFTOVERS = [
    r"*~",
    r"\#*#",
    r"*.[bB][aA][kK]",
    r"*.backup",
    r"*.old",
    r"*.orig",
    r"*.rej",
    r"*.save",
    r"*.sw[op]",
    r"*.tmp",
    r"*.md.*",
    r"*.py",
    r"*.pyc",
    r"Thumbs.db",
    r"desktop.ini",
]


@dataclass(frozen=True)
class WrittenPage:
    title: str
    meta: dict[str, Any]
    markdown: str


class Handwritten:
    """Each version gets the pages. Other files are kept once, at the site's root."""

    def __init__(self, workspace: Path, excluded: Sequence[str]) -> None:
        """`excluded` holds patterns as in a .gitignore, for the workspace's files."""
        sources = _sources(Path(str(files("driftboard.site_src"))), ()) | _sources(
            workspace / SITE_SRC, excluded
        )
        self.pages = {_address(name): _read(path) for name, path in sources.items() if name.endswith(".md")}
        self._files = {name: path for name, path in sources.items() if not name.endswith(".md")}

    def mentions(self, path: str) -> bool:
        """Whether any page may link to this file."""
        return any(PurePosixPath(path).name in unquote(page.markdown) for page in self.pages.values())

    def copy_shared(self, project: Project) -> None:
        for name in self._files:
            self._copy(name, project.docs / name)

    def copy_linked(self, project: Project, version: str) -> None:
        """The files that pages name go beside them too, so that relative links hold in every version."""
        for name in filter(self.mentions, self._files):
            self._copy(name, project.docs / version / name)

    def tabs(self, nav: Any, generated: set[str]) -> dict[str, str]:
        """Further tabs, by address: those of `nav`, or else every page at the top of site_src/."""
        listed = dict(_entries(nav)) if nav else {page: "" for page in self.pages if "/" not in page}
        for page in listed:
            if (
                page not in self.pages
                and page not in generated
                and not page.startswith(("https://", "http://"))
            ):
                known = [name.removesuffix(".html") + ".md" for name in self.pages]
                name = page.removesuffix(".html") + ".md"
                raise Refusal(
                    f"{CONFIG}: nav: there is no page `{name}` in {SITE_SRC}/, or it is left out of the "
                    f"site. {suggest(name, known)}"
                )
        return {
            page: title or (self.pages[page].title if page in self.pages else page)
            for page, title in listed.items()
            if page not in generated
        }

    def _copy(self, name: str, target: Path) -> None:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(self._files[name], target)


def _sources(folder: Path, excluded: Sequence[str]) -> dict[str, Path]:
    left_out = GitIgnoreSpec.from_lines([*_LEFTOVERS, *excluded])
    found = [*visible_files(folder, ("",)), *visible_files(folder / WELL_KNOWN, ("",))]
    named = {path.relative_to(folder).as_posix(): path for path in found}
    return {name: path for name, path in named.items() if not left_out.match_file(name)}


def _address(name: str) -> str:
    if not name.endswith(".md") or "://" in name:
        return name
    path = PurePosixPath(name)
    return str(path.with_name("index.html") if path.name == "README.md" else path.with_suffix(".html"))


def _entries(nav: Any, title: str = "") -> Iterator[tuple[str, str]]:
    if isinstance(nav, dict):
        for key, value in nav.items():
            yield from _entries(value, str(key))
    elif isinstance(nav, list):
        for entry in nav:
            yield from _entries(entry)
    else:
        yield _address(str(nav)), title


def _read(path: Path) -> WrittenPage:
    try:
        markdown, meta = get_data(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal(f"{shown(path)}: not UTF-8 text. Save it as UTF-8.") from None
    heading = next((line[2:].strip() for line in markdown.splitlines() if line.startswith("# ")), None)
    return WrittenPage(str(meta.get("title") or heading or path.stem.capitalize()), meta, markdown)
