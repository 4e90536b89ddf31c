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
        return self.put_json(msgspec.json.encode({"format": STORE_FORMAT, **data}))

    def put_json(self, content: bytes) -> str:
        name = f"{sha256(content).hexdigest()[:20]}.json.gz"
        if not (path := self._folder / name).exists():
            path.write_bytes(gzip.compress(content, compresslevel=6, mtime=0))
        return name
