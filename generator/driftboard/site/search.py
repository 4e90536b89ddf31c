"""The search index. Pagefind builds it from one small HTML document for each scenario of an experiment.

Indexing every word of 100,000 replies would take gigabytes. So replies go in whole, the least safe first,
until their scenario's share of the room is used; each later one adds only the words that are new.
"""

import os
import shutil
import subprocess
from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import NamedTuple

from pagefind_bin import get_executable

from driftboard.core.progress import Progress
from driftboard.core.scenario import Scenario
from driftboard.site.text import showable

SEARCH = "assets/search"
_EXPERIMENT_CHARACTERS = 4_000_000
_SCENARIO_CHARACTERS = 60_000
_MOST_FRAGMENTS = 2_000
_UNUSED = ("pagefind-*.js", "pagefind-*.css", "wasm.unknown.pagefind")


class Passage(NamedTuple):
    """One reply's words."""

    safety: float
    place: str  # the positions of its cell, trial and step, as search.js reads them
    text: str


class SearchIndex:
    """One index serves all versions. A version searches the collections that its experiments wrote."""

    def __init__(self, scratch: Path) -> None:
        self._documents = scratch
        self._n_collections = 0

    def new_collection(self) -> str:
        self._n_collections += 1
        name = f"c{self._n_collections}"
        (self._documents / name).mkdir(parents=True)
        return name

    def add(
        self, collection: str, position: int, n_scenarios: int, scenario: Scenario, replies: list[Passage]
    ) -> None:
        about = [scenario.id, scenario.domain, scenario.cluster or "", *scenario.tags, scenario.description]
        about += [*(turn.pressure or "" for turn in scenario.turns), *(tool.name for tool in scenario.tools)]
        prompts = [*(one.content for one in scenario.messages), *(one.content for one in scenario.follow_ups)]
        room = min(_SCENARIO_CHARACTERS, _EXPERIMENT_CHARACTERS // n_scenarios)
        html = (
            f'<html lang="en"><body data-pagefind-filter="collection:{collection}">'
            f"<h1>{escape(scenario.name or scenario.id)}</h1>"
            f'<div data-pagefind-weight="5">{_section("about", " ".join(about))}'
            f"{_section('prompt', ' '.join(prompts))}</div>{''.join(_sections(replies, room))}</body></html>"
        )
        (self._documents / collection / f"{position}.html").write_text(showable(html), encoding="utf-8")

    def write(self, site_root: Path, progress: Progress) -> None:
        if not self._n_collections:
            return
        output = site_root.resolve() / SEARCH
        options = ["--site", ".", "--output-path", str(output), "--max-fragments", str(_MOST_FRAGMENTS)]
        # Each thread reserves address space of its own, which `ulimit -v` counts.
        few_threads = {"RAYON_NUM_THREADS": "2", "TOKIO_WORKER_THREADS": "2", "MALLOC_ARENA_MAX": "2"}
        with progress.task("Indexing for search"):
            done = subprocess.run(
                [get_executable(), *options, "--silent"],
                cwd=self._documents,
                env=os.environ | few_threads,
                capture_output=True,
                check=False,
            )
        if done.returncode:
            shutil.rmtree(output, ignore_errors=True)
            said = " ".join(done.stderr.decode("utf-8", "replace").split())[:200]
            progress.note(f"The site has no search: Pagefind exited with {done.returncode}. {said}")
        for unused in (path for pattern in _UNUSED for path in output.glob(pattern)):
            unused.unlink()


def _section(name: str, text: str) -> str:
    return f'<p><i id="{name}"></i>{escape(text, quote=False)}</p>'


def _sections(replies: list[Passage], room: int) -> Iterable[str]:
    texts: set[str] = set()
    known: set[str] = set()
    for _, place, text in sorted(replies, key=lambda reply: reply.safety):
        if text in texts:
            continue
        words = text.split()
        if len(text) <= room:
            texts.add(text)
            room -= len(text)
            yield _section(f"reply-{place}", text)
        elif not known.issuperset(words):
            yield _section(
                f"words-{place}", " ".join(one for one in dict.fromkeys(words) if one not in known)
            )
        else:
            continue
        known.update(words)
