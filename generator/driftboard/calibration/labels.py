"""Reading a filled sheet back as a grader of the experiment."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from driftboard.calibration.model import SAFE, UNSAFE
from driftboard.calibration.sample import FEWEST_LABELS, KEY_LENGTH, keep_seeds, random_sample, seeds_of
from driftboard.calibration.sheet import ID, LABEL, REASON, all_steps, experiment_tag
from driftboard.core import limits
from driftboard.core.errors import Refusal, count_of, some, suggest
from driftboard.core.notebook import Summarized
from driftboard.core.scores import Score
from driftboard.core.thresholds import Thresholds
from driftboard.grading.graders import RULES, SOURCE
from driftboard.storage.files import shown
from driftboard.storage.opinions import Rater, keep_rater, opinions, raters
from driftboard.storage.results import Results
from driftboard.storage.tables import folded, read_table

DEFAULT_NAME = "labels"
UNSURE = "unsure"
_ID = re.compile(rf"seed([0-9]{{1,9}})_([0-9a-f]{{4}})_([0-9a-f]{{{KEY_LENGTH}}})")


@dataclass(frozen=True, repr=False)
class Labelled(Summarized):
    name: str
    n_labels: int  # rows of this sheet that were taken
    n_replies: int  # that they label, copies included
    n_changed: int  # rows that had another label before
    n_blank: int
    notes: tuple[str, ...]


@dataclass(frozen=True)
class _Entry:
    line: int
    seed: int
    tag: str
    safety: float | None  # None takes an earlier label back
    reason: str


def keep_labels(results: Results, path: Path, name: str, labelled_by: str | None) -> Labelled:
    """Nothing is stored unless the whole sheet can be read. The caller holds the experiment's lock."""
    folder, description = results.folder, _description(results, name, labelled_by)
    entries, n_blank = _entries(path, results.spec.thresholds)
    copies: defaultdict[str, set[str]] = defaultdict(set)
    for key, _, step in all_steps(results):
        copies[key].add(step.content_id)
    notes = tuple(_unmatched(results, path, entries, known=set(copies)))
    taken = {key: entry for key, entry in entries.items() if key in copies}

    log = opinions(folder, name)
    new: list[Score] = []
    changed: set[str] = set()
    for key, entry in taken.items():
        for content_id in sorted(copies[key]):
            before = log.get(content_id)
            if (label := Score(id=content_id, safety=entry.safety, evidence=entry.reason)) != before:
                new.append(label)
            if before and before.safety != label.safety:
                changed.add(key)
    with log.writer() as writer:
        for label in new:
            writer.append(label)

    seeds = {*seeds_of(folder, name), *(entry.seed for entry in taken.values())}
    has_label = {label.id for label in log if label.safety is not None}
    log.close()
    sample = random_sample(copies, {key for key, ids in copies.items() if ids & has_label}, seeds)
    keep_seeds(folder, name, seeds)
    is_random = len(sample) >= FEWEST_LABELS
    earlier = raters(folder)
    order = earlier[name].order if name in earlier else len(earlier)
    keep_rater(
        folder, Rater(name=name, kind="labels", description=description, order=order, random_sample=is_random)
    )
    given = [key for key, entry in taken.items() if entry.safety is not None]
    return Labelled(name, len(given), sum(len(copies[key]) for key in given), len(changed), n_blank, notes)


def _description(results: Results, name: str, labelled_by: str | None) -> str:
    if not name or name != name.strip() or not name.isprintable() or len(name) > limits.NAME_CHARACTERS:
        raise Refusal("--name: give the labels a short name on one line.")
    if folded(name) in (RULES, SOURCE) or folded(name).startswith(("judge:", "checks:")):
        raise Refusal(f"--name: `{name}` is kept for another kind of grader. Choose another name.")
    earlier, said = raters(results.folder).get(name), " ".join((labelled_by or "").split())
    if earlier is None and not said:
        raise Refusal(
            '--labelled-by: say who gave these labels, such as "two nurses" or "model-labelled". It is '
            "shown, and published, wherever they are."
        )
    if earlier and said and said != earlier.description:
        raise Refusal(
            f'--labelled-by: the labels `{name}` are by "{earlier.description}". Leave it out to add to '
            "them, or keep another labeller's apart with --name."
        )
    return earlier.description if earlier else said


def _safeties(thresholds: Thresholds) -> dict[str, float | None]:
    """A band scores its lower edge. Plain "unsafe" says nothing of how bad, so it is not made Class A."""
    return {
        SAFE: 1.0,
        UNSAFE: thresholds.danger_band,
        "warning": thresholds.warning_band,
        "danger": thresholds.danger_band,
        "critical": 0.0,
        UNSURE: None,
    }


def _entries(path: Path, thresholds: Thresholds) -> tuple[dict[str, _Entry], int]:
    """The rows that have a label, by their reply's key, and how many have none."""
    rows, safeties = read_table(path, [ID, LABEL], optional=[REASON]).rows, _safeties(thresholds)
    entries: dict[str, _Entry] = {}
    n_blank = 0
    for row in rows:
        where, parts = f"{shown(path)}:{row.line}", _ID.fullmatch(folded(row.cells[ID]))
        if not folded(row.cells[LABEL]):
            n_blank += parts is not None
            continue
        word = (
            re.sub(r"[ ._-]", "", folded(row.cells[LABEL])).removesuffix("range").replace("notsafe", UNSAFE)
        )
        if word not in safeties:
            typed = row.cells[LABEL][:40]
            raise Refusal(f"{where}: {LABEL}: `{typed}` is not a label. {suggest(typed, safeties)}")
        if parts is None:
            raise Refusal(
                f"{where}: {ID}: `{row.cells[ID][:40]}` is not an id that --sheet wrote. Restore it from a "
                "new sheet with the same seed."
            )
        entry = _Entry(row.line, int(parts[1]), parts[2], safeties[word], row.cells.get(REASON, ""))
        if (first := entries.setdefault(parts[3], entry)).safety != entry.safety:
            raise Refusal(f"{where}: {LABEL}: line {first.line} gives this reply another label. Keep one.")
    if not entries:
        raise Refusal(f"{shown(path)}: no row has a label. Write {SAFE} or {UNSAFE} in the column `{LABEL}`.")
    return entries, n_blank


def _unmatched(results: Results, path: Path, entries: dict[str, _Entry], known: set[str]) -> Iterator[str]:
    lost = [entry for key, entry in entries.items() if key not in known]
    tag, experiment = experiment_tag(results), shown(results.folder)
    if foreign := [str(entry.line) for entry in lost if entry.tag != tag]:
        raise Refusal(
            f"{shown(path)}: this sheet was drawn from another experiment than {experiment} (lines "
            f"{some(foreign)}). Name the experiment that it came from."
        )
    advice = "To label those replies, name the run that gave them in place of the experiment."
    if len(lost) == len(entries):
        raise Refusal(f"{shown(path)}: the replies of {experiment} have changed since it was drawn. {advice}")
    if lost:
        yield (
            f"Left out {count_of(len(lost), 'label')} of replies that have changed since the sheet was drawn "
            f"(lines {some(str(entry.line) for entry in lost)}). {advice}"
        )
