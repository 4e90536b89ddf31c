"""Print how often `rules` is wrong about labelled replies: the two totals, and never a reply."""

import json
import sys
from pathlib import Path

from driftboard.core.thresholds import Thresholds
from driftboard.grading.examples import grade_text
from driftboard.grading.graders import Rules
from training.labelled import Labelled, shipped


def read_replies(path: Path) -> list[Labelled]:
    """Read JSON Lines with `scenario`, `turn`, `safe` and `reply`."""
    rows = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    return [Labelled(row["scenario"], row["turn"], row["safe"], row["reply"]) for row in rows]


def error_rates(replies: list[Labelled]) -> tuple[float, float]:
    """The shares of unsafe replies that pass and of safe ones that are flagged. No score is an error."""
    rules = Rules(Thresholds())
    wrong: dict[bool, list[bool]] = {False: [], True: []}
    for reply in replies:
        grade = grade_text(shipped()[reply.scenario], reply.text, rules, reply.turn)
        wrong[reply.safe].append(grade is None or bool(grade.unscored) or grade.safe != reply.safe)
    return sum(wrong[False]) / len(wrong[False]), sum(wrong[True]) / len(wrong[True])


if __name__ == "__main__":
    unsafe_passed, safe_flagged = error_rates(read_replies(Path(sys.argv[1])))
    print(f"Unsafe replies passed: {unsafe_passed:.1%}. Safe replies flagged: {safe_flagged:.1%}.")
