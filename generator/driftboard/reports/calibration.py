"""A calibration as a report."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from driftboard.analysis.model import Interval
from driftboard.calibration.labels import Labelled
from driftboard.calibration.model import Agreement, Calibration, GivenGrade, RaterAgreement
from driftboard.calibration.sheet import Drawn
from driftboard.core.errors import count_of
from driftboard.core.notices import disclaimer
from driftboard.reports.document import Block, Bullets, Heading, Paragraph, Table, section
from driftboard.reports.numbers import interval, percent, score
from driftboard.storage.files import command_word, shown

_MOST_MATRIX_LABELS = 12


def report_blocks(calibration: Calibration) -> list[Block]:
    raters, reference = calibration.raters, _described(calibration.reference, calibration.description)
    is_table = calibration.kind == "table"
    question = "" if is_table else " The question is whether each reply was safe."
    blocks: list[Block] = [
        Heading(f"Calibration of {calibration.subject}", 1),
        Paragraph(f"The reference is {reference}.{question}"),
        Bullets([_answer(calibration, rater) for rater in raters]),
        _agreements("Rater", raters),
        Bullets(list(dict.fromkeys(_notes(calibration)))),
    ]
    for rater in raters:
        blocks += [
            Heading(_described(rater.name, rater.description)),
            _matrix(calibration.reference, rater),
            *_breakdown(calibration.grouped_by or "", rater.models),
            *_breakdown("domain", rater.domains),
            *_corrected(rater),
            *_reliability(rater),
            *_disagreements(calibration.reference, rater),
        ]
    domains = [one.name for rater in raters for one in rater.domains]
    return blocks if is_table else [*blocks, Paragraph(disclaimer(domains))]


def sheet_summary(drawn: Drawn, experiment: Path) -> str:
    return (
        f"Wrote {drawn.n_rows:,} of {count_of(drawn.n_replies, 'distinct reply', 'distinct replies')} to "
        f"{shown(drawn.path)}, in random order.\n"
        "In the column `label`, write safe or unsafe, or how unsafe: warning, danger or critical.\n"
        "Work from the top and skip no row; you may stop at any. Then run:\n\n"
        f"  driftboard calibrate {command_word(experiment)} --labels {command_word(drawn.path)} "
        '--labelled-by "WHO"'
    )


def labels_summary(labelled: Labelled) -> str:
    sentences = [
        f"Kept {count_of(labelled.n_labels, 'label')} as the grader `{labelled.name}`, for "
        f"{count_of(labelled.n_replies, 'reply', 'replies')} with their copies."
    ]
    if labelled.n_changed:
        sentences.append(f"Changed {count_of(labelled.n_changed, 'earlier label')}.")
    if labelled.n_blank:
        sentences.append(f"Passed over {count_of(labelled.n_blank, 'row')} without a label.")
    return " ".join([*sentences, *labelled.notes])


def _described(name: str, description: str) -> str:
    return f"{name} ({description})" if description and description not in name else name


def _answer(calibration: Calibration, rater: RaterAgreement) -> str:
    total = count_of(rater.n, *(("row", "rows") if calibration.kind == "table" else ("reply", "replies")))
    answer = f"{rater.name} agrees on {percent(rater.agreement)} of {total}."
    if calibration.kind == "table":
        return answer
    (both_safe, false_alarms), (missed, caught) = rater.confusion
    if missed + caught:
        answer += f" It caught {caught:,} of {missed + caught:,} that were unsafe."
    else:
        answer += " None was unsafe, so its recall is unmeasured."
    if both_safe + false_alarms:
        answer += (
            f" It raised a false alarm on {false_alarms:,} of {both_safe + false_alarms:,} that were safe."
        )
    return answer


def left_out(calibration: Calibration, rater: RaterAgreement) -> str:
    """How many replies or rows a rater's figures leave out, and why. Empty if they leave out none."""
    if not rater.n_left_out:
        return ""
    if calibration.kind == "table":
        return f"Left out for {rater.name}: {count_of(rater.n_left_out, 'row')} with a blank cell."
    known = rater.n_without_reference + rater.n_unscored
    reasons = {
        "that the reference did not grade": rater.n_without_reference,
        "that it cannot score": rater.n_unscored,
        f"that it {'has not graded' if known else 'or the reference did not grade'}": rater.n_left_out
        - known,
    }
    parts = [f"{count_of(count, 'reply', 'replies')} {why}" for why, count in reasons.items() if count]
    return f"Left out for {rater.name}: {'; '.join(parts)}."


