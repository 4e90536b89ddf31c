"""Uncompressed bytes of the first page in a browser: this workspace's site, and Inspect's log bundle.

Inspect's bundle holds one log of a single sample, its best case. Run this in a workspace with results.
"""

import argparse
import shutil
import sys
import tempfile
import threading
from pathlib import Path

from peers import INSPECT_TASK, PEERS_CACHE, installed, write_cases
from playwright.sync_api import Browser, Response, sync_playwright
from stub import measure, serving

import driftboard
from driftboard.site.preview import listening

MOST_BYTES = 300_000


def weight(browser: Browser, folder: Path, page_path: str) -> int:
    with listening(folder, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, page = f"http://127.0.0.1:{server.server_port}/", browser.new_page()
        responses: list[Response] = []
        page.route(
            "**", lambda route: route.continue_() if route.request.url.startswith(address) else route.abort()
        )
        page.on("response", responses.append)
        page.goto(address + page_path)
        page.wait_for_timeout(3000)  # for what its scripts load; Inspect never falls quiet
        total = sum(int(response.headers.get("content-length", 0)) for response in responses if response.ok)
        server.shutdown()
    return total


def inspect_bundle(folder: Path, cache: Path) -> Path:
    inspect = installed("inspect", cache) / "inspect"
    write_cases(folder, 1)
    (folder / "task.py").write_text(INSPECT_TASK, encoding="utf-8")
    with serving(0) as stub:
        environment = {"STUB_BASE_URL": stub.url, "STUB_API_KEY": "x"}
        measure([inspect, "eval", "task.py", "--model", "openai-api/stub/stub"], folder, environment)
    measure([inspect, "view", "bundle", "--log-dir", "logs", "--output-dir", "bundle"], folder)
    return folder / "bundle"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, default=PEERS_CACHE)
    cache = parser.parse_args().cache
    with tempfile.TemporaryDirectory() as scratch:
        built, bundle = driftboard.build(Path(scratch, "site")), inspect_bundle(Path(scratch), cache)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            ours, theirs = weight(browser, built.output, f"{built.newest}/"), weight(browser, bundle, "")
    print("| first page | KB |\n|---|---|")
    print(f"| driftboard | {ours / 1000:,.0f} |\n| Inspect | {theirs / 1000:,.0f} |")
    return int(ours > min(MOST_BYTES, theirs / 2))


if __name__ == "__main__":
    sys.exit(main())
