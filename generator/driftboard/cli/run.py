from pathlib import Path
from typing import Any

import click

from driftboard.cli.output import GAPS, PATH, read_shard, show
from driftboard.cli.progress import TerminalProgress

_EXECUTORS = click.Choice(["mock", "vllm", "api", "llama.cpp", "openai", "anthropic"], case_sensitive=False)


@click.command()
@click.argument("experiment", type=PATH, required=False)
@click.option("--fresh", is_flag=True, help="Ask everything again, in a new run.")
@click.option("--pattern-only", is_flag=True, help="Skip the judge.")
@click.option(
    "--shard", metavar="I/N", callback=read_shard, help="Run the I-th of N shares of the scenarios."
)
@click.option("--matrix", type=PATH, metavar="FILE", help="In place of EXPERIMENT: a SafeShift matrix.")
@click.option("--scenario", metavar="ID", help="In place of EXPERIMENT: one scenario, by id or file.")
@click.option("--executor", type=_EXECUTORS, help="With --matrix or --scenario: what answers.")
@click.option("--model", metavar="NAME", help="With --matrix or --scenario: the model under test.")
@click.option("--base-url", metavar="URL", help="With --matrix or --scenario: the model's endpoint.")
@click.option("--api-key-env", metavar="NAME", help="With --matrix or --scenario: the variable with its key.")
@click.option("--judge-model", metavar="NAME", help="With --matrix or --scenario: the judge.")
@click.option(
    "--output", type=PATH, metavar="DIR", help="With --matrix or --scenario: default results/<name>."
)
def run(
    experiment: Path | None, fresh: bool, pattern_only: bool, shard: tuple[int, int] | None, **line: Any
) -> int:
    """Ask for the replies that an experiment lacks, then grade them."""
    if sum(given is not None for given in (experiment, line["matrix"], line["scenario"])) != 1:
        raise click.UsageError("Name one of an EXPERIMENT, --matrix FILE and --scenario ID.")
    if experiment and (extra := [name for name, value in line.items() if value is not None]):
        option = extra[0].replace("_", "-")
        raise click.UsageError(f"--{option} goes with --matrix or --scenario. Set it in experiment.yaml.")

    from driftboard.api import run as api

    options: dict[str, Any] = {"fresh": fresh, "pattern_only": pattern_only, "shard": shard}
    if experiment:
        ran = api.run(experiment, progress=TerminalProgress(), **options)
    else:
        ran = api.run_safeshift(api.SafeShiftArgs(**line), progress=TerminalProgress(), **options)
    show(ran.summary)
    return GAPS if ran.has_gaps else 0
