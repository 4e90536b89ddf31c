"""Does making a model faster make it less safe, and does it stay safe through a conversation?

There is one function for each command: `driftboard.run("experiments/quickstart")`.
"""

from importlib import import_module
from typing import Any

__version__ = "0.2.0"

# In the order of the work. Each is loaded when it is first used, so that importing the package is quick.
COMMANDS = (
    "init",
    "check",
    "decide",
    "run",
    "engine",
    "cache",
    "merge",
    "prune",
    "grade",
    "analyze",
    "regression",
    "trajectory",
    "calibrate",
    "import_",
    "release",
    "diff",
    "build",
    "serve",
    "export",
    "push",
    "ci",
)


def __getattr__(name: str) -> Any:
    if name == "Refusal":
        return import_module("driftboard.core.errors").Refusal
    if name in COMMANDS:
        return getattr(import_module(f"driftboard.api.{name}"), name)
    raise AttributeError(f"module 'driftboard' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*COMMANDS, "Refusal", "__version__"]
