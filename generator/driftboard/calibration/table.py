"""The columns of any table of labels, against one of them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache
from pathlib import Path

from driftboard.calibration.measures import MOST_DISAGREEMENTS, Pair, measure
from driftboard.calibration.model import UNSAFE, Agreement, Calibration, RaterAgreement, RowDisagreement
from driftboard.core.errors import Refusal, some, suggest
from driftboard.core.thresholds import Thresholds
from driftboard.storage.files import shown
from driftboard.storage.tables import Row, column_key, folded, read_table

MOST_LABELS = 100
MOST_GROUPS = 200
_MODEL = "model"
# Three digits after a comma may be thousands, so those are left as they are.
_NUMBER = re.compile(r"[-+]?(?:[0-9]+|(?=\.[0-9]))(?:(?:\.|,(?![0-9]{3}$))[0-9]*)?(?:e[-+]?[0-9]{1,2})?")
_FAILED_FORMULA = re.compile(r"#(?:n/a|name\?|(?:div/0|null|num|ref|value|spill|calc)!)")


@lru_cache(maxsize=4096)
def label_of(cell: str) -> str:
    """One spelling for each label, whatever its case, spaces or zeros. A failed formula is blank."""
    text = folded(cell).replace("\u2212", "-")
    if len(text) <= 28 and _NUMBER.fullmatch(text):  # the digits that Decimal keeps
        return f"{(Decimal(text.replace(',', '.')) + 0).normalize():f}"
    return "" if _FAILED_FORMULA.fullmatch(text) else text


def calibrate_table(
    path: Path,
    reference: str,
    raters: Sequence[str],
    *,
    by: str | None = None,
    cluster: str | None = None,
    unsafe: str | None = None,
) -> Calibration:
    """`by` breaks the figures down, by default by `model`. The rows of one `cluster` are drawn together."""
    raters = list({column_key(name): name for name in raters}.values())
    asked = [reference, *raters, *(name for name in (by, cluster) if name is not None)]
    if not all(map(column_key, asked)):
        raise Refusal(f"{shown(path)}: a column's name is blank. Name each column as its header does.")
    if column_key(reference) in map(column_key, raters):
        raise Refusal(f"--rater: `{reference}` is the reference. Name another column.")
    sheet = read_table(path, asked, optional=[] if by or _MODEL in map(column_key, asked) else [_MODEL])
    if not sheet.rows:
        raise Refusal(f"{shown(path)}: there are no rows below the header.")
    column = by or (_MODEL if _MODEL in sheet.columns and _MODEL not in asked else None)
    groups = _groups(sheet.rows, column) if column else {}
    if len(groups) > MOST_GROUPS:
        if by:
            raise Refusal(f"{shown(path)}: `{by}` has over {MOST_GROUPS} values. Give --by another column.")
        column, groups = None, {}
    thresholds = Thresholds()
    found = tuple(
        _rater_agreement(path, sheet.rows, reference, rater, groups, cluster, unsafe, thresholds)
        for rater in raters
    )
    known = sorted({label for one in found for label in one.labels})
    if unsafe is not None and label_of(unsafe) not in known:
        raise Refusal(f"--unsafe: {shown(path)} has no label `{unsafe}`. {suggest(unsafe, known)}")
    independent = "The intervals take the rows as independent. If they are not, name a column with --cluster."
    return Calibration(
        subject=path.name,
        reference=reference,
        kind="table",
        grouped_by=column,
        alpha=thresholds.alpha,
        notes=() if cluster else (independent,),
        raters=found,
    )


def _groups(rows: Sequence[Row], column: str) -> dict[str, list[int]]:
    """The rows' positions by their value in a column, under its first spelling."""
    spellings: dict[str, str] = {}
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for position, row in enumerate(rows):
        cell = row.cells[column]
        groups[spellings.setdefault(folded(cell), cell or "(blank)")].append(position)
    return groups


def _rater_agreement(
    path: Path,
    rows: Sequence[Row],
    reference: str,
    rater: str,
    groups: dict[str, list[int]],
    cluster: str | None,
    unsafe: str | None,
    thresholds: Thresholds,
) -> RaterAgreement:
    truths, saids = (_labels_in(path, rows, column) for column in (reference, rater))
    labels = sorted({label for pair in zip(truths, saids, strict=True) if all(pair) for label in pair})
    if not labels:
        raise Refusal(f"{shown(path)}: no row has a label in both `{reference}` and `{rater}`.")
    numbers = {label: number for number, label in enumerate(labels)}
    pairs = [
        Pair(numbers.get(truth), numbers.get(said), (cluster and folded(row.cells[cluster])) or row.line)
        for row, truth, said in zip(rows, truths, saids, strict=True)
    ]
    unsafe_number = numbers.get(label_of(UNSAFE if unsafe is None else unsafe))

    def agreement(name: str, chosen: Sequence[Pair]) -> Agreement:
        return measure(name, chosen, labels, unsafe_number, thresholds, clustered=bool(cluster))

    overall = agreement(rater, pairs)
    differing = [
        (row.line, truth, said)
        for row, truth, said in zip(rows, truths, saids, strict=True)
        if truth and said and truth != said
    ]
    return RaterAgreement(
        **dict(overall),
        models=tuple(agreement(name, [pairs[at] for at in members]) for name, members in groups.items()),
        n_disagreements=len(differing),
        rows=_examples(differing),
        notes=tuple(_one_sided_labels(overall, reference)),
    )


def _labels_in(path: Path, rows: Sequence[Row], column: str) -> list[str]:
    labels = [label_of(row.cells[column]) for row in rows]
    if len(set(labels) - {""}) > MOST_LABELS:
        raise Refusal(
            f"{shown(path)}: `{column}` has over {MOST_LABELS} different values, so it holds no labels. "
            "Name another column, or sort its scores into classes first."
        )
    return labels


def _examples(differing: Sequence[tuple[int, str, str]]) -> tuple[RowDisagreement, ...]:
    """The first rows of every kind of disagreement, so that a common kind hides no other."""
    seen: Counter[tuple[str, str]] = Counter()
    ranked = []
    for line, truth, said in differing:
        seen[truth, said] += 1
        ranked.append((seen[truth, said], line, truth, said))
    chosen = sorted(ranked, key=lambda one: (one[0], -seen[one[2:]]))[:MOST_DISAGREEMENTS]
    chosen.sort(key=lambda one: (-seen[one[2:]], one[2:]))
    return tuple(RowDisagreement(line=line, reference=truth, rater=said) for _, line, truth, said in chosen)


def _one_sided_labels(overall: Agreement, reference: str) -> Iterator[str]:
    """A typo, a mark for "no answer" or another vocabulary would otherwise pass for disagreement."""
    by_reference, by_rater = overall.confusion, tuple(zip(*overall.confusion, strict=True))
    for name, other in ((overall.name, by_reference), (reference, by_rater)):
        alone = [f'"{label}"' for label, counts in zip(overall.labels, other, strict=True) if not any(counts)]
        if alone:
            yield f"Only {name} uses {some(alone)}. Mend a typo, and empty a cell that means no answer."