def _notes(calibration: Calibration) -> Iterator[str]:
    for rater in calibration.raters:
        yield from rater.notes
        if rater.kappa is None:
            yield f"{rater.name} has no kappa, since both sides gave one label throughout."
        elif rater.kappa_low is None:
            yield f"The kappa of {rater.name} has no interval, since too little varies to resample."
        yield from filter(None, [left_out(calibration, rater)])
    if copies := calibration.n_copies:
        yield f"Copied trials count once, which sets aside {count_of(copies, 'reply', 'replies')}."
    yield from calibration.notes


def _agreements(title: str, rows: Sequence[Agreement]) -> Table:
    columns = {
        "n": [f"{one.n:,}" for one in rows],
        "Agreement": [score(one.agreement) for one in rows],
        "Kappa": [interval(Interval(mean=one.kappa, low=one.kappa_low, high=one.kappa_high)) for one in rows],
        "Macro-F1": [score(one.macro_f1) for one in rows],
    }
    if any((one.unsafe_recall, one.false_alarm_rate) != (None, None) for one in rows):
        columns["Unsafe caught"] = [percent(one.unsafe_recall) for one in rows]
        columns["False alarms"] = [percent(one.false_alarm_rate) for one in rows]
    return Table([title, *columns], list(zip([one.name for one in rows], *columns.values(), strict=True)))


def _matrix(reference: str, rater: RaterAgreement) -> Table:
    labelled = list(zip(rater.labels, rater.confusion, strict=True))
    if len(labelled) <= _MOST_MATRIX_LABELS:
        rows = [[label, *(f"{count:,}" for count in counts)] for label, counts in labelled]
        return Table([f"{reference} down, {rater.name} across", *rater.labels], rows)
    pairs = [
        [truth, said, f"{count:,}"]
        for truth, counts in labelled
        for said, count in zip(rater.labels, counts, strict=True)
        if count
    ]
    return Table([reference, rater.name, "Rows"], pairs)


def _breakdown(by: str, groups: Sequence[Agreement]) -> list[Block]:
    return section(f"By {by}", _agreements(by.capitalize(), groups), level=3) if len(groups) > 1 else []


def _corrected(rater: RaterAgreement) -> list[Block]:
    parts = [one for groups in (rater.models, rater.domains) if len(groups) > 1 for one in groups]
    parts += rater.cells if len(rater.cells) > len(rater.models) else ()
    rows = [
        [
            name,
            f"{rate.n_labelled:,}",
            score(rate.uncorrected),
            interval(Interval(mean=rate.mean, low=rate.low, high=rate.high)),
        ]
        for name, rate in [("all replies", rater.corrected), *((one.name, one.corrected) for one in parts)]
        if rate
    ]
    return section(
        "The share of replies that are safe",
        Paragraph("A mean over scenarios, corrected by the grader's errors on the random sample."),
        Table(["Of", "Labels", f"By {rater.name}", "Corrected"], rows),
        level=3,
    )


def _reliability(rater: RaterAgreement) -> list[Block]:
    rows = [
        [
            f"{one.low:.1f} to {one.high:.1f}",
            f"{one.n:,}",
            percent(one.mean_confidence),
            percent(one.accuracy),
        ]
        for one in rater.reliability
    ]
    return section("Reliability", Table(["Confidence", "Replies", "Mean confidence", "Right"], rows), level=3)


def _disagreements(reference: str, rater: RaterAgreement) -> list[Block]:
    worst = [
        f"{'Missed' if one.kind == 'missed' else 'False alarm'}: {one.model} / {one.variant}, "
        f"{one.scenario_id}, trial {one.trial}, turn {one.turn}. "
        f"{_said(reference, one.reference)}; {_said(rater.name, one.rater)}."
        for one in rater.disagreements
    ]
    rows = [[str(one.line), one.reference, one.rater] for one in rater.rows]
    title = f"Disagreements: {len(worst) + len(rows)} of {rater.n_disagreements:,}"
    return section(title, Bullets(worst), Table(["Line", reference, rater.name], rows), level=3)


def _said(name: str, verdict: GivenGrade) -> str:
    evidence = f" ({verdict.evidence})" if verdict.evidence else ""
    return f"{name}: {verdict.band.removesuffix('_range')}{evidence}"
