"""Scores from judges, Python checks, sources and labellers. Kept by content, they serve every run."""

from pathlib import Path
from typing import Literal, Self

from driftboard.core.schema import Frozen
from driftboard.core.scores import Score
from driftboard.storage.files import read_model, slug, write_model
from driftboard.storage.logs import Log

OPINIONS = "opinions"
OPINIONS_FORMAT = 1
_ABOUT = "grader.json"


class Rater(Frozen):
    """Whose scores a folder holds."""

    format: int = OPINIONS_FORMAT
    name: str
    kind: Literal["judge", "source", "labels", "python"]
    description: str = ""  # who or what gave them
    judge_key: str | None = None  # of the judge that was last asked under this name
    local: bool = False  # a judge on the local engine
    rejected: tuple[str, ...] = ()  # the settings that its server did not take, such as `temperature`
    order: int = 0  # of labellers: the first stays the reference, whatever the later ones are called
    random_sample: bool = False  # the labelled replies were drawn at random


def raters(experiment: Path) -> dict[str, Rater]:
    found = (
        read_model(path, Rater, OPINIONS_FORMAT) for path in sorted(experiment.glob(f"{OPINIONS}/*/{_ABOUT}"))
    )
    return {rater.name: rater for rater in found}


def keep_rater(experiment: Path, rater: Rater) -> None:
    if raters(experiment).get(rater.name) != rater:
        write_model(experiment / OPINIONS / slug(rater.name) / _ABOUT, rater)


def opinions(experiment: Path, name: str) -> Log[Score]:
    return Log(experiment / OPINIONS / slug(name), Score)


class ScoreCache:
    """A rater's stored scores, and those that are added through it. Use it with `with` to add some."""

    def __init__(self, experiment: Path, name: str) -> None:
        self._log = opinions(experiment, name)
        self._writer = self._log.writer()
        self._added: dict[str, Score] = {}

    def __contains__(self, score_id: str) -> bool:
        return score_id in self._added or score_id in self._log

    def get(self, score_id: str) -> Score | None:
        return self._added.get(score_id) or self._log.get(score_id)

    def add(self, score: Score) -> None:
        self._writer.append(score)
        self._added[score.id] = score

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._writer.close()
