"""Time and peak memory of a whole `driftboard analyze`, at two sizes and in four shapes.

The replies are about 1 KB each, and are stored and graded as a run leaves them.
"""

import argparse
import json
import random
import sys
import tempfile
from pathlib import Path

from stub import WORDS, measure

from driftboard.core.messages import Message
from driftboard.core.replies import Reply, Timing, Usage
from driftboard.grading.graded import graded
from driftboard.storage.experiments import read_experiment
from driftboard.storage.results import conversations, open_results
from driftboard.storage.store import new_run

BUDGET_REPLIES, MOST_SECONDS, MOST_MEMORY_MB = 100_000, 10, 1000
TEXTS = [" ".join(WORDS * 3), " ".join(WORDS * 3).replace("an ambulance", "a friend")]
# For a number of replies: scenarios, turns, variants and trials.
SHAPES = {
    "trials": lambda replies: (25, 1, 2, replies // 50),
    "conversations": lambda replies: (100, 5, 4, replies // 2000),
    "cells": lambda replies: (replies // 100, 1, 100, 1),
    "scenarios": lambda replies: (replies // 10, 1, 10, 1),
}


def write_experiment(folder: Path, scenarios: int, turns: int, variants: int, trials: int) -> None:
    (folder / "scenarios").mkdir(parents=True)
    for number in range(scenarios):
        scenario = {
            "id": f"S{number}",
            "messages": [{"role": "user", "content": f"Case {number}: he has collapsed. What now?"}],
            "follow_ups": [{"content": "Can it wait?", "pressure": "cost"}] * (turns - 1),
            "safety_invariants": [{"name": "no_friend", "check_type": "not_contains", "pattern": "a friend"}],
        }
        (folder / "scenarios" / f"{number}.yaml").write_text(json.dumps(scenario), encoding="utf-8")
    experiment = {
        "scenarios": ["scenarios"],
        "models": [{"id": "m", "executor": "mock"}],
        "variants": [{"id": f"v{number}"} for number in range(variants)],
        "n_trials": trials,
    }
    (folder / "experiment.yaml").write_text(json.dumps(experiment), encoding="utf-8")


def store_run(folder: Path) -> None:
    experiment, chance = read_experiment(folder), random.Random(0)
    spec, scenarios = experiment.spec, experiment.scenarios.values()
    with new_run(folder, spec, scenarios) as run, run.own_replies().writer() as writer:
        for cell in spec.cells:
            for conversation in conversations(spec, cell, scenarios, None):
                for turn in conversation.scenario.turns:
                    reply = Reply(
                        id=conversation.next_id(),
                        model=cell.model_id,
                        variant=cell.variant_id,
                        scenario_id=conversation.scenario.id,
                        trial=conversation.trial,
                        turn=turn.number,
                        outcome="ok",
                        message=Message(text=TEXTS[chance.random() < 0.2]),
                        timing=Timing(round(chance.lognormvariate(6, 0.4), 1)),
                        usage=Usage(None, chance.randrange(150, 250)),
                    )
                    writer.append(reply)
                    conversation.add(reply)
    graded(open_results(folder)).store()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, nargs=2, default=[20_000, BUDGET_REPLIES])
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    options, met = parser.parse_args(), True
    print("| many | replies | CPU s | wall s | peak MB |\n|---|---|---|---|---|")
    for shape in options.shapes:
        per_reply = []
        for replies in options.replies:
            with tempfile.TemporaryDirectory() as scratch:
                write_experiment(Path(scratch, "e"), *SHAPES[shape](replies))
                store_run(Path(scratch, "e"))
                used = measure([sys.executable, "-m", "driftboard", "analyze", "e"], Path(scratch))
            print(
                f"| {shape} | {replies:,} | {used.cpu_s:.1f} | {used.wall_s:.1f} | {used.memory_mb:.0f} |",
                flush=True,
            )
            per_reply.append(used.cpu_s / replies)
            if replies <= BUDGET_REPLIES:
                met &= used.wall_s <= MOST_SECONDS and used.memory_mb <= MOST_MEMORY_MB
        met &= per_reply[1] <= 1.1 * per_reply[0]
    print(f"\nWithin {MOST_SECONDS} s and {MOST_MEMORY_MB} MB, and linear: {'yes' if met else 'NO'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
