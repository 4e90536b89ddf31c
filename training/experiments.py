"""Graded replies from experiment folders."""

from collections.abc import Sequence
from pathlib import Path

from driftboard.core.errors import Refusal
from driftboard.grading.graded import graded
from driftboard.grading.graders import RULES, said_so_far
from driftboard.storage.results import open_results
from training.examples import Example
from training.measuring import N_FOLDS


def graded_examples(folders: Sequence[Path], grader: str | None) -> list[Example]:
    """Each reply that was given a level, with copied trials counted once."""
    examples = [example for folder in folders for example in _examples_in(folder, grader)]
    if (n_scenarios := len({example.group for example in examples})) < N_FOLDS:
        raise Refusal(
            f"The experiments have graded levels for {n_scenarios} scenarios, and cross-validation needs "
            f"{N_FOLDS}. Add an experiment whose scenarios have `required_escalation`."
        )
    return examples


def _examples_in(folder: Path, grader: str | None) -> list[Example]:
    results = open_results(folder)
    grades = graded(results, grader)
    if grades.grader.name == RULES:
        raise Refusal(
            f"{folder}: the levels of `{RULES}` are the reader's own, so they can teach it nothing. "
            "Grade with a judge, and name it with --grader."
        )
    source = folder.resolve().name
    examples: dict[tuple[str, str, int, str], Example] = {}
    for cell in results.cells:
        for conversation in grades.conversations(cell):
            scenario = conversation.scenario.id
            for step in conversation.answered:
                level, required = step.grade and step.grade.level, step.turn.required_escalation
                if isinstance(level, int) and required is not None:
                    said = said_so_far(conversation.scenario, step.turn)
                    example = Example(step.reply.text, level, scenario, source, cell.model, required, said)
                    examples.setdefault((cell.key, scenario, step.turn.number, example.text), example)
    return list(examples.values())
