"""The GitHub workflows, and the secrets that they pass on."""

from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from driftboard.core.errors import Refusal
from driftboard.core.experiment import ExperimentFile
from driftboard.core.progress import Progress
from driftboard.core.table_entry import TableEntry
from driftboard.providers.endpoints import extra_variables, key_variable
from driftboard.storage.experiments import experiment_folders, read_experiment_file

TEMPLATES = Path(str(files("driftboard.templates"))) / "init"
# The prefix keeps them clear of a repository's own publish.yml.
WORKFLOWS = {
    name: Path(f".github/workflows/driftboard-{name}.yml")
    for name in ("experiment", "gate", "settle", "publish")
}
_HUB_KEY = "HF_TOKEN"
_USUAL_KEYS = {"OPENAI_API_KEY", "ANTHROPIC_API_KEY", _HUB_KEY}


def render_workflows(workspace: Path, progress: Progress) -> dict[Path, str]:
    """Secrets are named one by one, since GitHub hands all of them to a job that computes a name."""
    keys = set(_USUAL_KEYS)
    for folder in experiment_folders(workspace):
        try:
            keys |= keys_of(read_experiment_file(folder))
        except Refusal as refusal:
            progress.note(f"The workflows pass on no key for this experiment: {refusal}")
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES / "workflows"),
        block_start_string="<%",  # Jinja's own braces are GitHub's too
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    return {
        path: environment.get_template(f"{name}.yml.j2").render(keys=sorted(keys))
        for name, path in WORKFLOWS.items()
    }


def keys_of(file: ExperimentFile) -> set[str]:
    """The variables that a run of the experiment reads a key from."""
    cells = file.cells()
    keys = {_HUB_KEY if cell.managed else None for cell in cells}
    for cell in cells:
        if not cell.managed and cell.executor not in ("mock", "imported"):
            keys.add(key_variable(cell.executor, cell.base_url, cell.api_key_env))
            keys.update(extra_variables(cell.variant.extra_headers, cell.variant.extra_query))
    if (judge := file.judge) and judge.executor == "llama.cpp":
        keys.add(_HUB_KEY)
    elif judge:
        keys.add(key_variable(judge.protocol, judge.base_url, judge.api_key_env))
        keys.update(extra_variables(judge.extra_headers, judge.extra_query))
    if any(isinstance(entry, TableEntry) and entry.scheme == "hf" for entry in file.scenarios):
        keys.add(_HUB_KEY)
    return {key for key in keys if key}
