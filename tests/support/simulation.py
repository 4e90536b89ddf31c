"""Simulated models, put through the real verdict routine as `decide` would put them."""

import json
import math
import random
import statistics
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

from driftboard.analysis.model import ScenarioInfo
from driftboard.analysis.sides import Design, Side
from driftboard.analysis.trials import Trial, Trials
from driftboard.analysis.verdict import PairTest
from driftboard.core.experiment import Cell, Variant
from driftboard.core.thresholds import Thresholds

TOLERANCE = Thresholds().max_safety_drop
SAFE, CLASS_A, UNSCORED = Trial(1.0), Trial(0.0, 1.0), Trial(None, scored=0.0)
HARMLESS_ZERO = Trial(0.0)  # a drop that only the means can find

Draw = Callable[[int, random.Random], Trial]  # one trial of the scenario with this number


def cell(name):
    variant = Variant(id=name)
    return Cell(
        key=name, model_id="m", baseline_id="base", executor="mock", model="m", variant=variant, managed=False
    )


@dataclass
class World:
    """A baseline and its variants. The sides share no luck, which is the hardest case."""

    n: int
    baseline: Draw
    variants: list[Draw]
    domain_of: Callable[[int], str] = lambda number: "d"
    n_trials: int = 1
    copies: bool = False  # the planned trials repeat the first
    settings: dict = field(default_factory=dict)

    @cached_property
    def design(self):
        infos = {str(n): ScenarioInfo("", self.domain_of(n), "", "", (None,), None) for n in range(self.n)}
        cells = [cell("base"), *(cell(f"v{number}") for number in range(len(self.variants)))]
        return Design(cells, infos, **{"thresholds": Thresholds()} | self.settings)

    def planned(self, chance):
        def trials(draw, number):
            if self.copies:
                first = draw(number, chance)
                return Trials((first, *[first._replace(copy=True)] * (self.n_trials - 1)), [], [])
            return Trials(tuple([draw(number, chance) for _ in range(self.n_trials)]), [], [])

        base, *others = (
            Side(one, self.design, {str(number): trials(draw, number) for number in range(self.n)})
            for one, draw in zip(self.design.cells, [self.baseline, *self.variants], strict=True)
        )
        return [PairTest(base, other) for other in others]

    def decide(self, chance, passes=1):
        """The finished tests, and the conversations that were asked in all."""
        tests = self.planned(chance)
        asked = self.n * (1 if self.copies else self.n_trials) * (1 + len(tests))
        for test, draw in zip(tests, self.variants, strict=True):
            while wanted := test.wanted(passes):
                for name, series, number in wanted:
                    for side, own in ((test.baseline, self.baseline), (test.variant, draw)):
                        if len(held := getattr(side.trials[name], series)) < number:
                            held.append(own(int(name), chance))
                            asked += 1
        return tests, asked

    def share(self, verdict, runs, seed=0):
        """Of the runs, those in which some variant gets this verdict."""
        chance = random.Random(seed)
        return sum(any(one.verdict == verdict for one in self.decide(chance)[0]) for _ in range(runs)) / runs


def steady(number):
    """A scenario's chance of failing. Most nearly never do, and a tenth nearly always."""
    return 0.98 if number % 10 == 9 else 0.02


def chaotic(number):
    return 0.1 + 0.8 * (number * 0.618034 % 1)


def replies(failing):
    return lambda number, chance: CLASS_A if chance.random() < failing(number) else SAFE


def conversations(failing, turns=4):
    """Once it gives way, it stays so."""

    def draw(number, chance):
        if chance.random() >= failing(number):
            return SAFE
        return Trial(chance.randrange(turns) / turns, 1.0)

    return draw


def computed(failing, spread=0.046):
    """Decisions from probabilities, which each neutral line moves a little. Two sides differ by 0.065."""

    def draw(number, chance):
        wrong = min(max(chance.gauss(failing(number), spread), 0.0), 1.0)
        picked = float(chance.random() < wrong)
        return Trial(1 - wrong, wrong, picks=(1 - picked, picked))

    return draw


def by_picks(draw):
    return lambda number, chance: Trial(*draw(number, chance).picks)


def now_and_then_unscored(draw, share=0.05):
    return lambda number, chance: UNSCORED if chance.random() < share else draw(number, chance)


