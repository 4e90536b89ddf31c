"""What the experiment workflow needs to know about its shards, and what it keeps of each."""

import platform
import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from driftboard.core.digests import digest_data
from driftboard.core.errors import Refusal, count_of, some
from driftboard.core.manifest import Shard
from driftboard.core.progress import Progress
from driftboard.running.plan import plan_run, requests_needed
from driftboard.serving.llamacpp.compile import tuned_folder
from driftboard.serving.llamacpp.engine import wants_tuned_engine
from driftboard.storage.experiments import EXPERIMENTS, Experiment, find_experiment_file
from driftboard.storage.files import shown
from driftboard.storage.opinions import OPINIONS
from driftboard.storage.runs import RUNS, newest_run
from driftboard.workspace.workflows import WORKFLOWS, keys_of

MOST_SHARDS = 256  # the jobs of one matrix on GitHub


@dataclass(frozen=True)
class Jobs:
    folder: str
    shards: list[str]
    keys: list[str]


@dataclass(frozen=True)
class Caches:
    """A key is empty where that cache is not needed."""

    replies_key: str
    models_key: str = ""
    engine_key: str = ""
    engine_folder: str = ""


def workspace_folder(experiment: Path) -> Path:
    """An experiment's folder, relative to the workspace."""
    folder = Path(shown(find_experiment_file(experiment).parent))
    if Path(EXPERIMENTS) not in folder.parents or not str(folder).isprintable():
        raise Refusal(f"{folder}: the workflows take a folder in {EXPERIMENTS}/ with a printable name.")
    return folder


def plan_jobs(
    experiment: Experiment, shards: int, *, fresh: bool, progress: Progress, base_keys: Collection[str] = ()
) -> Jobs:
    if not 1 <= shards <= MOST_SHARDS:
        raise Refusal(f"--shards {shards}: give a number from 1 to {MOST_SHARDS}.")
    keys, workflow = sorted({*keys_of(experiment.file), *base_keys}), WORKFLOWS["experiment"]
    text = workflow.read_text(encoding="utf-8")
    if unmapped := [key for key in keys if f"secrets.{key} " not in text]:
        raise Refusal(
            f"{workflow.as_posix()} does not pass on {some(unmapped)}. Run `driftboard init --workflows`, "
            "commit the result, and add a secret of that name to the repository."
        )
    count = min(shards, len(experiment.scenarios))
    if count < shards:
        progress.note(f"Shards divide the scenarios, so this run has only {count_of(count, 'shard')}.")
    if not fresh and not requests_needed(experiment):
        progress.note(
            "Every reply is already stored, so the shards ask nothing. Choose `fresh` to ask again."
        )
    return Jobs(experiment.folder.as_posix(), [f"{number}/{count}" for number in range(1, count + 1)], keys)


def name_caches(experiment: Experiment, shard: Shard | None, *, fresh: bool) -> Caches:
    """For this machine. Another CPU's engine gives other replies, so they cannot be gone on from.

    Without a shard they are for `decide`, which may ask any cell.
    """
    plan, judge, tuned = plan_run(experiment, fresh=fresh, shard=shard), experiment.file.judge, tuned_folder()
    models = [
        [cell.model, cell.revision, cell.variant.quantization, cell.variant.speculative]
        for cell in experiment.cells
        if cell.executor == "llama.cpp"
    ]
    on_llama_cpp = any(cell.executor == "llama.cpp" for cell in (plan.cells if shard else experiment.cells))
    replies = [experiment.folder.as_posix(), experiment.spec.asks, plan.newest and plan.newest.id]
    part = f"{shard.number}of{shard.of}" if shard else "decide"
    replies_key = f"replies-{digest_data([*replies, on_llama_cpp and tuned.name])}-{part}"
    if judge and judge.executor == "llama.cpp":
        models.append([judge.model, judge.revision, judge.quantization])
    elif not on_llama_cpp:
        return Caches(replies_key)
    models_key = f"models-{tuned.name}-{digest_data(models)}"
    if not wants_tuned_engine():  # the machine's owner has chosen an engine
        return Caches(replies_key, models_key)
    return Caches(replies_key, models_key, f"engine-{tuned.name}-{''.join(platform.libc_ver())}", str(tuned))


def copy_shard(source: Path, target: Path, shard: Shard) -> bool:
    """Copy the newest run and the stored scores between experiment folders, if that run is this shard.

    The earlier runs that it reused stay behind: every checkout has them.
    """
    run = newest_run(source)
    if run is None or run.manifest.shard != shard:
        return False
    shutil.copytree(run.folder, target / RUNS / run.id, dirs_exist_ok=True)
    if (source / OPINIONS).is_dir():
        shutil.copytree(source / OPINIONS, target / OPINIONS, dirs_exist_ok=True)
    return True
