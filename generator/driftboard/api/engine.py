"""`driftboard engine`."""

from driftboard.core.progress import SILENT, Progress
from driftboard.serving.llamacpp.compile import compile_engine
from driftboard.serving.llamacpp.engine import ENGINE_SETTING, Installation, find_engine


def engine(*, build: bool = False, progress: Progress = SILENT) -> Installation:
    """The llama.cpp that a run would use, installed if need be. `build` first compiles one for this CPU."""
    built = compile_engine(progress) if build else None
    installation = find_engine(progress)
    if built and installation.engine.origin != "tuned":
        progress.note(
            f"The build for this CPU is ready, but {ENGINE_SETTING} or a GPU build on PATH comes first. "
            f"Set {ENGINE_SETTING}=tuned to use it."
        )
    return installation
