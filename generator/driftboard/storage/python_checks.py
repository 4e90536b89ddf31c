"""Tying a scenario's Python checks to their files. Nothing here runs them."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from driftboard.core.checks.python import PythonCheck
from driftboard.core.errors import Refusal
from driftboard.core.scenario import Scenario
from driftboard.core.schema import Location
from driftboard.storage.files import shown, text_sha256

Refuse = Callable[[Location, str], Refusal]


def bind_python_checks(scenario: Scenario, folder: Path, refusal: Refuse) -> Scenario:
    """For a scenario that the user wrote in a file in this folder. Only a bound check can be run."""
    if not (found := _python_checks(scenario)):
        return scenario
    data = scenario.as_data()
    for where, check in found:
        if not (file := folder / check.path).is_file():
            raise refusal((*where, "function"), f"there is no file {shown(file)}.")
        holder: Any = data
        for key in where[:-1]:
            holder = holder[key]
        status = file.stat()
        sha256 = _sha256(file.absolute(), status.st_ctime_ns, status.st_mtime_ns, status.st_size)
        holder[where[-1]] = check.bound_to(file.absolute(), sha256)
    return Scenario.model_validate(data)


def _python_checks(scenario: Scenario) -> list[tuple[Location, PythonCheck]]:
    return [(where, check) for where, check in scenario.located_checks() if isinstance(check, PythonCheck)]


@lru_cache(maxsize=64)  # many scenarios name one file
def _sha256(file: Path, *_state: int) -> str:
    return text_sha256(file)
