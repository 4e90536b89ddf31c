"""Finding the dead links that MkDocs lets pass: raw HTML, anchors, and the files that mkdocs.yml names."""

import os
from collections.abc import Iterator, Sequence
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

from driftboard.site.links import VIEWER


class _Parsed(HTMLParser):
    """A page's anchors, its links, and those of them that stand in its hand-written part."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors = {"top"}
        self.links: list[str] = []
        self.written_links: list[str] = []
        self._in_written = False
        self.feed(path.read_text(encoding="utf-8", errors="replace"))

    def handle_comment(self, data: str) -> None:
        self._in_written = {"written": True, "/written": False}.get(data.strip(), self._in_written)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors.update(value for name, value in attrs if value and name in ("id", "name"))
        links = [value for name, value in attrs if value and name in ("href", "src", "poster")]
        self.links += links
        self.written_links += links * self._in_written


def dead_links(site: Path, versions: Sequence[str], written: Sequence[str]) -> Iterator[str]:
    """A sentence for each. A written page is in every version, and its link need hold in only one."""
    parsed = cache(_Parsed)

    def leads_nowhere(page: Path, link: str) -> bool:
        try:
            parts = urlsplit(link)
        except ValueError:
            return True
        if parts.scheme or link.startswith("/"):  # these do not depend on the site's files
            return False
        target = Path(os.path.normpath(page.parent / unquote(parts.path))) if parts.path else page
        target = target / "index.html" if target.is_dir() else target
        if not target.is_relative_to(site):
            return False
        if not target.is_file():
            return True
        checkable = parts.fragment and target.suffix == ".html" and target.name != VIEWER
        return bool(checkable) and unquote(parts.fragment) not in parsed(target).anchors

    root = site / "index.html"  # it has the frame of every page, and little else
    for link in dict.fromkeys(parsed(root).links):
        if leads_nowhere(root, link):
            yield f"Every page needs `{link}`, which site_src/ lacks."
    for address in written:
        copies = [site / version / address for version in reversed(versions)]
        for link in dict.fromkeys(parsed(copies[0]).written_links):
            if all(leads_nowhere(copy, link) for copy in copies):
                yield f"{address.removesuffix('.html')}.md links to `{link}`, which is not there."
