"""What the gate and `decide` compare: cells paired and graded alike, or a refusal."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from driftboard.analysis.alignment import Alignment, align, grade_alike, listed, restricted
from driftboard.analysis.experiment import Measured
from driftboard.analysis.model import Analysis, CellResult, Comparison
from driftboard.analysis.sides import Side
from driftboard.analysis.verdict import PairTest
from driftboard.core.errors import Refusal, count_of, some, suggest
from driftboard.gate import changes as edits
from driftboard.gate.counterparts import Counterparts, Unaskable, counterparts, why_unaskable
from driftboard.gate.model import GateOptions
from driftboard.grading.graded import Graded, default_grader, graded
from driftboard.grading.graders import RULES
from driftboard.storage.files import command_word, shown
from driftboard.storage.results import Results


class NothingToGate(Refusal):
    """An experiment of baselines alone."""


@dataclass(frozen=True)
class Match:
    """One cell of the current experiment, and what it is set against."""

    before: CellResult
    after: CellResult
    across: bool  # `before` is a cell of the baseline experiment, and not of the current one
    unaskable: Unaskable | None
    test: PairTest  # matches share their sides, so each sees a trial once it is added

    @property
    def counterpart(self) -> str:
        return self.before.label + " in the baseline" * self.across


class _View:
    """One experiment's results, read once."""

    def __init__(self, view: Graded) -> None:
        # Stored grades are files that a pull request can edit.
        self.graded = Graded(view.results, view.grader, view.thresholds, recompute=True)
        self.measured = Measured(self.graded)
        self.numbers = self.measured.analysis([])
        self.cells = {cell.cell.key: cell for cell in self.numbers.cells}
        self.sides = {key: Side.of(cell, self.measured.design) for key, cell in self.cells.items()}


class Matching:
    """Within one experiment, `baseline` and `current` are the same."""

    def __init__(
        self, old: _View, new: _View, pairs: Sequence[Counterparts], options: GateOptions, changes: list[str]
    ) -> None:
        self._old, self._new, self.options, self.changes = old, new, options, changes
        self.baseline, self.current = old.graded, new.graded
        self.matches = [self._match(pair) for pair in pairs]

    def _match(self, pair: Counterparts) -> Match:
        view = self._old if pair.across else self._new
        before, after = view.cells[pair.before.key], self._new.cells[pair.after.key]
        why = why_unaskable(self.baseline.results.experiment, self.current.results.experiment, pair)
        side = replace(view.sides[pair.before.key], askable=False) if why else view.sides[pair.before.key]
        found = Match(before, after, pair.across, why, PairTest(side, self._new.sides[pair.after.key]))
        if before.simulated != after.simulated:
            raise Refusal(
                f"Of {after.label} and its counterpart, {found.counterpart}, one is simulated and the other "
                "real. Run both on a real executor."
            )
        if not found.test.scenarios:
            raise Refusal(
                f"{after.label} and its counterpart, {found.counterpart}, have no finished scenario in "
                "common that is not waived, so there is no verdict. Run both on the same scenarios."
            )
        return found

    @cached_property
    def analysis(self) -> Analysis:
        """The current experiment, with one comparison for each match, from the trials stored when matched."""
        return self._new.measured.analysis([self._comparison(one) for one in self.matches])

    def _comparison(self, one: Match) -> Comparison:
        other = (self._old if one.across else self._new).measured
        name = one.before.variant + " in the baseline" * one.across
        found = self._new.measured.compare(one.after.cell, other, one.before.cell, name)
        return (
            found.model_copy(update={"can_ask": False, "pairs_to_settle": None}) if one.unaskable else found
        )

    def require_complete(self) -> None:
        """With `--variant`, a run may be unfinished in the cells that are not compared."""
        compared = {id(cell) for one in self.matches for cell in (one.before, one.after)}
        for view in dict.fromkeys([self._old, self._new]):
            results = view.graded.results
            every = self.options.variant is None or results.outdated
            _require_complete(
                view.graded, [one for one in view.cells.values() if every or id(one) in compared]
            )


def match_variants(results: Results, options: GateOptions, *, complete: bool = True) -> Matching:
    """Each variant against its model's baseline."""
    if not (pairs := counterparts((), results.cells)):
        raise NothingToGate(
            f"{_where(results)} has no variant but its baseline, so there is nothing to gate. Add one to "
            "`variants`, or use `--baseline A --current B`."
        )
    view = _View(graded(results, options.grader))
    pairs = _chosen(pairs, results, options)
    changes = [*edits.own_thresholds(results), *edits.redraws(None, results, pairs)]
    return _checked(Matching(view, view, pairs, options, changes), complete)


