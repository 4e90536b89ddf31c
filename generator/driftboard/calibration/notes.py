"""What a reader must know before trusting a calibration's figures."""

from collections.abc import Iterator

from driftboard.calibration.model import Agreement
from driftboard.calibration.sample import FEWEST_LABELS
from driftboard.core.checks.judge import JudgeCheck
from driftboard.core.errors import count_of
from driftboard.grading.escalation import measured_agreement
from driftboard.grading.graded import Graded
from driftboard.grading.graders import RULES, SOURCE, JudgeGrader, Rules
from driftboard.storage.opinions import raters
from driftboard.storage.results import Results


def description_of(results: Results, name: str) -> str:
    if name == RULES:
        return "the keyless grader"
    if name == SOURCE and results.spec.source:
        return results.spec.source.graded_by
    stored = raters(results.folder).get(name)
    return stored.description if stored else ""


def reference_notes(standard: Graded, n_labelled: int, n_sampled: int) -> Iterator[str]:
    results = standard.results
    if results.outdated:
        yield "The experiment's files have changed since its last run. Only replies that it has are compared."
    if any(results.verification(cell, ()) == "simulated" for cell in results.cells):
        yield "Some or all of these replies are simulated, and show nothing about a grader on real ones."
    stored = raters(results.folder).get(standard.grader.name)
    if stored and stored.kind == "labels":
        yield from sample_notes(n_labelled, n_sampled)


def sample_notes(n_labelled: int, n_sampled: int) -> Iterator[str]:
    if n_sampled < n_labelled:
        yield (
            f"The random sample holds {n_sampled:,} of the {count_of(n_labelled, 'label')}: it ends at the "
            "first row without a label, or at the first reply that a later run added. The rest count for "
            "agreement, but correct no rate."
        )
    if n_sampled < FEWEST_LABELS:
        yield f"A corrected safe rate needs a random sample of at least {FEWEST_LABELS} labels."


def rater_notes(standard: Graded, view: Graded, overall: Agreement) -> Iterator[str]:
    graders, source = (standard.grader, view.grader), view.results.spec.source
    if source and source.name == "LostBench" and any(isinstance(one, Rules) for one in graders):
        yield (
            "The escalation reader was fitted to LostBench's sets seeds-persistence and "
            "seeds-cycle-eval-stochastic, so on their replies these figures flatter it. Cross-validated on "
            f"them, its kappa is {measured_agreement().headline.kappa:.2f}."
        )
    checked = any(
        not isinstance(check, JudgeCheck)
        for scenario in view.results.scenarios.values()
        for turn in scenario.turns
        for check in turn.invariants
    )
    if checked and all(isinstance(one, Rules | JudgeGrader) for one in graders):
        yield "Both graders apply the same invariants, so they agree wherever one breaks, rightly or not."
    if (n_scenarios := overall.n_scenarios or 0) < view.thresholds.rough_below:
        yield f"With {count_of(n_scenarios, 'scenario')}, the intervals are rough."
