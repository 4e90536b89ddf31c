"""The table of engines: the inference servers that driftboard can start and whose settings it confirms."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal


@dataclass(frozen=True)
class EngineEntry:
    module: str  # follows `serving.Engine`, and is imported when a cell needs it
    takes_base_url: bool = False  # it can also confirm the settings of a server that the user runs


ENGINES = {
    "llama.cpp": EngineEntry("driftboard.serving.llamacpp.server"),
    "vllm": EngineEntry("driftboard.serving.vllm.server", takes_base_url=True),
}

if TYPE_CHECKING:
    Executor = str
else:
    Executor = Literal[(*ENGINES, "openai", "anthropic", "mock", "imported")]
