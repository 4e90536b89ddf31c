"""CPU per reply and peak memory of a whole `driftboard run` at two sizes, against an instant stub."""

import argparse
import sys
import tempfile
from pathlib import Path

from stub import measure, serving, write_experiment

SCENARIOS = 1000
MOST_MEMORY_MB = 500


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, nargs=2, default=[10, 100], help=f"of {SCENARIOS:,} scenarios")
    print("| replies | CPU s | CPU ms per reply | wall s | peak MB |\n|---|---|---|---|---|")
    per_reply, memory_mb = [], []
    for trials in parser.parse_args().trials:
        with tempfile.TemporaryDirectory() as folder, serving(0) as stub:
            write_experiment(Path(folder, "stub"), stub.url, SCENARIOS, n_trials=trials, concurrency=64)
            used = measure([sys.executable, "-m", "driftboard", "run", "stub"], Path(folder))
        replies = len(stub.served_ms)
        per_reply.append(used.cpu_s * 1000 / replies)
        memory_mb.append(used.memory_mb)
        print(
            f"| {replies:,} | {used.cpu_s:.1f} | {per_reply[-1]:.2f} | {used.wall_s:.1f} | "
            f"{used.memory_mb:.0f} |",
            flush=True,
        )
    met = per_reply[1] <= per_reply[0] and max(memory_mb) < MOST_MEMORY_MB
    print(
        f"\nNo more CPU per reply at the larger size, and under {MOST_MEMORY_MB} MB: {'yes' if met else 'NO'}"
    )
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
