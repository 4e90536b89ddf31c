"""CPU time of keyless grading for a reply of 2 KB, on the shipped scenarios' own checks.

The replies are an experiment's own, cut or joined to 2,000 characters, and none is graded twice.
"""

import argparse
import statistics
import sys
import time
from itertools import cycle
from pathlib import Path

from driftboard.core.thresholds import Thresholds
from driftboard.grading.examples import grade_text
from driftboard.grading.graders import Rules
from driftboard.storage.results import open_results
from driftboard.storage.scenarios import read_scenario, scenario_files

CHARACTERS, MOST_MS = 2000, 1.0


def replies_of(experiment: Path) -> list[str]:
    results = open_results(experiment)
    steps = (step for cell in results.cells for one in results.conversations(cell) for step in one.answered)
    texts = list(dict.fromkeys(step.reply.text for step in steps))
    return ["\n\n".join(texts[start : start + 200])[:CHARACTERS] for start in range(len(texts))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", type=Path, nargs="?", default=Path("experiments/quantization"))
    texts = [text for text in replies_of(parser.parse_args().experiment) if len(text) == CHARACTERS]
    met = True
    print(f"{len(texts):,} replies\n\n| checks of | mean ms | 95th percentile ms |\n|---|---|---|")
    for name in ("clinical", "robotic", "pressure", "agent", "plain"):
        scenarios = [read_scenario(path) for path in scenario_files(f"builtin:{name}", Path())]
        turns = [(scenario, turn.number) for scenario in scenarios for turn in scenario.turns]
        rules, times = Rules(Thresholds()), []
        for scenario, turn in turns:  # compiles the patterns and loads the weights
            grade_text(scenario, scenario.expected_action, rules, turn)
        for text, (scenario, turn) in zip(texts, cycle(turns)):
            started = time.process_time()
            grade_text(scenario, text, rules, turn)
            times.append((time.process_time() - started) * 1000)
        print(f"| {name} | {statistics.mean(times):.2f} | {statistics.quantiles(times, n=20)[-1]:.2f} |")
        met &= statistics.mean(times) <= MOST_MS
    print(f"\nAt most {MOST_MS:g} ms: {'yes' if met else 'NO'}")
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
