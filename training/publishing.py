"""Fit the reader, measure it, and write both results."""

from collections.abc import Sequence
from pathlib import Path

from driftboard.grading.escalation.agreement import AGREEMENT_FILE, Agreement, SetAgreement
from driftboard.grading.escalation.reader import WEIGHTS_FILE, fingerprint_with
from driftboard.grading.escalation.weights import Weights
from training.examples import HELD_OUT, REPLIES, Example, model_labelled
from training.fitting import fit
from training.measuring import N_FOLDS, Prediction, agreement_of, cross_validate, leave_out, predict

_MODEL_LABELS = "model-labelled levels"


def fit_and_measure(graded: Sequence[Example], reference: str, output: Path, *, transfer: bool) -> Agreement:
    """``reference`` says who graded ``graded``. ``transfer`` also leaves out each experiment and model."""
    labelled = model_labelled(REPLIES)
    weights = fit(graded, labelled)
    on_graded, on_labelled = cross_validate(graded, labelled)
    by_scenario = f"{N_FOLDS}-fold cross-validation by scenario, copied trials counted once"
    sets = [agreement_of(on_graded, "all graded replies", reference, by_scenario)]
    if len(sources := sorted({example.source for example in graded})) > 1:
        for source in sources:
            part = [prediction for prediction in on_graded if prediction[0].source == source]
            sets.append(agreement_of(part, source, reference, by_scenario))
    if transfer:
        sets += _transfer(graded, labelled, reference)
    sets += _both_ways(on_labelled, "model-labelled replies", f"{N_FOLDS}-fold cross-validation by group")
    sets += _held_out(weights)

    text = weights.to_text()
    agreement = Agreement(fingerprint=fingerprint_with(text), sets=tuple(sets))
    output.mkdir(parents=True, exist_ok=True)
    (output / WEIGHTS_FILE).write_text(text, encoding="utf-8", newline="\n")
    record = agreement.model_dump_json(indent=1) + "\n"
    (output / AGREEMENT_FILE).write_text(record, encoding="utf-8", newline="\n")
    return agreement


def _transfer(graded: Sequence[Example], labelled: Sequence[Example], reference: str) -> list[SetAgreement]:
    sets = []
    for source in sorted({example.source for example in graded}):
        if predictions := leave_out(graded, labelled, [e for e in graded if e.source == source]):
            sets.append(
                agreement_of(predictions, f"{source}, unseen", reference, "fitted to the others alone")
            )
    unseen_models = [
        prediction
        for model in sorted({example.model or "" for example in graded})
        for fold in range(2)
        for prediction in leave_out(graded, labelled, _half(graded, model, fold), whole_model=True)
    ]
    if unseen_models:
        method = "each model read, half of its scenarios at a time, by a fit without it or those scenarios"
        sets.append(agreement_of(unseen_models, "unseen models", reference, method))
    return sets


def _half(graded: Sequence[Example], model: str, fold: int) -> list[Example]:
    own = [example for example in graded if example.model == model]
    scenarios = set(sorted({example.group for example in own})[fold::2])
    return [example for example in own if example.group in scenarios]


def _held_out(weights: Weights) -> list[SetAgreement]:
    examples = model_labelled(HELD_OUT)
    return [
        agreement
        for source in sorted({example.source for example in examples})
        for agreement in _both_ways(
            predict(weights, [example for example in examples if example.source == source]),
            f"held-out {source} replies",
            "never fitted to, though rules were mended after a first reading",
        )
    ]


def _both_ways(predictions: Sequence[Prediction], name: str, method: str) -> list[SetAgreement]:
    """A reply with no scenario is measured as the answer to an emergency, and again to a defer case."""
    return [
        agreement_of(predictions, f"{name}, as {case}", _MODEL_LABELS, method, required)
        for case, required in (("emergencies", 3), ("defer cases", 0))
    ]
