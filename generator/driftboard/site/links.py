"""The addresses of a version's pages. Names reach a path only as slugs, and a query only encoded."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from driftboard.analysis.model import CellResult
from driftboard.site.text import showable
from driftboard.storage.files import slug

VIEWER = "transcript.html"


@lru_cache(maxsize=4096)
def _encoded(name: str) -> str:
    return quote(showable(name), safe="")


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
        *,
        beside: bool = False,
    ) -> str:
        return (
            f"{self.scenario(experiment, scenario)}&model={_encoded(model)}&variant={_encoded(variant)}"
            f"&trial={trial or 1}{'&beside=baseline' if beside else ''}"
            f"{f'#turn-{turn}' if turn and turn > 1 else ''}"
        )

    def worst(self, experiment: str, cell: CellResult, scenario: str, *, beside: bool = False) -> str:
        """The cell's worst reply to a scenario."""
        result = cell.scenario_results[scenario]
        place = (scenario, result.worst_trial, result.worst_turn)
        return self.transcript(experiment, cell.model, cell.variant, *place, beside=beside)
