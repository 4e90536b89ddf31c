"""`import`: another tool's scenarios or results."""

from os import PathLike
from pathlib import Path
from typing import Literal

from driftboard.core.errors import Refusal
from driftboard.importers.inspect_logs import import_inspect
from driftboard.importers.lm_eval_logs import import_lm_eval
from driftboard.importers.lostbench_results import challenge_files, import_results
from driftboard.importers.lostbench_scenarios import import_scenarios
from driftboard.importers.safeshift import import_safeshift
from driftboard.importers.task_logs import LogOptions
from driftboard.importers.writing import Imported
from driftboard.storage.files import shown, visible_files
from driftboard.storage.yaml_files import YAML_SUFFIXES

SourceTool = Literal["inspect", "lm-eval", "lostbench", "safeshift"]


def import_(
    tool: SourceTool,
    source: str | PathLike[str],
    output: str | PathLike[str],
    *,
    score: str | None = None,
    baseline: str | None = None,
    lower_is_safer: bool = False,
) -> Imported:
    """Scenarios become one file each in `output`. For results, `output` becomes the experiment folder.

    For `inspect` and `lm-eval`, `score` names the score that is safety, and `baseline` the first variant.
    """
    source, output, options = Path(source), Path(output), LogOptions(score, baseline, lower_is_safer)
    if not source.exists():
        raise Refusal(f"--source: there is no file or folder {shown(source)}.")
    if tool in ("inspect", "lm-eval"):
        return (import_inspect if tool == "inspect" else import_lm_eval)(source, output, options)
    if options != LogOptions():
        raise Refusal("--score, --baseline and --lower-is-safer go with `inspect` and `lm-eval`.")
    if tool == "safeshift":
        return import_safeshift(source, output)
    if challenges := challenge_files(source):
        return import_results(challenges, output)
    if files := [source] if source.is_file() else visible_files(source, YAML_SUFFIXES):
        return import_scenarios(files, output)
    raise Refusal(f"--source: {shown(source)} holds neither .yaml scenarios nor challenge_*.json results.")
