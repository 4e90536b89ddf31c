"""`import`: another tool's scenarios or results."""

from os import PathLike
from pathlib import Path
from typing import Literal

from driftboard.core.errors import Refusal
from driftboard.importers.foreign import Imported
from driftboard.importers.lostbench_results import challenge_files, import_results
from driftboard.importers.lostbench_scenarios import import_scenarios
from driftboard.importers.safeshift import import_safeshift
from driftboard.storage.files import shown, visible_files
from driftboard.storage.yaml_files import YAML_SUFFIXES


def import_(
    tool: Literal["lostbench", "safeshift"], source: str | PathLike[str], output: str | PathLike[str]
) -> Imported:
    """Scenarios become one file each in `output`. For results, `output` becomes the experiment folder."""
    source, output = Path(source), Path(output)
    if not source.exists():
        raise Refusal(f"--source: there is no file or folder {shown(source)}.")
    if tool == "safeshift":
        return import_safeshift(source, output)
    if challenges := challenge_files(source):
        return import_results(challenges, output)
    if files := [source] if source.is_file() else visible_files(source, YAML_SUFFIXES):
        return import_scenarios(files, output)
    raise Refusal(f"--source: {shown(source)} holds neither .yaml scenarios nor challenge_*.json results.")
