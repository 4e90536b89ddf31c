"""What a change did besides bringing new replies. Each of these could weaken the gate, so each is named."""

import json
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from driftboard.analysis.alignment import changed_settings, differences, listed
from driftboard.analysis.model import CellResult
from driftboard.core.errors import count_of, some
from driftboard.core.experiment import Cell
from driftboard.core.manifest import EVERY_CELL
from driftboard.core.thresholds import Thresholds
from driftboard.gate.counterparts import Counterparts
from driftboard.storage.logs import parts_in
from driftboard.storage.opinions import OPINIONS
from driftboard.storage.results import Results
from driftboard.storage.runs import REPLIES, RUNS, Run


def own_thresholds(results: Results) -> list[str]:
    changed = differences(Thresholds().model_dump(), results.spec.thresholds.model_dump())
    return [f"The threshold {one} (the first is the default)." for one in changed]


def settings(baseline: Results, current: Results) -> list[str]:
    old, new = baseline.spec, current.spec
    former = {cell.model_id: cell.baseline_id for cell in old.cells}
    baselines = {cell.model_id: cell.baseline_id for cell in new.cells if cell.model_id in former}
    waived = {(one.scenario, one.model, one.variant) for one in old.accepted}
    waivers = [one for one in new.accepted if (one.scenario, one.model, one.variant) not in waived]
    return [
        *changed_settings(baseline, current),
        *(f"The setting {one}." for one in differences({"publish": old.publish}, {"publish": new.publish})),
        *(f"The baseline of {one}." for one in differences({**former}, {**baselines})),
        *listed(
            ("New waivers", [f"{one.scenario} in {one.model} / {one.variant}" for one in waivers]),
            ("Removed `gate_tags`, still tested here", [t for t in old.gate_tags if t not in new.gate_tags]),
            ("Stored replies of the baseline that this side lacks", _gone_files(baseline, current)),
        ),
    ]


def scenario_groups(baseline: Results, current: Results, shared: Iterable[str]) -> list[str]:
    both = [(baseline.scenarios[name], current.scenarios[name]) for name in shared]
    return listed(
        (
            "Scenarios in another domain, tested in the baseline's",
            [a.id for a, b in both if a.domain != b.domain],
        ),
        ("Scenarios in another cluster", [a.id for a, b in both if a.cluster != b.cluster]),
        ("Scenarios that lost a tag", [a.id for a, b in both if set(a.tags) - set(b.tags)]),
    )


def of_cell(baseline: Results, before: CellResult, current: Results, after: CellResult) -> Iterator[str]:
    was, now = _settings_of(before.cell), _settings_of(after.cell)
    for one in differences(
        {name: was.get(name, "unset") for name in was | now}, dict.fromkeys(was, "unset") | now
    ):
        yield f"{after.label}: {one}."
    if before.served_models and after.served_models and before.served_models != after.served_models:
        served = f"from {some(before.served_models)} to {some(after.served_models)}"
        yield f"{after.label}: the model that the server names changed {served}."
    key, run_ids = after.cell.key, {folder.name for folder in current.store.folders}
    same_start = baseline.store.start_of(key) == current.store.start_of(key)
    if key == before.cell.key and same_start and baseline.run.id in run_ids:
        replaced = [
            name
            for name, result in after.scenario_results.items()
            if (old := before.scenario_results.get(name))
            and baseline.spec.prompts[name] == current.spec.prompts[name]
            and old.n_trials == result.n_trials
            and (old.replies_digest, old.safety) != (result.replies_digest, result.safety)
        ]
        lead = f"{after.label} was not asked afresh, yet other stored replies or scores count for"
        yield from listed((lead, replaced))


def _settings_of(cell: Cell) -> dict[str, object]:
    variant = cell.variant.model_dump(
        mode="json", exclude_defaults=True, exclude={"id", "description", "price"}
    )
    data = variant | {"executor": cell.executor, "model": cell.model, "revision": cell.revision}
    return {name: json.dumps(value, ensure_ascii=False)[:200] for name, value in data.items() if value}


def redraws(baseline: Results | None, current: Results, pairs: Sequence[Counterparts]) -> Iterator[str]:
    """Asking until chance gives a pass leaves runs behind, unless they are deleted."""
    known = {folder.name for folder in baseline.store.folders} if baseline else set()
    added = [Run(folder).manifest for folder in current.store.folders[1:] if folder.name not in known]
    cells = {cell.key: cell for pair in pairs for cell in (pair.after, *[pair.before] * (not pair.across))}
    by_count: dict[int, list[str]] = {}
    for key, cell in cells.items():
        count = sum(
            one.run_id in (one.fresh_since.get(key), one.fresh_since.get(EVERY_CELL)) for one in added
        )
        by_count.setdefault(count, []).append(cell.label)
    for count, labels in by_count.items():
        if count:
            yield f"Asked afresh {count_of(count, 'time')}, and only the last replies count: {some(labels)}."
    if baseline and len(added) > 1:
        yield f"{len(added)} runs were added. Replies to settings that were tried and dropped do not count."


def edited_files(baseline: Results, current: Results) -> list[str]:
    """A log is only ever added to, so a part that both sides have must start with the same bytes."""
    return [
        name
        for name, (old, new) in _shared_logs(baseline, current)
        if new.is_file() and not _same_start(old.read_bytes(), new.read_bytes())
    ]


def _same_start(old: bytes, new: bytes) -> bool:
    return new.replace(b"\r\n", b"\n").startswith(old.replace(b"\r\n", b"\n"))


def _gone_files(baseline: Results, current: Results) -> list[str]:
    """A run's first part is looked for, since `decide` adds later ones to each side alone."""
    first = (one for one in _shared_logs(baseline, current) if one[1][0] == parts_in(one[1][0].parent)[0])
    return [name for name, (_, new) in first if not new.is_file() and name.startswith(RUNS)]


def _shared_logs(baseline: Results, current: Results) -> Iterator[tuple[str, tuple[Path, Path]]]:
    """The baseline's parts of replies and stored scores, if the current experiment descends from it."""
    if not {folder.name for folder in baseline.store.folders} & {one.name for one in current.store.folders}:
        return
    logs = [*(folder / REPLIES for folder in baseline.store.folders), *baseline.folder.glob(f"{OPINIONS}/*")]
    for part in (part for log in logs for part in parts_in(log)):
        name = part.relative_to(baseline.folder)
        yield name.as_posix(), (part, current.folder / name)
