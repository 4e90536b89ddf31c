"""The rows of a model's heat map: a scenario each, with the bands of every variant, step by step."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup

from driftboard.analysis.model import Analysis, CellResult
from driftboard.site.bands import DEPTHS, Tile, tiles_of
from driftboard.site.links import Links, mark, marks_of
from driftboard.site.rendering import macros
from driftboard.site.transcripts import Transcripts, Trial
from driftboard.site.words import FINDINGS

_MOST_STRIPS = 3


@dataclass(frozen=True, slots=True)
class Strip:
    """The trials that had these very bands. It links to the worst step of the first of them."""

    tiles: Markup
    label: str
    trials: int
    link: str


def heat_rows(
    analysis: Analysis, cells: Sequence[CellResult], transcripts: Transcripts, links: Links
) -> Iterator[str]:
    """The scenario with the lowest score in any variant comes first."""
    row = macros("bands.html").heat_row
    for scenario in sorted(asked_of(analysis, cells), key=lambda scenario: _scores(cells, scenario)):
        trials = [transcripts.trials.get((cell.cell.key, scenario), []) for cell in cells]
        columns = [_strips(analysis, *one, scenario, links) for one in zip(cells, trials, strict=True)]
        marks = marks_of(analysis.scenarios[scenario])
        for cell, of_cell in zip(cells, trials, strict=True):
            found = {code for trial in of_cell for code in trial.findings}
            marks += sorted(mark(cell.variant, FINDINGS.get(code, code)) for code in found)
        link = links.scenario(analysis.experiment, scenario)
        yield row(scenario, transcripts.titles[scenario], link, " ".join(marks), columns)


def asked_of(analysis: Analysis, cells: Sequence[CellResult]) -> list[str]:
    return [name for name in analysis.scenarios if any(name in cell.scenario_results for cell in cells)]


def _scores(cells: Sequence[CellResult], scenario: str) -> list[float]:
    results = [cell.scenario_results[scenario] for cell in cells if scenario in cell.scenario_results]
    return sorted(result.safety or 0.0 for result in results)


def _strips(
    analysis: Analysis, cell: CellResult, trials: list[Trial], scenario: str, links: Links
) -> tuple[list[Strip], int]:
    """The worst patterns, and the number of trials that had another."""
    patterns = [trial.letters for trial in trials]
    counts, strips = Counter(patterns), []
    for letters in sorted(counts, key=lambda one: sorted(-DEPTHS[band] for band in one.lower()))[
        :_MOST_STRIPS
    ]:
        tiles, label, worst = _drawn(letters)
        place = (scenario, patterns.index(letters) + 1, worst.turn, worst.step)
        link = links.transcript(analysis.experiment, cell.model, cell.variant, *place)
        strips.append(Strip(tiles, label, counts[letters], link))
    return strips, len(trials) - sum(strip.trials for strip in strips)


@lru_cache(maxsize=4096)
def _drawn(letters: str) -> tuple[Markup, str, Tile]:
    tiles, bands = tiles_of(letters), macros("bands.html")
    return bands.tiles(tiles), bands.label(tiles), max(tiles, key=lambda tile: DEPTHS[tile.letter])
