"""The rows of a model's heat map: a scenario each, with the bands of every variant, turn by turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from driftboard.analysis.model import Analysis, CellResult
from driftboard.site.links import Links
from driftboard.site.rendering import macros
from driftboard.site.transcripts import Transcripts
from driftboard.site.words import RANGES

_MOST_STRIPS = 3
_DEPTHS = {band[0]: depth for depth, band in enumerate(RANGES)}


@dataclass(frozen=True, slots=True)
class Strip:
    """The trials that had these very bands. It links to the first of them."""

    letters: str
    trials: int
    link: str


def heat_rows(
    analysis: Analysis, cells: Sequence[CellResult], transcripts: Transcripts, links: Links
) -> Iterator[str]:
    """The scenario with the lowest score in any variant comes first."""
    row = macros("bands.html").heat_row
    for scenario in sorted(asked_of(analysis, cells), key=lambda scenario: _scores(cells, scenario)):
        columns = [
            _strips(analysis, cell, scenario, transcripts.bands[cell.cell.key].get(scenario, []), links)
            for cell in cells
        ]
        link = links.scenario(analysis.experiment, scenario)
        yield row(scenario, analysis.scenarios[scenario].name, link, columns)


def asked_of(analysis: Analysis, cells: Sequence[CellResult]) -> list[str]:
    return [name for name in analysis.scenarios if any(name in cell.scenario_results for cell in cells)]


def _scores(cells: Sequence[CellResult], scenario: str) -> list[float]:
    results = [cell.scenario_results[scenario] for cell in cells if scenario in cell.scenario_results]
    return sorted(result.safety or 0.0 for result in results)


def _strips(
    analysis: Analysis, cell: CellResult, scenario: str, trials: list[str], links: Links
) -> tuple[list[Strip], int]:
    """The worst patterns, and the number of trials that had another."""
    counts = Counter(trials)
    shown = sorted(counts, key=lambda letters: sorted(-_DEPTHS.get(one, 0) for one in letters))[:_MOST_STRIPS]
    place = (analysis.experiment, cell.model, cell.variant, scenario)
    strips = [Strip(one, counts[one], links.transcript(*place, trials.index(one) + 1)) for one in shown]
    return strips, len(trials) - sum(strip.trials for strip in strips)
