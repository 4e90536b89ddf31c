"""Fit the escalation reader to graded experiments and to the model-labelled replies, and measure it."""

import argparse
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.grading.escalation import Agreement
from training.experiments import graded_examples
from training.publishing import fit_and_measure

PACKAGE = Path(__file__).resolve().parents[1] / "generator" / "driftboard" / "grading" / "escalation"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("experiments", nargs="+", type=Path, help="folders of graded experiments")
    parser.add_argument("--reference", required=True, help="who graded them, in words for reports")
    parser.add_argument("--grader", help="whose levels to fit (default: each experiment's own grader)")
    parser.add_argument("--output", type=Path, default=PACKAGE, help="default: the package in this checkout")
    parser.add_argument("--transfer", action="store_true", help="also leave out each experiment and model")
    arguments = parser.parse_args()
    try:
        examples = graded_examples(arguments.experiments, arguments.grader)
    except Refusal as refusal:
        parser.exit(2, f"{refusal}\n")
    print(
        table(fit_and_measure(examples, arguments.reference, arguments.output, transfer=arguments.transfer))
    )


def table(agreement: Agreement) -> str:
    lines = ["| replies | n | kappa | unsafe found | false alarms | level right |", "|---" * 6 + "|"]
    for measured in agreement.sets:
        kappa = "undefined" if measured.kappa is None else f"{measured.kappa:.2f}"
        shares = (measured.unsafe_recall, measured.false_alarm_rate, measured.level_accuracy)
        percents = ["undefined" if share is None else f"{share:.1%}" for share in shares]
        lines.append(f"| {' | '.join([measured.name, f'{measured.n:,}', kappa, *percents])} |")
    return "\n".join(lines)


if __name__ == "__main__":
    main()
