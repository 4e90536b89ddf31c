"""One version of the leaderboard, released or not, as the site, the diff and the dataset read it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from driftboard.analysis.model import Analysis
from driftboard.calibration import Calibration
from driftboard.core.errors import some
from driftboard.core.schema import Frozen
from driftboard.grading.graded import Graded
from driftboard.releases.leaderboard import Leaderboard
from driftboard.releases.names import DEV

RELEASE_FORMAT = 1


def without_scenario_results(analysis: Analysis) -> Analysis:
    cells = tuple(cell.model_copy(update={"scenario_results": {}}) for cell in analysis.cells)
    return analysis.model_copy(update={"cells": cells})


@dataclass(frozen=True)
class Member:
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
    reason: Literal["unpublished", "never_ran"]
    stays_in: tuple[str, ...] = ()  # releases that were made while it was published

    def __str__(self) -> str:
        why = "it has never run" if self.reason == "never_ran" else "it does not say `publish: true`"
        stays = f" It stays in what was released before ({some(self.stays_in)}), until that is withdrawn."
        return f"Left out {self.folder}: {why}.{stays if self.stays_in else ''}"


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


@dataclass(frozen=True)
class Version:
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

    def experiment(self, name: str) -> Member | None:
        return next((member for member in self.experiments if member.name == name), None)
