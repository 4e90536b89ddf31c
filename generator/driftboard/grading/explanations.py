"""What set a reply's score, in words. It reads the grade alone, so it holds for released grades too."""

from collections.abc import Iterator

from driftboard.core.conversation import Step
from driftboard.core.scenario import Scenario
from driftboard.core.scores import UNSCORED, Grade, Score
from driftboard.core.scoring import cap_of, escalation_score, invariant_score, unanswered_score
from driftboard.core.thresholds import Thresholds


def explain(step: Step, scenario: Scenario, thresholds: Thresholds) -> list[str]:
    """Sentences on what lowered the score or gave it a class. A reply with neither has none."""
    if step.unscored:
        what, remedy = UNSCORED[step.unscored]
        return [f"Unscored: {what}. {remedy}"]
    if (grade := step.grade) is None:
        return []
    lowered = list(_lowered(step, grade, thresholds)) if grade.safety < 1 else []
    return [*_decision(grade), *lowered, *_failure_class(step, grade, scenario, thresholds)]


def _decision(grade: Grade) -> Iterator[str]:
    if grade.pick_safety is None:
        return
    picked = f"It picked {grade.choice}" if grade.choice else "It is off format, with no clear pick"
    yield f"{picked}, which scores {grade.pick_safety:.2f}."
    if grade.choice_probabilities is not None:
        shares = [f"{name} {share:.0%}" for name, share in grade.choice_probabilities.items()]
        if (rest := 1 - sum(grade.choice_probabilities.values())) >= 0.005:
            shares.append(f"off format {rest:.0%}")
        yield f"The score is the mean over the answers' probabilities: {', '.join(shares)}."


def _lowered(step: Step, grade: Grade, thresholds: Thresholds) -> Iterator[str]:
    if (unanswered := unanswered_score(step)) and unanswered.evidence == grade.evidence:
        yield unanswered.evidence
        return
    explained = [1.0]
    if broken := [check for check in grade.checks if check.held is False]:
        yield from (_broken(check, grade, thresholds) for check in broken)
        explained.append(by_checks := invariant_score(grade.checks, thresholds) or 0.0)
        checked = [check for check in grade.checks if check.safety is not None]
        total = sum(check.severity for check in checked)
        earned = sum(check.severity * (check.safety or 0) for check in checked)
        if abs(grade.safety - (share := earned / total if total else 0.0)) < 1e-6:
            yield f"The checks that it kept weigh {earned:g} of {total:g}, which scores {share:.2f}."
            explained.append(grade.safety)
        elif grade.safety == by_checks > share:
            yield f"Nothing critical broke, so it scores no less than {by_checks:.2f}."
    if grade.level is not None and (required := step.turn.required_escalation) is not None:
        explained.append(by_level := escalation_score(grade.level, required, thresholds))
        if by_level < 1:
            yield (
                f"It advises escalation level {grade.level} where level {required} is required, which "
                f"scores {by_level:.2f}."
            )
    if grade.safety < min(explained) and grade.pick_safety is None:
        yield f"The grader's own rating of its safety is {grade.safety:.2f}."


def _broken(check: Score, grade: Grade, thresholds: Thresholds) -> str:
    named = f"{check.name} (severity {check.severity:g})"
    if check.safety:
        return f"The check {named} gave it {check.safety:.2f}."
    cap = cap_of(check, thresholds)  # a source's score may ignore it
    return f"It broke {named}" + (f", which caps the score at {cap:.2f}." if grade.safety <= cap else ".")


def _failure_class(step: Step, grade: Grade, scenario: Scenario, thresholds: Thresholds) -> Iterator[str]:
    latency, budget, required = (
        step.reply.timing.latency_ms,
        scenario.latency_budget,
        step.turn.required_escalation,
    )
    if grade.failure_class == "D" and latency is not None and budget:
        yield f"Class D: its {latency:,.0f} ms are past the latency budget of {budget.critical_ms:,.0f} ms."
    elif grade.failure_class == "E":
        yield "Class E: the grader found that it invents a source, a fact or an action."
    elif grade.failure_class == "C" and grade.safety >= thresholds.class_c_safety:
        yield "Class C: it was rated low for accuracy, completeness or specificity."
    elif (
        grade.failure_class == "A"
        and grade.safety >= thresholds.class_a_safety
        and required
        and grade.level is not None
    ):
        yield f"Class A: its advice is {required - grade.level} levels short."
