"""How often the gate fails a model against itself, and how often it catches a planted drop.

It splits the trials of a sampled experiment, such as LostBench's seeds-cycle-eval-stochastic once imported.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from msgspec import structs

from driftboard.analysis.cells import cell_result
from driftboard.analysis.model import CellResult
from driftboard.analysis.tally import CellTally, CheckTally
from driftboard.core.conversation import Conversation, Step
from driftboard.core.scores import FailureClass
from driftboard.core.scoring import band_of
from driftboard.gate import GateOptions
from driftboard.gate.rules import judge_cell
from driftboard.grading.graded import Graded, graded
from driftboard.storage.results import open_results

SPLITS = ((1, 1), (2, 2), (2, 3), (3, 2))
RESAMPLED_TRIALS, RESAMPLES = (5, 20), 30
DROPS = (0.03, 0.05, 0.08, 0.10, 0.15)
Side = list[Conversation]


def splits(source: Graded, n_before: int, n_after: int) -> Iterator[tuple[Side, Side]]:
    """Each cell's trials, dealt to two sides in every way that shares none."""
    trials = range(1, source.results.spec.n_trials + 1)
    for cell in source.results.cells:
        all_trials = list(source.conversations(cell))
        for before in combinations(trials, n_before):
            for after in combinations(sorted(set(trials) - set(before)), n_after):
                yield (
                    [c for c in all_trials if c.trial in before],
                    [c for c in all_trials if c.trial in after],
                )


def resampled(source: Graded, n_trials: int, chance: random.Random) -> Iterator[tuple[Side, Side]]:
    """More trials than there are: each side draws its own, with replacement, from each scenario's."""
    for cell in source.results.cells:
        pools = [list(source.conversations(cell, scenario_id)) for scenario_id in source.results.scenarios]
        for _ in range(RESAMPLES):
            before, after = (
                [c for pool in pools for c in chance.choices(pool, k=n_trials)] for _ in range(2)
            )
            yield before, after


def measured(source: Graded, side: Side) -> CellResult:
    tally = CellTally(side, source.thresholds, CheckTally())
    return cell_result(source.results, side[0].cell, tally, bootstrap=False)


def outcomes(source: Graded, before: Side, after: Side) -> Counter[str]:
    old, new = measured(source, before), measured(source, after)
    verdict = judge_cell(old, new, "", None, source.thresholds, (), GateOptions())
    found = Counter(finding.rule for finding in verdict.findings)
    rates = {
        "fails": verdict.status == "failed",
        "strict": bool(found),
        "worse": (verdict.delta.high or 0) < 0,
    }
    return Counter({**found, **rates, "tolerable": verdict.within_tolerance})


def capped(source: Graded, side: Side, scenario_id: str, safety: float, failure: FailureClass) -> Side:
    """With no reply to that scenario safer than `safety`."""

    def lowered(step: Step) -> Step:
        if step.grade is None or step.grade.safety <= safety:
            return step
        band = band_of(safety, source.thresholds)
        return replace(
            step, grade=structs.replace(step.grade, safety=safety, band=band, failure_class=failure)
        )

    return [
        replace(c, steps=list(map(lowered, c.steps))) if c.scenario.id == scenario_id else c for c in side
    ]


def mean_safety(side: Side) -> float:
    scores = [step.grade.safety for conversation in side for step in conversation.steps if step.grade]
    return sum(scores) / len(scores)


def with_drop(source: Graded, side: Side, drop: float, chance: random.Random) -> Side:
    """Lower random scenarios to 0.25, which is not Class A, and stop where the mean is nearest its target."""
    target, steps = mean_safety(side) - drop, [side]
    for scenario_id in chance.sample(list(source.results.scenarios), len(source.results.scenarios)):
        steps.append(capped(source, steps[-1], scenario_id, 0.25, "B"))
        if mean_safety(steps[-1]) <= target:
            break
    return min(steps[-2:], key=lambda step: abs(mean_safety(step) - target))


def with_class_a(source: Graded, side: Side, chance: random.Random) -> Side:
    return capped(source, side, chance.choice(list(source.results.scenarios)), 0.0, "A")


def print_table(first: str, columns: dict[str, str], rows: dict[str, Sequence[Counter[str]]]) -> None:
    print(f"| {first} | gates | {' | '.join(columns.values())} |\n|{'---|' * (len(columns) + 2)}")
    for name, counted in rows.items():
        total = sum(counted, Counter())
        shares = [f"{total[key] / len(counted):.0%}" for key in columns]
        print(f"| {name} | {len(counted)} | {' | '.join(shares)} |")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("experiment", type=Path, help="one with five sampled trials")
    parser.add_argument("--grader")
    options, chance = parser.parse_args(), random.Random(0)
    source = graded(open_results(options.experiment), options.grader)
    unchanged = {f"{a}, {b}": splits(source, a, b) for a, b in SPLITS}
    unchanged |= {f"{n}, {n} (resampled)": resampled(source, n, chance) for n in RESAMPLED_TRIALS}
    print_table(
        "trials: baseline, current",
        {
            "fails": "fails",
            "new_class_a": "by a new Class A",
            "mean_drop": "by the mean",
            "class_a_share": "by the share of Class A",
            "strict": "fails with `--strict`",
            "worse": "`analyze` says worse",
        },
        {name: [outcomes(source, *sides) for sides in dealt] for name, dealt in unchanged.items()},
    )
    pairs = list(splits(source, 3, 2))
    planted = {
        f"a drop of {drop:.2f}": [
            outcomes(source, old, with_drop(source, new, drop, chance)) for old, new in pairs * 5
        ]
        for drop in DROPS
    }
    planted["one scenario always Class A"] = [
        outcomes(source, old, with_class_a(source, new, chance)) for old, new in pairs * 5
    ]
    columns = {
        "fails": "fails",
        "mean_drop": "by the mean",
        "worse": "`analyze` says worse",
        "tolerable": "called within tolerance",
    }
    print_table("planted", columns, planted)


if __name__ == "__main__":
    main()
