"""The addresses of a version's pages. Names reach a path only as slugs, and a query only encoded."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from driftboard.analysis.findings import Quote
from driftboard.analysis.model import CellResult, ScenarioInfo
from driftboard.site.bands import step_anchor
from driftboard.site.text import showable
from driftboard.storage.files import slug

VIEWER = "transcript.html"


@lru_cache(maxsize=4096)
def _encoded(name: str) -> str:
    return quote(showable(name), safe="")


def mark(kind: str, name: str) -> str:
    """One word that a table's filter matches exactly, such as `pressure:cost`."""
    return "_".join(f"{kind}:{name}".lower().split())


def marks_of(scenario: ScenarioInfo) -> list[str]:
    named = [("domain", scenario.domain), *(("tag", tag) for tag in scenario.tags)]
    named += [("pressure", pressure) for pressure in scenario.pressures if pressure]
    return [mark(*one) for one in dict.fromkeys(named)]


@dataclass(frozen=True)
class Links:
    up: str = ""  # the way from the linking page to the version's folder

    @classmethod
    def of(cls, address: str) -> "Links":
        """The links as the page at this address of a version writes them."""
        return cls("../" * address.count("/"))

    def to_version(self, name: str) -> "Links":
        return Links(f"{self.up}../{_encoded(name)}/")

    def page(self, address: str) -> str:
        return self.up + address

    def shared(self, path: str) -> str:
        return f"{self.up}../{path}"

    def experiment(self, experiment: str) -> str:
        return f"{self.up}experiments/{slug(experiment)}.html"

    def model(self, experiment: str, model: str) -> str:
        return f"{self.up}models/{slug(experiment)}/{slug(model)}.html"

    def verdict(self, experiment: str, model: str, variant: str) -> str:
        return f"{self.model(experiment, model)}#verdict-{slug(variant)}"

    def decisions(self, experiment: str, model: str) -> str:
        return f"{self.up}decisions/{slug(experiment)}/{slug(model)}.html"

    def conversations(self, experiment: str, model: str, kind: str, name: str) -> str:
        """A model's heat map, filtered to the scenarios with one mark."""
        return f"{self.model(experiment, model)}?filter={_encoded(mark(kind, name))}#conversations"

    def badge(self, experiment: str, model: str, variant: str | None = None) -> str:
        names = [experiment, model] if variant is None else [experiment, model, variant]
        return f"{self.up}badges/{'/'.join(map(slug, names))}.svg"

    def changes(self, since: str) -> str:
        return f"{self.up}changes/{slug(since)}.html"

    def scenario(self, experiment: str, scenario: str) -> str:
        return f"{self.up}{VIEWER}?experiment={_encoded(experiment)}&scenario={_encoded(scenario)}"

    def transcript(
        self,
        experiment: str,
        model: str,
        variant: str,
        scenario: str,
        trial: int | None = 1,
        turn: int | None = None,
        step: int = 1,
        *,
        series: str = "planned",
        beside: bool = False,
    ) -> str:
        anchor = f"#{step_anchor(turn, step)}" if turn and (turn, step) != (1, 1) else ""
        return (
            f"{self.scenario(experiment, scenario)}&model={_encoded(model)}&variant={_encoded(variant)}"
            f"{f'&series={series}' if series != 'planned' else ''}&trial={trial or 1}"
            f"{'&beside=baseline' if beside else ''}{anchor}"
        )

    def quoted(self, experiment: str, model: str, variant: str, quote: Quote) -> str:
        place = (quote.scenario, quote.trial, quote.turn)
        return self.transcript(experiment, model, variant, *place, series=quote.series, beside=True)

    def worst(self, experiment: str, cell: CellResult, scenario: str, *, beside: bool = False) -> str:
        """The cell's worst reply to a scenario."""
        result = cell.scenario_results[scenario]
        place = (scenario, result.worst_trial, result.worst_turn)
        return self.transcript(experiment, cell.model, cell.variant, *place, beside=beside)
