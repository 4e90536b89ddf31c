"""Reading an experiment's grades in a test."""

from pathlib import Path

from driftboard.grading.graded import graded
from driftboard.storage.results import open_results


def graded_steps(folder, grader=None, *, with_context=False, **options):
    """Every step, cell by cell. With context, each comes with its scenario and the thresholds."""
    view = graded(open_results(Path(folder)), grader, **options)
    return [
        (step, one.scenario, view.thresholds) if with_context else step
        for cell in view.results.cells
        for one in view.every_conversation(cell)
        for step in one.steps
    ]
