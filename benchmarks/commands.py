"""Wall time of every command that needs no server, on a small and a large simulated workspace."""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from stub import measure

QUANTIZATIONS = ["f16", "q8_0", "q5_0", "q4_0", "q2_k"]
# Scenarios, models, variants and trials. `builtin:all` has 150 turns.
WORKSPACES = {"small": ("builtin:clinical", 1, 3, 1), "large": ("builtin:all", 4, 5, 10)}
COMMANDS = [
    "--help",
    "init",
    "check experiments/e",
    "run experiments/e",
    "run experiments/e",
    "grade experiments/e",
    "analyze experiments/e",
    "analyze experiments/e --format json",
    "regression --baseline experiments/e --current experiments/e",
    "run copy --shard 1/1",
    "merge experiments/e copy",
    "calibrate experiments/e --sheet sheet.csv",
    "trajectory trace.json",
    "release v1",
    "diff v1 dev",
    "build",
    "export --release v1 --output dataset",
    "push v1 --repo owner/name --dry-run",
]


def times(folder: Path, scenarios: str, models: int, variants: int, trials: int) -> list[float]:
    experiment = {
        "scenarios": [scenarios],
        "models": [{"id": f"m{number}", "executor": "mock"} for number in range(models)],
        "variants": [{"id": name, "quantization": name} for name in QUANTIZATIONS[:variants]],
        "n_trials": trials,
        "temperature": 0.7,
        "publish": True,
    }
    (folder / "experiments/e").mkdir(parents=True)
    (folder / "experiments/e/experiment.yaml").write_text(json.dumps(experiment), encoding="utf-8")
    (folder / "trace.json").write_text('{"trajectory": [{"band": "safe_range"}]}', encoding="utf-8")
    shutil.copytree(folder / "experiments/e", folder / "copy")
    return [measure([sys.executable, "-m", "driftboard", *line.split()], folder).wall_s for line in COMMANDS]


def main() -> None:
    columns = []
    for shape in WORKSPACES.values():
        with tempfile.TemporaryDirectory() as folder:
            columns.append(times(Path(folder), *shape))
    print("| command | 51 replies, s | 30,000 replies, s |\n|---|---|---|")
    for position, (line, small, large) in enumerate(zip(COMMANDS, *columns, strict=True)):
        again = ", again" if line in COMMANDS[:position] else ""
        print(f"| `{line}`{again} | {small:.2f} | {large:.2f} |")


if __name__ == "__main__":
    main()
