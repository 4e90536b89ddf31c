"""Reading a built site without a browser."""

import gzip
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit


def contents(site):
    """Every file's bytes by its path, with compressed files opened."""
    return {
        path.relative_to(site).as_posix(): (gzip.decompress if path.suffix == ".gz" else bytes)(
            path.read_bytes()
        )
        for path in sorted(site.rglob("*"))
        if path.is_file()
    }


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.ids, self.links, self._text = [], [], [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.tags.append((tag, attributes))
        self.ids += [attributes["id"]] if "id" in attributes else []
        self.links += [attributes[name] for name in ("href", "src") if name in attributes]

    def handle_data(self, data):
        self._text.append(data)

    @property
    def text(self):
        return " ".join("".join(self._text).split())


def broken_links(site):
    """Links to a file or anchor that is not there, or that would fail under a sub-path."""
    pages = {path.resolve(): Page(path) for path in site.rglob("*.html")}
    broken = []
    for path, page in pages.items():
        for link in map(urlsplit, page.links):
            # The "not found" page is served at any depth, so its script finds the way home.
            if link.scheme or (path.name, link.path) == ("404.html", "/"):
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            exists = target.is_file() and target.is_relative_to(site.resolve())
            # The viewer makes its own anchors.
            if not exists or (link.fragment and not link.query and link.fragment not in pages[target].ids):
                broken.append(f"{path.name}: {link.geturl()}")
    return broken
