"""`driftboard ci`."""

import json
from pathlib import Path
from typing import Any

import click

from driftboard.cli.output import GAPS, GATE_FAILED, PATH, REFUSED, read_shard, show, tell
from driftboard.cli.progress import TerminalProgress

_experiment = click.argument("experiment", type=PATH)
_shard = click.option("--shard", metavar="I/N", required=True, callback=read_shard, help="Which shard.")
_fresh = click.option("--fresh", is_flag=True, help="The run is to ask everything again.")
_store = click.option("--store", type=PATH, metavar="DIR", required=True, help="Where shards are kept.")


def _show_outputs(outputs: object) -> None:
    for name, value in vars(outputs).items():
        show(f"{name}={value if isinstance(value, str) else json.dumps(value)}")


@click.group()
def ci() -> None:
    """The steps of the GitHub workflows."""


@ci.command()
@_experiment
@click.option("--shards", type=int, default=1, metavar="N", help="How many machines share the scenarios.")
@_fresh
@click.option("--base", metavar="REVISION", help="Also name the keys that it needs at this git revision.")
def plan(experiment: Path, **options: Any) -> None:
    """Print the experiment's folder, shards and keys, as a step's outputs."""
    from driftboard.api import ci as api

    _show_outputs(api.plan(experiment, **options, progress=TerminalProgress()))


@ci.command()
@_experiment
@click.option("--shard", metavar="I/N", callback=read_shard, help="Which shard. Without it, `decide`.")
@_fresh
def caches(experiment: Path, **options: Any) -> None:
    """Print the keys of the caches that a job needs on this machine."""
    from driftboard.api import ci as api

    _show_outputs(api.caches(experiment, **options))


@ci.command()
@_experiment
@_shard
@_store
@_fresh
def run(experiment: Path, **options: Any) -> int:
    """Run a shard, going on from what `keep` left in the store."""
    from driftboard.api import ci as api

    ran = api.run(experiment, **options, progress=TerminalProgress())
    show(ran.summary)
    return GAPS if ran.has_gaps else 0


@ci.command()
@_experiment
@_shard
@_store
def keep(experiment: Path, **options: Any) -> None:
    """Copy what a shard has so far into the store."""
    from driftboard.api import ci as api

    show(
        "Kept the shard's replies." if api.keep(experiment, **options) else "The shard has no reply to keep."
    )


@ci.command()
@_experiment
@click.option("--base", metavar="REVISION", help="Settle the gate against this git commit or branch.")
@click.option("--allow-changes", is_flag=True, help="As for `regression`.")
@click.option("--max-requests", type=click.IntRange(min=0), metavar="N", help="As for `decide`.")
@click.option("--max-cost", type=float, metavar="X", help="As for `decide`.")
def decide(experiment: Path, **options: Any) -> int:
    """Ask further trials until there are verdicts, and print Markdown.

    With --base, that side's trials are kept in the experiment's base-trials/, where `ci gate` finds them.
    Exits 3 if a variant is left undecided.
    """
    from driftboard.api import ci as api
    from driftboard.reports.decision import decision_blocks
    from driftboard.reports.document import Paragraph, render
    from driftboard.reports.gate import gate_blocks

    if (decided := api.decide(experiment, **options, progress=TerminalProgress())) is None:
        show("There is no variant to compare with a baseline, so there is nothing to decide.")
        return 0
    gated = decided.gate and decided.gate.model_copy(update={"settle_with": None})  # it names the base's copy
    blocks = gate_blocks(gated) if gated else decision_blocks(decided)
    show(render([*blocks, Paragraph(" ".join(decided.closing_notes))], "markdown"))
    return 0 if decided.settled else GAPS


@ci.command()
@click.argument("experiment", type=PATH, required=False)
@click.option("--base", metavar="REVISION", required=True, help="The git commit or branch to gate against.")
@click.option("--allow-changes", is_flag=True, help="As for `regression`; also allows deleting results.")
@click.option("--strict", is_flag=True, help="As for `regression`.")
@click.option("--require-evidence", is_flag=True, help="As for `regression`.")
def gate(experiment: Path | None, **options: Any) -> int:
    """Gate the experiments that differ from a git revision, and print Markdown.

    With EXPERIMENT, it gates that one and shows its scores. Exits 1 if any fails, else 2 if any is
    inconclusive or refused.
    """
    from driftboard.api import ci as api

    gated = api.gate(experiment, **options, progress=TerminalProgress())
    show(gated.summary)
    for review in gated.reviews:
        tell(f"{review.folder.as_posix()}: {review.status}. {review.remark}")
    found = {review.status for review in gated.reviews}
    return GATE_FAILED if "failed" in found else REFUSED if found & {"inconclusive", "refused"} else 0
