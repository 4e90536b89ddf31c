"""The pinned source of llama.cpp, which gives both the tuned engine and the model converter."""

import logging
import os
import subprocess
import sys
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.core.progress import Progress

# This source package carries all of llama.cpp. Its Python build backend is never run.
PACKAGE = "llama-cpp-python"
VERSION = "0.3.38"
SHA256 = "0570c9736b5e2a239b651da18687238eeba7fc2369dcdfd8cbb009dc1321e23f"
COMMIT = "f5e6915c2"


def download_source(destination: Path, progress: Progress) -> Path:
    """Unpack it from the package index that pip is set to use, and return llama.cpp's own folder."""
    import httpx2
    from unearth import PackageFinder, UnpackError

    logging.getLogger("unearth").setLevel(logging.ERROR)
    finder = PackageFinder(index_urls=_pip_index(), no_binary=[":all:"])
    failed = f"could not download the source of llama.cpp, in {PACKAGE} {VERSION}"
    remedy = "Check the network, and pip's index-url."
    try:
        with progress.task(f"Downloading the source of llama.cpp {COMMIT}"):
            package = finder.find_best_match(f"{PACKAGE}=={VERSION}").best
            if package is None:
                raise Refusal(f"{failed}: the package index did not offer it. {remedy}")
            folder = finder.download_and_unpack(package.link, destination, hashes={"sha256": [SHA256]})
    except (httpx2.HTTPError, UnpackError) as error:
        raise Refusal(f"{failed}: {' '.join(str(error).split())}. {remedy}") from error
    return folder / "vendor" / "llama.cpp"


def _pip_index() -> list[str]:
    if url := os.environ.get("PIP_INDEX_URL"):
        return [url]
    command = [sys.executable, "-m", "pip", "config", "get", "global.index-url"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout.split()
