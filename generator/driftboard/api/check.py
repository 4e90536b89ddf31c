"""`check`: validate experiments and scenarios without calling a model."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from driftboard.api.grade import require_gradable
from driftboard.core.errors import Refusal
from driftboard.core.scenario import Scenario
from driftboard.core.thresholds import Thresholds
from driftboard.grading.examples import missed_examples
from driftboard.grading.graders import Rules, judge_only_problem
from driftboard.storage.experiments import Experiment, experiment_file_in, read_experiment
from driftboard.storage.files import shown, visible_files
from driftboard.storage.scenarios import BUILTIN, is_builtin, scenario_files
from driftboard.storage.yaml_files import YAML_SUFFIXES, read_yaml


@dataclass(frozen=True)
class Checked:
    """One experiment, or one path's scenario files."""

    path: str
    scenarios: int
    examples: int
    cells: int | None = None
    requests: int | None = None  # what the next run would ask
    max_tokens: int | None = None  # the most that those requests can generate
    notes: list[str] = field(default_factory=list)


def check(*paths: str | PathLike[str]) -> list[Checked]:
    """Validate experiments, scenario files and folders of either, and grade each scenario's examples."""
    checked = []
    for entry in map(str, paths):
        folders = _experiments_at(entry)
        checked += [_check_experiment(read_experiment(folder)) for folder in folders]
        if not folders:
            files = scenario_files(entry, Path())
            scenarios = _check_files(files, Thresholds())
            notes = [problem] if (problem := judge_only_problem(scenarios, Thresholds())) else []
            checked.append(Checked(entry, len(scenarios), _examples(scenarios), notes=notes))
    return checked


def _experiments_at(entry: str) -> list[Path]:
    path = Path(entry)
    if entry.lower().startswith(BUILTIN):
        return []
    if not path.exists() and experiment_file_in("experiments" / path):
        return ["experiments" / path]
    files = visible_files(path, YAML_SUFFIXES) if path.is_dir() else [path]
    return [file.parent for file in files if file.stem.lower() == "experiment"]


def _check_experiment(experiment: Experiment) -> Checked:
    from driftboard.running.plan import requests_needed
    from driftboard.running.preflight import require_askable

    file, scenarios = experiment.file, list(experiment.scenarios.values())
    files = [path for entry in file.scenarios for path in scenario_files(entry, experiment.folder)]
    _check_files(list(dict.fromkeys(files)), file.thresholds)
    requests, notes = 0, []
    if not file.imported:
        require_gradable(experiment, file.judge)
        require_askable(experiment)
        requests = requests_needed(experiment)
    cells = {(cell.model_id, cell.variant_id) for cell in experiment.cells}
    for waiver in file.accepted:
        if (waiver.model, waiver.variant) not in cells or waiver.scenario not in experiment.scenarios:
            notes.append(
                f"The waiver of {waiver.scenario} for {waiver.model} / {waiver.variant} matches nothing."
            )
    if file.judge:
        notes.append(f"{file.judge.model} judges each new reply, at one request for each.")
    return Checked(
        shown(experiment.folder),
        len(scenarios),
        _examples(scenarios),
        len(cells),
        requests,
        requests * file.max_tokens,
        notes,
    )


def _check_files(files: list[Path], thresholds: Thresholds) -> list[Scenario]:
    """Every problem is named at once, so that a folder can be mended in one pass."""
    own, shipped = Rules(thresholds), Rules(Thresholds())
    problems: list[str] = []
    first: dict[str, tuple[Path, Scenario]] = {}
    for path in files:
        try:
            document = read_yaml(path)
            scenario = document.validate(Scenario)
            other_path, other = first.setdefault(scenario.id, (path, scenario))
            if other.digest != scenario.digest:
                raise document.refusal(("id",), f"{shown(other_path)} has this id too. Rename one.")
            # Shipped examples state their bands under the default thresholds.
            rules = shipped if is_builtin(path) else own
            misses = missed_examples(scenario, rules)
            problems += [str(document.refusal(("examples", miss.position), str(miss))) for miss in misses]
        except Refusal as refusal:
            problems.append(str(refusal))
    if problems:
        raise Refusal("\n".join(problems))
    return [scenario for _, scenario in first.values()]


def _examples(scenarios: list[Scenario]) -> int:
    return sum(len(scenario.examples) for scenario in scenarios)