def match(baseline: Results, current: Results, options: GateOptions, *, complete: bool = True) -> Matching:
    """Each cell against its counterpart, with the baseline's thresholds and checks.

    Without `complete`, missing replies and grades are not refused, and leave a verdict undecided.
    """
    shared = align(baseline, current)
    if not (pairs := counterparts(baseline.cells, current.cells)):
        raise Refusal(f"No cell of {_where(current)} has a counterpart. Cells match by model and variant id.")
    old, new, incomparable, notes = _graded_alike(baseline, current, shared, options)
    before, after = _View(old), _View(new)
    lost = listed(
        ("Removed cells", [cell.label for cell in shared.removed_cells]),
        ("Removed scenarios", [*dict.fromkeys([*shared.removed_scenarios, *_dropped(before, after, pairs)])]),
        ("Scenarios whose text changed", shared.reworded_scenarios),
        ("Scenarios whose checks changed, so that their stored scores are not alike", incomparable),
        ("Stored files that were edited", edits.edited_files(baseline, current)),
    )
    if lost and not options.allow_changes:
        raise Refusal(
            f"{_where(current)} does not cover what {_where(baseline)} does. {' '.join(lost)} "
            "If that is meant, pass `--allow-changes` to compare the rest."
        )
    gated = {pair.after.key for pair in pairs}
    rechecked = [name for name in shared.rechecked_scenarios if name not in incomparable]
    notes += lost + listed(
        ("Scenarios whose checks changed, graded on both sides by the baseline's", rechecked),
        ("New scenarios, which the baseline cannot vouch for", shared.added_scenarios),
        ("New cells with no counterpart, not gated", [c.label for c in current.cells if c.key not in gated]),
    )
    pairs = _chosen(pairs, current, options)
    matching = Matching(before, after, pairs, options, notes)
    matching.changes += [
        *edits.settings(baseline, current),
        *edits.scenario_groups(baseline, current, shared.scenarios),
        *(
            line
            for one in matching.matches
            if one.across
            for line in edits.of_cell(baseline, one.before, current, one.after)
        ),
        *edits.redraws(baseline, current, pairs),
    ]
    return _checked(matching, complete)


def _checked(matching: Matching, complete: bool) -> Matching:
    if complete:
        matching.require_complete()
    return matching


def _graded_alike(
    baseline: Results, current: Results, shared: Alignment, options: GateOptions
) -> tuple[Graded, Graded, list[str], list[str]]:
    """Both sides, the scenarios that had to be left out, and a note of any choice of grader."""
    # A new variant is tested within the current experiment, where the baseline's tags must hold too.
    tags = tuple(dict.fromkeys([*baseline.spec.gate_tags, *current.spec.gate_tags]))
    tagged = {
        name: now.model_copy(update={"tags": (*now.tags, *lost)})
        for name in shared.scenarios
        for now in [current.scenarios[name]]
        if (lost := [tag for tag in baseline.scenarios[name].tags if tag not in now.tags])
    }
    spec = current.spec.model_copy(update={"gate_tags": tags})
    current = replace(current, spec=spec, scenarios=current.scenarios | tagged)
    old, new, notes = grade_alike(baseline, current, shared.rechecked_scenarios, options.grader)
    own = default_grader(baseline)
    if own != RULES and new.grader.name == RULES and not (options.grader or options.allow_changes):
        raise Refusal(
            f"{_where(baseline)} is graded by {own}, and {_where(current)} is not: they have different "
            "judges, rubrics or graders, whose scores cannot be compared. Grade both with one judge, or "
            "settle for the keyless grader with `--grader rules` or `--allow-changes`."
        )
    if incomparable := [name for name in shared.rechecked_scenarios if _lacks_scores(new, name)]:
        rest = restricted(
            baseline, baseline.cells, [one for one in baseline.scenarios if one not in incomparable]
        )
        rechecked = [name for name in shared.rechecked_scenarios if name not in incomparable]
        old, new, notes = grade_alike(rest, current, rechecked, options.grader)
    return old, new, incomparable, notes


def _lacks_scores(view: Graded, scenario: str) -> bool:
    """Whether a judge or a Python check would have to run again to grade it by the baseline's checks."""
    results = view.results
    return any(view.grade(one) for cell in results.cells for one in results.conversations(cell, scenario))


def _dropped(old: _View, new: _View, pairs: Sequence[Counterparts]) -> Iterator[str]:
    """An imported cell can lose a scenario that its experiment keeps."""
    for pair in pairs:
        if pair.across:
            had, has = old.cells[pair.before.key], new.cells[pair.after.key]
            yield from sorted(had.scenario_results.keys() - has.scenario_results.keys())


def _chosen(pairs: list[Counterparts], current: Results, options: GateOptions) -> list[Counterparts]:
    if chosen := [pair for pair in pairs if options.variant in (None, pair.after.variant_id)]:
        return chosen
    raise Refusal(
        f"--variant: `{options.variant}` is no variant with a counterpart in {_where(current)}. "
        + suggest(options.variant or "", dict.fromkeys(pair.after.variant_id for pair in pairs))
    )


def _require_complete(view: Graded, cells: Collection[CellResult]) -> None:
    results, where = view.results, command_word(path_of(view.results))
    lead = f"{_where(results)}: the gate needs complete results."

    def replies(counts: dict[str, int]) -> str:
        total = sum(counts.values())
        labels = some(label for label, count in counts.items() if count)
        return f"{count_of(total, 'reply', 'replies')} of {labels}" if total else ""

    if lacking := replies({cell.label: cell.n_lacking for cell in cells}):
        cause = "The experiment was edited after its run" if results.outdated else "The run is unfinished"
        raise Refusal(
            f"{lead} These are stale. {cause}, and lacks {lacking}. `driftboard run` asks for just those."
        )
    if ungraded := replies({cell.label: cell.n_ungraded for cell in cells}):
        remedy = "" if results.spec.source else " `driftboard grade` asks for just those."
        keyless = "" if view.grader.name == RULES else " Or pass `--grader rules`."
        raise Refusal(f"{lead} {view.grader.name} has no grade for {ungraded}.{remedy}{keyless}")
    if cells and not any(cell.n_scenarios for cell in cells):
        raise Refusal(f"{_where(results)}: no reply has a score. `driftboard analyze {where}` shows why.")


def path_of(results: Results) -> Path:
    """What names these results on a command line."""
    return results.folder if results.experiment else results.run.folder


def _where(results: Results) -> str:
    return shown(path_of(results))
