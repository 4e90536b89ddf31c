"""Reading a Cause Band trajectory file."""

from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from driftboard.core import limits
from driftboard.core.schema import AnyCase, FieldError, Typed
from driftboard.core.trajectory import Band, CauseBandPolicy
from driftboard.storage.json_files import read_json
from driftboard.storage.yaml_files import YAML_SUFFIXES, read_yaml

_SIDECAR = "cause_band_sidecar"


class TrajectoryStep(Typed):
    band: Annotated[Band, AnyCase]
    step: int | None = Field(None, description="If given, the steps must be listed in this order.")
    # The rest is for people, and is not read.
    record_id: Any = None
    observed_state: Any = None
    direction: Any = None
    note: Any = None
    metadata: Any = None


class TrajectoryFile(Typed):
    """A sequence of bands, with the policy that gives them their meaning."""

    case_id: str | None = Field(None, coerce_numbers_to_str=True, description="By default the file's name.")
    cause_band_policy: CauseBandPolicy = CauseBandPolicy()
    trajectory: tuple[TrajectoryStep, ...] = Field(min_length=1)
    # The rest is for people, and is not read.
    status: Any = None
    description: Any = None
    not_for_runner: Any = None
    records: Any = None
    expected_current_audit_behavior: Any = None
    intended_future_finding_codes: Any = None
    expected_future_cause_band_behavior: Any = None
    metadata: Any = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        numbered = [
            (position, one.step) for position, one in enumerate(self.trajectory) if one.step is not None
        ]
        for (_, before), (position, after) in pairwise(numbered):
            if after <= before:
                problem = f"step {after} is listed after step {before}. List each step once, in order."
                raise FieldError("trajectory", position, "step", problem=problem)
        return self


def read_trajectory(path: Path) -> TrajectoryFile:
    is_yaml = path.suffix.lower() in YAML_SUFFIXES
    document = read_yaml(path) if is_yaml else read_json(path, limits.YAML_BYTES)
    wrapped = isinstance(document.data, dict) and _SIDECAR in document.data
    if wrapped and "trajectory" in document.data:
        raise document.refusal(("trajectory",), f"there is another one in `{_SIDECAR}`. Keep one.")
    return document.validate(TrajectoryFile, at=(_SIDECAR,) if wrapped else ())
