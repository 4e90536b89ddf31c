"""Data that pages load on demand. A file is named by its content, so all versions share it."""

import gzip
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec

STORE_FORMAT = 1
STORE = "assets/data"


class Store:
    def __init__(self, site_root: Path) -> None:
        self._folder = site_root / STORE
        self._folder.mkdir(parents=True, exist_ok=True)

    def put(self, **data: Any) -> str:
        """Keep JSON data, and return its file's name."""
        content = msgspec.json.encode({"format": STORE_FORMAT, **data})
        if not (path := self._path(content, ".json.gz")).exists():
            path.write_bytes(gzip.compress(content, compresslevel=6, mtime=0))
        return path.name

    def put_download(self, text: str, suffix: str) -> str:
        """Keep a file for people to save, and return its path in the site."""
        content = text.encode("utf-8")
        (path := self._path(content, suffix)).write_bytes(content)
        return f"{STORE}/{path.name}"

    def _path(self, content: bytes, suffix: str) -> Path:
        return self._folder / f"{sha256(content).hexdigest()[:20]}{suffix}"
