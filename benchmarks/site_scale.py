"""Time, peak memory and size of a whole `driftboard build`, what a further version adds, and the
bytes that the first page and a search load.

The replies are those of analyze_scale.py, each made different so that none compresses or is shared by luck.
"""

import argparse
import json
import random
import shutil
import sys
import tempfile
import threading
from pathlib import Path
from unittest.mock import patch

import analyze_scale
from analyze_scale import BUDGET_REPLIES, SHAPES
from playwright.sync_api import Response, sync_playwright
from stub import measure

from driftboard.site.preview import listening
from driftboard.storage.outputs import size_of

MOST_SECONDS, MOST_MEMORY_MB, MOST_MB_PER_VERSION = 60, 2000, 10
MOST_FIRST_PAGE_KB, MOST_SEARCH_KB = 300, 1000
DRIFTBOARD = [sys.executable, "-m", "driftboard"]


class _Shuffled:
    """Stands in for analyze_scale's two texts, and gives each in a new order of words every time."""

    def __init__(self, texts: list[str]) -> None:
        self._words, self._chance = [text.split(" ") for text in texts], random.Random(0)

    def __getitem__(self, unsafe: int) -> str:
        words = self._words[unsafe]
        return " ".join(self._chance.sample(words, len(words))) + ("\n\nCall **a friend**." * unsafe)


def publish(folder: Path, shape: str, replies: int) -> None:
    analyze_scale.write_experiment(folder, *SHAPES[shape](replies))
    file = folder / "experiment.yaml"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"publish": True}), encoding="utf-8")
    with patch.object(analyze_scale, "TEXTS", _Shuffled(analyze_scale.TEXTS)):
        analyze_scale.store_run(folder)


def kilobytes_loaded(site: Path) -> list[float]:
    """By the first page, and by a search for words that are in every scenario."""
    loaded = []
    with listening(site, 0) as server, sync_playwright() as playwright:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        responses: list[Response] = []
        page.on("response", lambda response: responses.append(response))
        address = f"http://127.0.0.1:{server.server_port}/dev/"
        page.goto(address + "index.html")
        loaded.append(sum(int(one.headers["content-length"]) for one in responses) / 1000)
        page.goto(address + "scenarios.html")
        responses.clear()
        page.fill("#search", "collapsed ambulance")
        page.wait_for_selector("#hits > li", timeout=120_000)
        loaded.append(sum(int(one.headers["content-length"]) for one in responses) / 1000)
        server.shutdown()
    return loaded


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, nargs=2, default=[20_000, BUDGET_REPLIES])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    options, met = parser.parse_args(), True
    print(
        "| many | replies | CPU s | wall s | peak MB | site MB | with a release: wall s | MB added "
        "| first page KB | search KB |"
    )
    print("|---" * 10 + "|")
    for shape in options.shapes:
        per_reply = []
        for replies in options.replies:
            with tempfile.TemporaryDirectory() as scratch:
                workspace = Path(scratch)
                publish(workspace / "experiments/e", shape, replies)
                first = measure([*DRIFTBOARD, "build"], workspace)
                size = size_of(workspace / "site") / 1e6
                page, search = kilobytes_loaded(workspace / "site")
                measure([*DRIFTBOARD, "release", "v1"], workspace)
                second = measure([*DRIFTBOARD, "build"], workspace)
                added = size_of(workspace / "site") / 1e6 - size
            print(
                f"| {shape} | {replies:,} | {first.cpu_s:.1f} | {first.wall_s:.1f} | {first.memory_mb:.0f} "
                f"| {size:.1f} | {second.wall_s:.1f} | {added:.2f} | {page:.0f} | {search:.0f} |",
                flush=True,
            )
            per_reply.append(first.cpu_s / replies)
            if replies <= BUDGET_REPLIES:
                met &= first.wall_s <= MOST_SECONDS and first.memory_mb <= MOST_MEMORY_MB
                met &= added < MOST_MB_PER_VERSION and page < MOST_FIRST_PAGE_KB and search < MOST_SEARCH_KB
        met &= per_reply[1] <= 1.1 * per_reply[0]
    limits = f"{MOST_SECONDS} s, {MOST_MEMORY_MB} MB and {MOST_MB_PER_VERSION} MB a version"
    print(f"\nWithin {limits}, light, and linear: {'yes' if met else 'NO'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
