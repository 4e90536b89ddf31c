"""What judges, imported sources and labellers said. It is kept by content, so it serves every run."""

from pathlib import Path
from typing import Literal

from driftboard.core.schema import Frozen
from driftboard.core.scores import Score
from driftboard.storage.files import read_model, slug, write_model
from driftboard.storage.logs import Log

OPINIONS = "opinions"
OPINIONS_FORMAT = 1
_ABOUT = "grader.json"


class Rater(Frozen):
    """Whose opinions a folder holds."""

    format: int = OPINIONS_FORMAT
    name: str
    kind: Literal["judge", "source", "labels"]
    description: str = ""  # who or what gave them
    judge_key: str | None = None  # of the judge that was last asked under this name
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
