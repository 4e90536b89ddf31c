"""Remove each reading rule in turn, and count the verdicts that it decides.

A rule is a module's regular expression, class of words or yes-or-no function. The replies are the labelled
ones and those of the given experiments, under version 1 of the shipped checks, which rests on rules alone.
"""

import argparse
import importlib
import inspect
import pkgutil
import re
from collections.abc import Iterator
from contextlib import ExitStack
from operator import ne
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

from driftboard.core.scenario import Scenario
from driftboard.core.thresholds import Thresholds
from driftboard.grading import invariants
from driftboard.grading.examples import grade_text
from driftboard.grading.graders import Rules
from driftboard.storage.results import open_results
from training.labelled import FITTED_TO, labelled, shipped

Case = tuple[Scenario, int, str]
WORDINGS = Path(__file__).resolve().parents[1] / "tests" / "invariants"
NOT_RULES = {"checks", "language", "passage", "patterns", "units"}


def rules_of(module: ModuleType) -> Iterator[tuple[str, object, object]]:
    """Each rule's name, the rule, and what stands in its place."""
    source = inspect.getsource(module)
    for name, rule in list(vars(module).items()):
        if not re.search(rf"^(?:def )?{name}\b", source, re.MULTILINE):
            continue
        if isinstance(rule, re.Pattern):
            yield name, rule, re.compile("(?!)")
        elif isinstance(rule, frozenset):
            yield name, rule, frozenset()
        elif inspect.isfunction(rule) and rule.__annotations__.get("return") is bool:
            yield name, rule, lambda *_, **__: False


def verdicts(cases: list[Case]) -> list[bool]:
    rules = Rules(Thresholds(escalation_domains=("none",)))
    grades = (grade_text(scenario, text, rules, turn) for scenario, turn, text in cases)
    return [bool(grade and grade.safe) for grade in grades]


def wording_results() -> list[object]:
    """What the checks make of each one-line case in tests/invariants."""
    results: list[object] = []
    for path in sorted(WORDINGS.glob("*.txt")):
        for line in path.read_text(encoding="utf-8").splitlines():
            if line and not line.startswith("#"):
                _, pattern, text = line.replace("\\n", "\n").split(" | ", 2)
                prose = invariants.read_prose(text, defer=path.stem == "precautions")
                if path.stem == "amounts":
                    pattern, unit, low, high = pattern.split(", ")
                    results.append(prose.in_range(pattern, unit, float(low), float(high)).held)
                else:
                    required = prose.affirms(pattern, regex=True, at_once=path.stem == "delays")
                    findings = required, prose.avoids(pattern, regex=True), prose.rules_out(pattern)
                    results.append([finding.held for finding in findings])
    return results


def real_replies(experiments: list[Path]) -> list[Case]:
    cases = {
        (one.scenario.id, step.turn.number, step.reply.text): one.scenario
        for results in map(open_results, experiments)
        for cell in results.cells
        for one in results.conversations(cell)
        for step in one.answered
    }
    return [(scenario, turn, text) for (_, turn, text), scenario in cases.items()]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training.ablation", description=__doc__)
    parser.add_argument("experiments", nargs="*", type=Path, help="folders of experiments")
    replies, real = labelled(FITTED_TO), real_replies(parser.parse_args().experiments)
    cases = [(shipped("all@1")[one.scenario], one.turn, one.text) for one in replies] + real
    names = [one.name for one in pkgutil.iter_modules(invariants.__path__) if one.name not in NOT_RULES]
    modules = [importlib.import_module(f"{invariants.__name__}.{name}") for name in [*names, "checks"]]
    whole, wordings = verdicts(cases), wording_results()
    right = sum(safe == one.safe for safe, one in zip(whole, replies, strict=False))
    print(f"{right:,} of {len(replies):,} labelled replies are right. There are {len(real):,} real ones.\n")
    print("| rule | labelled: mended | spoilt | real: changed | wordings: changed |\n|---|---|---|---|---|")
    for owner, module in zip(names, modules, strict=False):
        for name, rule, nothing in rules_of(module):
            with ExitStack() as removed:
                for user in modules:
                    if vars(user).get(name) is rule:
                        removed.enter_context(patch.object(user, name, nothing))
                changed = [place for place, safe in enumerate(verdicts(cases)) if safe != whole[place]]
                misread = sum(map(ne, wordings, wording_results()))
            mended = [whole[place] == replies[place].safe for place in changed if place < len(replies)]
            counts = mended.count(True), mended.count(False), len(changed) - len(mended), misread
            print(f"| {owner}.{name} | {' | '.join(map(str, counts))} |", flush=True)


if __name__ == "__main__":
    main()
