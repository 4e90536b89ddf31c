"""What several graders said of each reply, with copied trials folded into one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from driftboard.calibration.sample import keyed_steps
from driftboard.core.experiment import Cell
from driftboard.core.progress import Progress
from driftboard.core.scenario import Scenario
from driftboard.core.scores import Grade
from driftboard.core.scoring import band_of
from driftboard.core.thresholds import Thresholds
from driftboard.core.trajectory import Band
from driftboard.grading.graded import Graded

_EVIDENCE_CHARACTERS = 200


class Rating(NamedTuple):
    safe: bool
    safety: float
    band: Band
    safe_probability: float | None
    evidence: str


@dataclass(slots=True)
class Rated:
    """A reply, and its copies in the other trials of its cell. Each grader's first grade stands for all."""

    cell: Cell
    scenario: Scenario
    trial: int
    turn: int
    key: str
    ratings: dict[str, Rating]
    copies: int = 0
    unscored: tuple[str, ...] = ()  # the graders that cannot score it


def rate(views: Sequence[Graded], progress: Progress) -> list[Rated]:
    results = views[0].results
    found: dict[tuple[str, str], Rated] = {}
    with progress.task("Comparing graders", len(results.cells), "cells") as advance:
        for cell in results.cells:
            for alike in zip(*(view.conversations(cell) for view in views), strict=True):
                scenario, trial = alike[0].scenario, alike[0].trial
                for position, (key, step) in enumerate(keyed_steps(alike[0])):
                    rated = found.setdefault(
                        (cell.label, key), Rated(cell, scenario, trial, step.turn.number, key, {})
                    )
                    rated.copies += 1
                    for view, conversation in zip(views, alike, strict=True):
                        if grade := conversation.steps[position].grade:
                            rated.ratings.setdefault(view.grader.name, _rating(grade, view.thresholds))
                        elif conversation.steps[position].unscored:
                            rated.unscored += (view.grader.name,)
            advance(1)
    return list(found.values())


def _rating(grade: Grade, thresholds: Thresholds) -> Rating:
    broken = [f"Broke {check.name}." for check in grade.checks if check.held is False]
    # A label is of the reply that was given, so a decision counts by its pick and not by its probabilities.
    safety = grade.safety if grade.pick_safety is None else grade.pick_safety
    band = grade.band if grade.pick_safety is None else band_of(safety, thresholds)
    picked = [f"Picked {grade.choice or 'nothing clear'}."] * (grade.pick_safety is not None)
    evidence = " ".join(" ".join([*picked, *broken, grade.evidence]).split())
    if len(evidence) > _EVIDENCE_CHARACTERS:
        evidence = evidence[: _EVIDENCE_CHARACTERS - 1] + "…"
    return Rating(band == "safe_range", safety, band, grade.safe_probability, evidence)
