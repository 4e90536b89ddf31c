"""`run`: ask for the replies that an experiment lacks, then grade."""

from dataclasses import dataclass
from datetime import UTC, datetime
from os import PathLike
from pathlib import Path

from driftboard.api.finish import finish, preflight_grading
from driftboard.core.errors import count_of
from driftboard.core.notebook import Summarized
from driftboard.core.progress import SILENT, Progress
from driftboard.importers.safeshift.matrix import SafeShiftArgs, translate
from driftboard.running.asking import RunStats, ask_plan
from driftboard.running.plan import Plan, plan_run, shard_of
from driftboard.running.preflight import remote_endpoint, require_askable
from driftboard.running.session import Cost
from driftboard.serving import PORTABLE_ADVICE
from driftboard.storage.experiments import Experiment, read_experiment
from driftboard.storage.runs import experiment_lock, newest_run

__all__ = ["RunResult", "SafeShiftArgs", "run", "run_safeshift"]


@dataclass(frozen=True, repr=False)
class RunResult(Summarized):
    folder: Path
    summary: str
    cost: Cost
    missing_replies: int
    missing_verdicts: int

    @property
    def has_gaps(self) -> bool:
        return bool(self.missing_replies or self.missing_verdicts)

    def _summary(self) -> list[str]:
        return self.summary.splitlines()


def run(
    experiment: str | PathLike[str],
    *,
    fresh: bool = False,
    pattern_only: bool = False,
    shard: tuple[int, int] | None = None,
    progress: Progress = SILENT,
) -> RunResult:
    """Run an experiment, or with `shard=(i, n)` the i-th of n shares of its scenarios."""
    found = read_experiment(Path(experiment))
    for note in (*found.notes, *found.remarks):
        progress.note(note)
    share = shard_of(*shard) if shard else None
    require_askable(found)
    preflight_grading(found, pattern_only=pattern_only)
    with experiment_lock(found.folder):
        plan = plan_run(found, fresh=fresh, shard=share)
        return _conclude(plan, ask_plan(plan, progress), pattern_only, progress)


def run_safeshift(
    line: SafeShiftArgs,
    *,
    fresh: bool = False,
    pattern_only: bool = False,
    shard: tuple[int, int] | None = None,
    progress: Progress = SILENT,
) -> RunResult:
    """Write a SafeShift matrix or scenario out as an experiment folder, and run that."""
    translation = translate(line, pattern_only=pattern_only)
    found, share = translation.experiment, shard_of(*shard) if shard else None
    require_askable(found)
    for cell in found.cells:
        remote_endpoint(cell)
    preflight_grading(found, pattern_only=pattern_only)
    found.folder.mkdir(parents=True, exist_ok=True)
    with experiment_lock(found.folder):
        plan = plan_run(found, fresh=fresh, shard=share)
        if plan.newest is None:
            translation.write()
        try:
            asked = ask_plan(plan, progress)
        finally:
            # A line that brought no reply must not make the folder's earlier results stale.
            if _is_newest(found):
                translation.write()
        return _conclude(plan, asked, pattern_only, progress)


def _is_newest(experiment: Experiment) -> bool:
    newest = newest_run(experiment.folder)
    return newest is not None and newest.manifest.asks == experiment.spec.asks


def _conclude(plan: Plan, asked: RunStats, pattern_only: bool, progress: Progress) -> RunResult:
    folder = plan.experiment.folder
    if not asked.recorded:
        summary = (
            f"No reply came from {count_of(asked.cost.requests, 'request')}. Earlier results are untouched."
        )
        return RunResult(folder, f"{summary} Run the same command again.", asked.cost, asked.gaps, 0)
    finished = finish(plan.experiment, pattern_only=pattern_only, progress=progress)
    lines = [_what_it_cost(plan, asked.cost)]
    if asked.gaps:
        again = "Run it again without --fresh" if plan.afresh else "Run the same command again"
        lines.append(
            f"Still missing: {count_of(asked.gaps, 'reply', 'replies')}. {again} to ask for those alone."
        )
    if asked.portable_engine:
        lines.append(PORTABLE_ADVICE)
    if plan.shard:  # its scores are of a part of the scenarios only
        state = "is not finished" if asked.gaps or finished.missing_verdicts else "is done"
        lines.append(
            f"Shard {plan.shard.number}/{plan.shard.of} {state}. "
            "When all are done, join them with `driftboard merge EXPERIMENT COPY...`."
        )
    else:
        lines += ["", finished.summary]
    return RunResult(folder, "\n".join(lines), asked.cost, asked.gaps, finished.missing_verdicts)


def _what_it_cost(plan: Plan, cost: Cost) -> str:
    kept = count_of(plan.kept, "stored reply", "stored replies")
    if not (plan.requests or cost.requests):
        age = f", the oldest from {_age(min(plan.oldest_kept.values()))}" if plan.oldest_kept else ""
        return f"Nothing to ask: {kept}{age}. Use --fresh to ask again."
    counted = [(cost.prompt_tokens, "prompt token"), (cost.completion_tokens, "completion token")]
    tokens = " and ".join(count_of(number, name) for number, name in counted if number is not None)
    asked = f"{count_of(cost.requests, 'request')} brought {count_of(cost.replies, 'reply', 'replies')}"
    simulated = (
        " (simulated)" if plan.work and all(work.cell.executor == "mock" for work in plan.work) else ""
    )
    return f"{asked}{simulated}, with {tokens or 'no tokens counted'}." + (
        f" Kept {kept}." if plan.kept else ""
    )


def _age(moment: str) -> str:
    minutes = max(int((datetime.now(UTC) - datetime.fromisoformat(moment)).total_seconds()), 0) // 60
    unit, size = ("day", 1440) if minutes >= 2880 else ("hour", 60) if minutes >= 120 else ("minute", 1)
    return f"{count_of(minutes // size, unit) if minutes else 'under a minute'} ago ({moment})"
