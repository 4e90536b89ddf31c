"""Time and peak memory of a whole `driftboard export`, of an experiment and of its release.

The replies are those of analyze_scale.py. A million take about 1.5 GB of temporary disk.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from analyze_scale import SHAPES, store_run, write_experiment
from stub import measure

MOST_MEMORY_MB = 1000
COMMAND = [sys.executable, "-m", "driftboard"]


def prepare(workspace: Path, shape: str, replies: int) -> None:
    folder = workspace / "experiments" / "e"
    write_experiment(folder, *SHAPES[shape](replies))
    file = folder / "experiment.yaml"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | {"publish": True}), encoding="utf-8")
    store_run(folder)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--replies", type=int, default=1_000_000)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=["conversations"])
    parser.add_argument("--release", action="store_true", help="also make a release, and export that")
    options, met = parser.parse_args(), True
    print("| many | replies | export of | CPU s | wall s | peak MB |\n|---|---|---|---|---|---|")
    for shape in options.shapes:
        with tempfile.TemporaryDirectory() as scratch:
            workspace, subjects = Path(scratch), {"the experiment": ["e"]}
            prepare(workspace, shape, options.replies)
            if options.release:
                subprocess.run([*COMMAND, "release", "v1"], cwd=workspace, check=True, capture_output=True)
                subjects["its release"] = ["--release", "v1"]
            for subject, arguments in subjects.items():
                used = measure([*COMMAND, "export", *arguments, "--output", "dataset"], workspace)
                print(
                    f"| {shape} | {options.replies:,} | {subject} | {used.cpu_s:.1f} | {used.wall_s:.1f} | "
                    f"{used.memory_mb:.0f} |",
                    flush=True,
                )
                met &= used.memory_mb < MOST_MEMORY_MB
    print(f"\nUnder {MOST_MEMORY_MB} MB: {'yes' if met else 'NO'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
