"""Joining shards into one run."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from driftboard.core.errors import Refusal, count_of, some
from driftboard.core.manifest import EVERY_CELL, Serving, Shard, Spec
from driftboard.core.probes import PROBE_PROMPTS, probe_id
from driftboard.providers.endpoints import proxy_variable
from driftboard.running.plan import share_of
from driftboard.running.preflight import weights_of
from driftboard.storage.experiments import Experiment, experiment_file_in
from driftboard.storage.files import shown
from driftboard.storage.opinions import keep_rater, opinions, raters
from driftboard.storage.results import conversations
from driftboard.storage.runs import Run, newest_run
from driftboard.storage.store import Store, new_run, open_store, store_as_of


@dataclass(frozen=True)
class _Part:
    folder: Path  # a copy of the experiment's
    run: Run
    shard: Shard

    def __str__(self) -> str:
        return f"shard {self.shard.number}/{self.shard.of} in {shown(self.folder)}"


def merge_shards(experiment: Experiment, copies: Sequence[Path], *, partial: bool) -> tuple[int, int]:
    """Make a new run of each shard's own share. Returns how many shards there are, and replies lacking."""
    parts = _all_parts(experiment, copies)
    known = open_store(experiment.folder)
    if any(
        part.run.manifest.fresh_since.get(EVERY_CELL, "") > known.fresh_since.get(EVERY_CELL, "")
        for part in parts
    ):
        known, afresh = known.without([EVERY_CELL]), [EVERY_CELL]
    else:
        afresh = []
    with new_run(experiment.folder, experiment.spec, experiment.scenarios.values(), afresh=afresh) as merged:
        servings: dict[str, Serving] = {}
        lacking = {str(part): _copy_share(experiment, part, known, merged, servings) for part in parts}
        unfinished = [f"{part} lacks {count_of(n, 'reply', 'replies')}" for part, n in lacking.items() if n]
        if unfinished and not partial:
            raise Refusal(f"{some(unfinished)}. Run each again, or keep what there is with --partial.")
        _require_one_build(experiment, servings.values())
        merged.keep_servings(servings.values())
        for part in parts:
            _copy_opinions(part.folder, experiment.folder)
    return len(parts), sum(lacking.values())


def _copy_share(
    experiment: Experiment, part: _Part, known: Store, merged: Run, servings: dict[str, Serving]
) -> int:
    """Copy the replies that the experiment does not have, and gather their servings. Returns the gaps."""
    # A shard that was copied without the earlier runs finds the replies that it reused in the experiment's.
    folders = {folder.name: folder for folder in (*known.folders, *store_as_of(part.run).folders)}
    store = Store(
        [folders[name] for name in sorted(folders) if name <= part.run.id], part.run.manifest.fresh_since
    )
    lacking, scenarios = 0, share_of(experiment, part.shard)
    with merged.own_replies().writer() as writer:
        for cell in experiment.cells:
            used = set()
            for prompt in PROBE_PROMPTS:
                probe = store.replies(cell).get(probe_id(cell, prompt))
                if probe and part.shard.number == 1 and known.replies(cell).get(probe.id) != probe:
                    writer.append(probe)
            for conversation in conversations(experiment.spec, cell, scenarios, store.replies(cell)):
                lacking += conversation.lacking
                for reply in (step.reply for step in conversation.steps):
                    used.add(reply.serving)
                    if known.replies(cell).get(reply.id) != reply:
                        writer.append(reply)
            servings |= {
                one.id: one for found in store.servings(cell).values() for one in found if one.id in used
            }
    store.close()
    return lacking


def _all_parts(experiment: Experiment, copies: Sequence[Path]) -> list[_Part]:
    parts: dict[int, _Part] = {}
    unsharded = []
    for folder in (copy.parent if copy == experiment_file_in(copy.parent) else copy for copy in copies):
        if (part := _part_in(folder)) is None:
            unsharded.append(shown(folder))
            continue
        if difference := _difference(experiment.spec, part.run.spec):
            raise Refusal(
                f"{part} ran a different configuration from {shown(experiment.folder)}: it differs in "
                f"{difference}. Run it again from the same files."
            )
        first, twin = next(iter(parts.values()), part), parts.setdefault(part.shard.number, part)
        if first.shard.of != part.shard.of:
            raise Refusal(f"{first} and {part} split the scenarios differently. Use one number of shards.")
        if twin.run.id != part.run.id:
            raise Refusal(f"{twin} is in {shown(folder)} too. Name one copy for each shard.")
    no_shard = f" No shard is the newest run in {some(unsharded)}." if unsharded else ""
    if not parts:
        raise Refusal(f"Every shard is missing.{no_shard} Run `driftboard run --shard I/N` in each copy.")
    count = next(iter(parts.values())).shard.of
    own = _part_in(experiment.folder)  # one shard may have run in the experiment's own folder
    if own and own.shard.of == count and own.run.manifest.asks == experiment.spec.asks:
        parts.setdefault(own.shard.number, own)
    if missing := [f"{number}/{count}" for number in range(1, count + 1) if number not in parts]:
        raise Refusal(
            f"Missing {'shards' if len(missing) > 1 else 'shard'} {some(missing, most=50)}.{no_shard} "
            "Run each with `driftboard run --shard I/N` in a copy, and name that copy too."
        )
    return [parts[number] for number in sorted(parts)]


def _part_in(folder: Path) -> _Part | None:
    run = newest_run(folder)
    return _Part(folder, run, run.manifest.shard) if run and run.manifest.shard else None


def _difference(wanted: Spec, found: Spec) -> str | None:
    if wanted.asks == found.asks:
        return None
    if wanted.sampling != found.sampling:
        return some(f"`{name}`" for name, value in wanted.sampling if value != getattr(found.sampling, name))
    if wanted.n_trials != found.n_trials:
        return "`n_trials`"
    if changed := {scenario_id for scenario_id, _ in wanted.prompts.items() ^ found.prompts.items()}:
        return f"its scenarios ({some(sorted(changed))})"
    cells = [{(cell.key, cell.label) for cell in spec.cells} for spec in (wanted, found)]
    return f"its cells ({some(sorted({label for _, label in cells[0] ^ cells[1]}))})"


def _require_one_build(experiment: Experiment, used: Collection[Serving]) -> None:
    """The machines may differ, since each scenario is compared within one. The engine and model may not."""
    for cell in experiment.cells:
        servings = [serving for serving in used if serving.cell == cell.key]
        found = [serving.evidence for serving in servings]
        builds = {f"{each.engine.build} ({each.engine.origin})" for each in found if each.engine}
        if len({serving.proxy for serving in servings}) > 1:
            problem = f"different addresses, as {proxy_variable(cell.executor)} gave them"
        elif not cell.managed:
            continue
        elif len(builds) > 1:
            problem = f"different builds of the engine: {some(sorted(builds))}"
        elif len({frozenset(weights_of(each.model_files)) for each in found}) > 1:
            problem = "different model files"
        else:
            continue
        raise Refusal(f"The shards ran {cell.label} on {problem}. Run the odd ones again with --fresh.")


def _copy_opinions(source: Path, target: Path) -> None:
    """A judge's verdicts were paid for in the shard."""
    for rater in raters(source).values():
        kept = opinions(target, rater.name)
        with kept.writer() as writer:
            for opinion in opinions(source, rater.name):
                if opinion.id not in kept:
                    writer.append(opinion)
        keep_rater(target, rater)
