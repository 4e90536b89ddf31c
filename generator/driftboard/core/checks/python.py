"""The check that a user's own Python function decides."""

import re
from pathlib import Path, PureWindowsPath
from typing import Annotated, Literal, Self

from pydantic import Field, PrivateAttr, model_validator
from pydantic.json_schema import SkipJsonSchema

from driftboard.core.checks.base import Check, Subject
from driftboard.core.schema import FieldError
from driftboard.core.scores import Score


class PythonCheck(Check):
    """Holds when `function(reply, scenario)` returns true. It may also return a score from 0 to 1."""

    every_turn = True
    reads_calls = True

    check_type: Literal["python"]
    function: str = Field(description="As in `checks.py:no_advice`, relative to the file that names it.")
    sha256: Annotated[str | None, SkipJsonSchema()] = None  # of the file, so that an edit makes scores stale
    _file: Path | None = PrivateAttr(None)

    @model_validator(mode="after")
    def _names_a_function(self) -> Self:
        if not re.fullmatch(r".+\.py:[^\W\d]\w*", self.function.strip()):
            raise FieldError(
                "function", problem="must name a file and a function, as in `checks.py:no_advice`."
            )
        if PureWindowsPath(self.path).anchor or self.path.startswith("~"):
            raise FieldError("function", problem="the path must be relative to the file that names it.")
        return self

    @property
    def path(self) -> str:
        return self.function.strip().rpartition(":")[0].replace("\\", "/")

    @property
    def function_name(self) -> str:
        return self.function.strip().rpartition(":")[2]

    @property
    def file(self) -> Path | None:
        """Set only for the user's own files. No data can set it, so no table or stored copy runs code."""
        return self._file

    def bound_to(self, file: Path, sha256: str) -> Self:
        bound = self.model_copy(update={"sha256": sha256})
        bound._file = file
        return bound

    def evaluate(self, subject: Subject) -> Score:
        said = subject.stored(self)
        return Score(name=self.name, severity=self.severity, safety=said.safety if said else None)
