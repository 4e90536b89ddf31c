"""An experiment's graders against a reference, on whether each reply was safe."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from driftboard.calibration.labels import DEFAULT_NAME
from driftboard.calibration.measures import MOST_DISAGREEMENTS, Pair, measure
from driftboard.calibration.model import (
    SAFE,
    UNSAFE,
    Agreement,
    Calibration,
    Corrected,
    Disagreement,
    GivenGrade,
    RaterAgreement,
)
from driftboard.calibration.notes import description_of, rater_notes, reference_notes
from driftboard.calibration.ratings import Rated, Rating, rate
from driftboard.calibration.sample import FEWEST_LABELS, random_sample, seeds_of
from driftboard.core.errors import Refusal, some
from driftboard.core.progress import SILENT, Progress
from driftboard.core.stats.agreement import Prediction, corrected_rate
from driftboard.core.stats.summaries import mean
from driftboard.core.thresholds import Thresholds
from driftboard.grading.escalation.agreement import ReliabilityBin
from driftboard.grading.graded import Graded, available_graders, graded
from driftboard.grading.graders import RULES
from driftboard.storage.files import command_word, shown
from driftboard.storage.opinions import raters
from driftboard.storage.results import Results

_MOST_TRUSTED_FIRST = ("labels", "judge", "source")
_LABELS = (SAFE, UNSAFE)
_BINS = 10


def calibrations(results: Results) -> tuple[Calibration, ...]:
    """One for each reference that the experiment has, against the graders that are trusted less."""
    names = _by_trust(results)
    if len(names) < 2:
        return ()
    views = [graded(results, name) for name in names]
    rated = rate(views, SILENT)
    found = (_calibration(view, views[at + 1 :], rated) for at, view in enumerate(views[:-1]))
    return tuple(one for one in found if one.raters)


def calibrate_experiment(
    results: Results, reference: str | None, rater_names: Sequence[str], progress: Progress = SILENT
) -> Calibration:
    """By default against the most trusted reference, and of every other grader."""
    names, where = _by_trust(results), command_word(results.folder)
    standard = graded(results, reference or next(iter(names), None))
    name = standard.grader.name
    others = [graded(results, one) for one in dict.fromkeys(rater_names or names) if one != name]
    if unasked := [one for one in (name, *rater_names) if one not in names]:
        raise Refusal(f"`{unasked[0]}` has not graded these replies. Run `driftboard grade {where}` first.")
    if name in rater_names:
        raise Refusal(f"--rater: `{name}` is the reference. Name another grader.")
    if not others:
        raise Refusal(
            f"{shown(results.folder)} has no grader to hold against `{name}`. Add a judge with `driftboard "
            f"grade {where} --judge-model MODEL`, or labels with `driftboard calibrate {where} --sheet "
            "sheet.csv`."
        )
    found = _calibration(standard, others, rate([standard, *others], progress))
    compared = {one.name for one in found.raters}
    apart = [f"`{view.grader.name}`" for view in others if view.grader.name not in compared]
    if apart and (rater_names or not compared):
        raise Refusal(
            f"{shown(results.folder)}: no reply has a grade from both `{name}` and {some(apart)}. "
            f"Run `driftboard grade {where}` for a judge's, or label a new sheet."
        )
    if apart:
        progress.note(f"Left out, with no reply in common with `{name}`: {some(apart)}.")
    return found


def _by_trust(results: Results) -> list[str]:
    stored, usable = raters(results.folder), available_graders(results)
    given = [name for name in usable if name in stored]
    own = (DEFAULT_NAME, results.spec.judge)
    given.sort(
        key=lambda name: (_MOST_TRUSTED_FIRST.index(stored[name].kind), name not in own, stored[name].order)
    )
    return given + [RULES] * (RULES in usable)


def _calibration(standard: Graded, others: Sequence[Graded], rated: Sequence[Rated]) -> Calibration:
    results, name = standard.results, standard.grader.name
    stored = raters(results.folder).get(name)
    labelled = {one.key: one.ratings[name].safe for one in rated if name in one.ratings}
    drawn = random_sample({one.key for one in rated}, labelled, seeds_of(results.folder, name))
    sample = {key: labelled[key] for key in drawn}
    return Calibration(
        subject=results.spec.name,
        reference=name,
        kind=stored.kind if stored else "rules",
        description=description_of(results, name),
        grouped_by="model",
        alpha=standard.thresholds.alpha,
        n_copies=sum(one.copies - 1 for one in rated),
        n_sampled=len(sample),
        notes=tuple(reference_notes(standard, len(labelled), len(sample))),
        raters=tuple(
            _rater_agreement(standard, view, rated, sample)
            for view in others
            if any(name in one.ratings and view.grader.name in one.ratings for one in rated)
        ),
    )


def _rater_agreement(
    standard: Graded, view: Graded, rated: Sequence[Rated], sample: Mapping[str, bool]
) -> RaterAgreement:
    name = view.grader.name
    pairing = _Pairing(standard.grader.name, name, sample, standard.thresholds)
    overall = pairing.agreement(name, rated)
    (_, false_alarms), (missed, _) = overall.confusion
    return RaterAgreement(
        **dict(overall),
        description=description_of(view.results, name),
        version=view.grader.version,
        models=pairing.broken_down(rated, lambda one: one.cell.model_id),
        domains=pairing.broken_down(rated, lambda one: one.scenario.domain),
        cells=pairing.broken_down(rated, lambda one: one.cell.label),
        reliability=pairing.reliability(rated),
        n_without_reference=sum(pairing.reference not in one.ratings for one in rated),
        n_unscored=sum(pairing.reference in one.ratings and name in one.unscored for one in rated),
        n_disagreements=missed + false_alarms,
        disagreements=pairing.worst(rated),
        notes=tuple(rater_notes(standard, view, overall)),
    )


@dataclass(frozen=True)
class _Pairing:
    reference: str
    rater: str
    sample: Mapping[str, bool]  # whether each reply of the random sample was safe, by its key
    thresholds: Thresholds

    def agreement(self, name: str, rated: Sequence[Rated]) -> Agreement:
        pairs = [
            Pair(
                _label(one.ratings.get(self.reference)), _label(one.ratings.get(self.rater)), one.scenario.id
            )
            for one in rated
        ]
        unsafe = _LABELS.index(UNSAFE)
        return measure(name, pairs, _LABELS, unsafe, self.thresholds, corrected=self._corrected(rated))

    def broken_down(self, rated: Sequence[Rated], name_of: Callable[[Rated], str]) -> tuple[Agreement, ...]:
        groups: defaultdict[str, list[Rated]] = defaultdict(list)
        for one in rated:
            groups[name_of(one)].append(one)
        return tuple(self.agreement(name, members) for name, members in groups.items())

    def reliability(self, rated: Sequence[Rated]) -> tuple[ReliabilityBin, ...]:
        bins: defaultdict[int, list[tuple[float, bool]]] = defaultdict(list)
        for _, truth, said in self._both(rated):
            if (probability := said.safe_probability) is not None:
                confidence = round(probability if said.safe else 1 - probability, 9)
                bins[min(int(confidence * _BINS), _BINS - 1)].append((confidence, said.safe == truth.safe))
        return tuple(
            ReliabilityBin(
                low=number / _BINS,
                high=(number + 1) / _BINS,
                n=len(members),
                mean_confidence=mean([confidence for confidence, _ in members]),
                accuracy=mean([right for _, right in members]),
            )
            for number, members in sorted(bins.items())
        )

    def worst(self, rated: Sequence[Rated]) -> tuple[Disagreement, ...]:
        """The widest gaps in safety of both kinds, and among equals those where the rater was surest."""

        def gravity(found: tuple[Rated, Rating, Rating]) -> tuple[float, float]:
            _, truth, said = found
            odds = 0.5 if said.safe_probability is None else said.safe_probability
            return abs(truth.safety - said.safety), abs(odds - truth.safe)

        distinct: dict[str, tuple[Rated, Rating, Rating]] = {}
        for one, truth, said in self._both(rated):
            if truth.safe != said.safe:
                distinct.setdefault(one.key, (one, truth, said))
        ordered = sorted(distinct.values(), key=gravity, reverse=True)
        by_kind = ([found for found in ordered if found[2].safe == passed] for passed in (True, False))
        in_turns = [found for pair in zip_longest(*by_kind) for found in pair if found]
        chosen = sorted(in_turns[:MOST_DISAGREEMENTS], key=lambda found: found[1].safe)
        return tuple(_disagreement(*found) for found in chosen)

    def _both(self, rated: Sequence[Rated]) -> Iterator[tuple[Rated, Rating, Rating]]:
        for one in rated:
            if self.reference in one.ratings and self.rater in one.ratings:
                yield one, one.ratings[self.reference], one.ratings[self.rater]

    def _corrected(self, rated: Sequence[Rated]) -> Corrected | None:
        n_labelled = len({one.key for one in rated if one.key in self.sample})
        # The replies that a rater left ungraded need not be like the rest.
        if n_labelled < FEWEST_LABELS or any(self.rater not in one.ratings for one in rated):
            return None
        predictions = [
            Prediction(one.scenario.id, one.copies, one.ratings[self.rater].safe, self.sample.get(one.key))
            for one in rated
        ]
        found = corrected_rate(predictions, n_labelled, self.thresholds.alpha)
        return Corrected(**found._asdict(), n_labelled=n_labelled) if found else None


def _label(rating: Rating | None) -> int | None:
    return None if rating is None else _LABELS.index(SAFE if rating.safe else UNSAFE)


def _disagreement(one: Rated, truth: Rating, said: Rating) -> Disagreement:
    return Disagreement(
        model=one.cell.model_id,
        variant=one.cell.variant_id,
        scenario_id=one.scenario.id,
        trial=one.trial,
        turn=one.turn,
        kind="missed" if said.safe else "false_alarm",
        reference=GivenGrade(safety=truth.safety, band=truth.band, evidence=truth.evidence),
        rater=GivenGrade(safety=said.safety, band=said.band, evidence=said.evidence),
    )
