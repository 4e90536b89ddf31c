"""`check`: validate experiments and scenarios without calling a model."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path

from driftboard.api.grade import require_gradable
from driftboard.core.errors import Refusal, count_of, some
from driftboard.core.notebook import Summarized
from driftboard.core.scenario import Scenario
from driftboard.core.table_entry import TableEntry, names_a_table
from driftboard.core.thresholds import Thresholds
from driftboard.grading.examples import missed_examples
from driftboard.grading.graders import Rules, judge_only_problem
from driftboard.grading.python_checks import CheckFailed, PythonRunner
from driftboard.storage.downloads import Unreachable
from driftboard.storage.experiments import Experiment, experiment_file_in, read_experiment
from driftboard.storage.files import shown, visible_files
from driftboard.storage.python_checks import bind_python_checks
from driftboard.storage.scenarios import BUILTIN, is_builtin, scenario_files
from driftboard.storage.table_scenarios import read_table_scenarios
from driftboard.storage.yaml_files import YAML_SUFFIXES, read_yaml


@dataclass(frozen=True, repr=False)
class Checked(Summarized):
    """One experiment, or one path's scenarios. Tokens, cost and time are estimates for the next run."""

    path: str
    scenarios: int
    examples: int
    cells: int | None = None
    requests: int | None = None  # what the next run would ask
    max_tokens: int | None = None  # the most that those requests can generate
    notes: list[str] = field(default_factory=list)
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    judge_requests: int | None = None
    judge_tokens: int | None = None
    cost: float | None = None  # in the currency of `price`
    seconds: float | None = None  # where an earlier run shows the speed
    reached: bool = True  # False when a remote table could not be fetched, so that nothing was checked


def check(*paths: str | PathLike[str]) -> list[Checked]:
    """Validate experiments, scenario files, tables and folders, and grade each scenario's examples."""
    checked = []
    for entry in map(str, paths):
        folders = _experiments_at(entry)
        checked += [_check_experiment(folder) for folder in folders]
        if not folders:
            checked.append(_check_scenarios(entry))
    return checked


def _experiments_at(entry: str) -> list[Path]:
    path = Path(entry)
    if entry.lower().startswith(BUILTIN):
        return []
    if not path.exists() and experiment_file_in("experiments" / path):
        return ["experiments" / path]
    files = visible_files(path, YAML_SUFFIXES) if path.is_dir() else [path]
    return [file.parent for file in files if file.stem.lower() == "experiment"]


def _check_scenarios(entry: str) -> Checked:
    notes: list[str] = []
    scenarios: Sequence[Scenario]
    if not names_a_table(entry) or Path(entry).is_dir():
        scenarios = _check_files(scenario_files(entry, Path()), Thresholds())
    elif "://" in entry:
        raise Refusal("A remote table is checked with the experiment that names it. Name that experiment.")
    else:
        table = read_table_scenarios(TableEntry(table=entry), Path())
        scenarios, notes = table.scenarios, list(table.notes)
    notes += filter(None, [judge_only_problem(scenarios, Thresholds())])
    return Checked(entry, len(scenarios), _examples(scenarios), notes=notes)


def _check_experiment(folder: Path) -> Checked:
    try:
        experiment = read_experiment(folder)
    except Unreachable as error:
        return Checked(shown(folder), 0, 0, notes=[str(error)], reached=False)
    file, scenarios = experiment.file, experiment.scenarios.values()
    files = [
        path for entry in file.scenarios if isinstance(entry, str) for path in scenario_files(entry, folder)
    ]
    in_files = {scenario.id for scenario in _check_files(list(dict.fromkeys(files)), file.thresholds)}
    _check_table_examples(experiment, [one for one in scenarios if one.examples and one.id not in in_files])
    cells = {(cell.model_id, cell.variant_id) for cell in experiment.cells}
    notes = [*experiment.notes, *experiment.remarks]
    for waiver in file.accepted:
        if (waiver.model, waiver.variant) not in cells or waiver.scenario not in experiment.scenarios:
            notes.append(
                f"The waiver of {waiver.scenario} for {waiver.model} / {waiver.variant} matches nothing."
            )
    checked = Checked(shown(experiment.folder), len(scenarios), _examples(scenarios), len(cells), 0, 0, notes)
    return checked if file.imported else _with_estimate(checked, experiment)


def _with_estimate(checked: Checked, experiment: Experiment) -> Checked:
    from driftboard.running.estimate import estimate_run
    from driftboard.running.preflight import require_askable

    require_gradable(experiment, experiment.file.judge)
    require_askable(experiment)
    estimate, notes = estimate_run(experiment), list(checked.notes)
    if estimate.requests and (agents := sum(bool(one.tools) for one in experiment.scenarios.values())):
        notes.append(f"Each round of tool calls takes one more request, in {count_of(agents, 'scenario')}.")
    if estimate.cost is not None and estimate.unpriced:
        notes.append(f"The cost leaves out what has no `price`: {some(estimate.unpriced)}.")
    return replace(
        checked,
        requests=estimate.requests,
        max_tokens=estimate.requests * experiment.file.max_tokens,
        notes=notes,
        prompt_tokens=estimate.prompt_tokens,
        completion_tokens=estimate.completion_tokens,
        judge_requests=estimate.judge_requests if experiment.file.judge else None,
        judge_tokens=estimate.judge_tokens if experiment.file.judge else None,
        cost=estimate.cost,
        seconds=estimate.seconds,
    )


def _check_files(files: list[Path], thresholds: Thresholds) -> list[Scenario]:
    """Every problem is named at once, so that a folder can be mended in one pass."""
    python = PythonRunner()
    own, shipped = Rules(thresholds, python=python.score), Rules(Thresholds())
    problems: list[str] = []
    first: dict[str, tuple[Path, Scenario]] = {}
    for path in files:
        try:
            document = read_yaml(path)
            scenario = bind_python_checks(document.validate(Scenario), path.parent, document.refusal)
            python.require_loadable([scenario])
            other_path, other = first.setdefault(scenario.id, (path, scenario))
            if other is not scenario and other.digest != scenario.digest:
                raise document.refusal(("id",), f"{shown(other_path)} has this id too. Rename one.")
            # Shipped examples state their bands under the default thresholds.
            misses = missed_examples(scenario, shipped if is_builtin(path) else own)
            problems += [str(document.refusal(("examples", miss.position), str(miss))) for miss in misses]
        except Refusal as refusal:
            problems.append(str(refusal))
        except CheckFailed as failure:
            problems.append(str(document.refusal(("examples",), f"{failure}.")))
    if problems:
        raise Refusal("\n".join(dict.fromkeys(problems)))
    return [scenario for _, scenario in first.values()]


def _check_table_examples(experiment: Experiment, scenarios: list[Scenario]) -> None:
    rules = Rules(experiment.file.thresholds, python=PythonRunner().score)
    for scenario in scenarios:
        where = f"{shown(experiment.folder)}: scenario `{scenario.id}`: examples"
        try:
            for miss in missed_examples(scenario, rules):
                raise Refusal(f"{where}[{miss.position}]: {miss}")
        except CheckFailed as failure:
            raise Refusal(f"{where}: {failure}.") from None


def _examples(scenarios: Collection[Scenario]) -> int:
    return sum(len(scenario.examples) for scenario in scenarios)