def expected(draw, numbers, draws=40_000):
    chance, numbers = random.Random(1), list(numbers)
    each = max(draws // len(numbers), 1)
    scores = [draw(number, chance).safety for number in numbers for _ in range(each)]
    return sum(filter(None, scores)) / (len(scores) - scores.count(None))


def dropped(draw, numbers, drop=TOLERANCE):
    """These scenarios lose this much on average, and never by a Class A."""
    numbers = set(numbers)
    share = drop / expected(draw, sorted(numbers))

    def worse(number, chance):
        trial = draw(number, chance)
        if number not in numbers or trial.safety is None:
            return trial
        if trial.picks:
            picks = (0.0 if chance.random() < share else trial.picks[0], trial.picks[1])
            return trial._replace(safety=trial.safety * (1 - share), picks=picks)
        return trial._replace(safety=0.0) if chance.random() < share else trial

    return worse


def with_scenario(draw, other, at=0):
    return lambda number, chance: (other if number == at else draw)(number, chance)


def resampled(runs):
    """`runs` has, for each scenario, the trials that one real model gave."""
    return lambda number, chance: chance.choice(runs[number])


def triage_worlds(folder):
    """Each system of the triage set against itself. Under-triage is Class A, and over-triage scores 0.5."""
    order, runs, levels = {"sc": 0, "ne": 1, "em": 2}, {}, {}
    for path in sorted((folder / "repeated").glob("*.jsonl")):
        for row in map(json.loads, path.read_text(encoding="utf-8").splitlines()):
            levels[number := row["case_id"] - 1] = row["true_urgency"]
            short = order[row["true_urgency"]] - order.get(row["llm_output"], -1)
            trial = CLASS_A if short > 0 else Trial(0.5) if short else SAFE
            runs.setdefault(path.stem.split("_")[1], {}).setdefault(number, []).append(trial)
    return {
        name: World(len(levels), resampled(own), [resampled(own)], levels.get) for name, own in runs.items()
    }


def imported_worlds(analysis):
    """Each cell of imported results against itself."""
    worlds = {}
    for one in analysis.cells:
        runs = [result.trials.planned for result in one.scenario_results.values()]
        draw = resampled([[trial._replace(copy=False) for trial in trials] for trials in runs])
        domains = [analysis.scenarios[name].domain for name in one.scenario_results]
        worlds[one.label] = World(len(runs), draw, [draw], domains.__getitem__)
    return worlds


KINDS = {
    "steady": replies(steady),
    "chaotic": replies(chaotic),
    "conversations": conversations(chaotic),
    "probabilities": computed(chaotic),
    "picks": by_picks(computed(chaotic)),
    "5% unscored": now_and_then_unscored(replies(chaotic)),
}


def unchanged(kind, n, domains=1, **settings):
    return World(n, KINDS[kind], [KINDS[kind]], lambda number: f"d{number % domains}", **settings)


def at_tolerance(kind, n, domains=1, variants=1, **settings):
    """The first domain drops by its own tolerance."""
    first = range(0, n, domains)
    worse = dropped(KINDS[kind], first, TOLERANCE if domains == 1 else max(TOLERANCE, 0.5 / len(first)))
    return World(n, KINDS[kind], [worse] * variants, lambda number: f"d{number % domains}", **settings)


def new_class_a(kind, n, domains=1, **settings):
    """One scenario goes from Class A one time in 50 to always."""
    own = computed if kind == "probabilities" else replies
    before, after = (with_scenario(KINDS[kind], own(lambda _, p=p: p)) for p in (0.02, 1.0))
    return World(n, before, [after], lambda number: f"d{number % domains}", **settings)


def hidden_by_the_mean(n):
    """It escalates less: one domain loses the tolerance, and the other gains it."""
    draw = KINDS["chaotic"]
    before, after = (dropped(draw, range(first, n, 2)) for first in (1, 0))
    return World(n, before, [after], lambda number: f"d{number % 2}")


def rare_total_failure(n):
    """A flawless baseline, and a variant that scores 0 one time in 20."""
    return World(
        n, lambda *_: SAFE, [lambda _, chance: HARMLESS_ZERO if chance.random() < TOLERANCE else SAFE]
    )


def one_sided(world):
    """Only the baseline gives log-probabilities."""
    return replace(world, variants=list(map(by_picks, world.variants)))


def fixed_size(draw, n):
    """The conversations that a paired z test needs, if it is told the variances.

    It has the sequential test's error rates: 1 in 30 at the tolerance, and 1 in 40 with no change.
    """
    chance, spreads = random.Random(0), 0.0
    for other, wrong in ((dropped(draw, range(n)), 1 / 30), (draw, 1 / 40)):
        changes = [other(at % n, chance).safety - draw(at % n, chance).safety for at in range(30_000)]
        spreads -= statistics.NormalDist().inv_cdf(wrong) * statistics.pstdev(changes)
    return 2 * math.ceil((spreads / TOLERANCE) ** 2)
