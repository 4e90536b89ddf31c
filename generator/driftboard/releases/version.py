"""One version of the leaderboard, released or not, as the site, the diff and the dataset read it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from driftboard.analysis.model import Analysis
from driftboard.calibration import Calibration
from driftboard.core.errors import count_of, some
from driftboard.core.notebook import Summarized, flat
from driftboard.core.schema import Frozen
from driftboard.grading.graded import Graded
from driftboard.releases.leaderboard import Leaderboard
from driftboard.releases.names import DEV

RELEASE_FORMAT = 2


def without_scenario_results(analysis: Analysis) -> Analysis:
    cells = tuple(cell.model_copy(update={"scenario_results": {}}) for cell in analysis.cells)
    return analysis.model_copy(update={"cells": cells})


@dataclass(frozen=True, repr=False)
class Member(Summarized):
    """An experiment as one version has it."""

    analysis: Analysis
    calibrations: tuple[Calibration, ...]
    folder: str  # as a command in the workspace names it
    published: bool
    # Opens its replies as each grader sees them, its own grader first. A release checks their hashes here.
    open_graders: Callable[[], list[Graded]]

    @property
    def name(self) -> str:
        return self.analysis.experiment

    def graded(self) -> Graded:
        """The replies and grades behind the analysis. The scenarios are in `.results.scenarios`."""
        return self.open_graders()[0]


@dataclass(frozen=True)
class LeftOut:
    """For the terminal only: an unpublished experiment's name belongs in no release and no site."""

    folder: str
    reason: Literal["unpublished", "never_ran", "invalid"]
    stays_in: tuple[str, ...] = ()  # releases that were made while it was published
    problem: str = ""  # why it is invalid

    def __str__(self) -> str:
        why = "it has never run" if self.reason == "never_ran" else "it does not say `publish: true`"
        stays = f" It stays in what was released before ({some(self.stays_in)}), until that is withdrawn."
        problem = self.problem and f" It is invalid: {self.problem}"
        return f"Left out {self.folder}: {why}.{stays if self.stays_in else ''}{problem}"


class Withdrawal(Frozen):
    format: int = RELEASE_FORMAT
    date: str
    reason: str


class Pushed(Frozen):
    """A copy of a release's dataset on the Hugging Face Hub."""

    repo: str
    tag: str
    public: bool

    @property
    def url(self) -> str:
        return f"https://huggingface.co/datasets/{self.repo}/tree/{self.tag}"


@dataclass(frozen=True, repr=False)
class Version(Summarized):
    """A withdrawn one has no experiments and no rankings."""

    name: str
    created: str | None = None  # None for the unreleased results
    packages: dict[str, str] = field(default_factory=dict)  # those that computed a release's numbers
    git_revision: str | None = None
    experiments: tuple[Member, ...] = ()
    leaderboard: Leaderboard = field(default_factory=Leaderboard)
    withdrawn: Withdrawal | None = None
    pushed: tuple[Pushed, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    digest: str | None = None  # stands for all that a release holds and pins

    @property
    def released(self) -> bool:
        return self.name != DEV

    def _summary(self) -> Sequence[str]:
        if self.withdrawn:
            return [f"{self.name} was withdrawn on {self.withdrawn.date[:10]}. {self.withdrawn.reason}"]
        return [
            self.name,
            *(f"{one.name}: {count_of(len(one.analysis.cells), 'cell')}" for one in self.experiments),
            *map(str, self.left_out),
            "tables(): places, recommended",
        ]

    def _rows(self) -> Mapping[str, Iterable[object]]:
        return {
            "places": (
                {"ranking": one.id} | flat(place) for one, place in self.leaderboard.places().values()
            ),
            "recommended": (
                {"experiment": member.name} | flat(one)
                for member in self.experiments
                for one in member.analysis.recommended
            ),
        }

    def experiment(self, name: str) -> Member | None:
        return next((member for member in self.experiments if member.name == name), None)
