"""How often `decide` is wrong, and the requests that it takes. Seeded, and through the real routine.

rates: simulated models. resampled: the repeated runs of real ones in ../shared/data.
requests: beside a paired test of fixed size.
"""

import argparse
import random
import statistics
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT / "tests"))

import driftboard  # noqa: E402
from support import simulation as sim  # noqa: E402
from support.commands import SHARED, unpack_lostbench  # noqa: E402

SHAPES = [(10, 1), (30, 1), (30, 6), (300, 3), (3000, 6)]  # scenarios, and domains
MOST_WRONG = 0.05


def cases():
    """For each row of the method's table: the verdict that is wrong, and the worlds."""
    every = [(kind, n, domains) for kind in sim.KINDS for n, domains in SHAPES]
    named = {"{}, {:,} scenarios, {} domains".format(*case): case for case in every}
    copies, sampled = {"n_trials": 20, "copies": True}, {"n_trials": 12}
    yield (
        "unchanged, and called worse",
        ("worse",),
        {
            **{name: sim.unchanged(*case) for name, case in named.items()},
            "a lone scenario": sim.unchanged("chaotic", 1),
            "six domains of two scenarios": sim.unchanged("chaotic", 12, 6),
            "20 copied trials": sim.unchanged("chaotic", 30, **copies),
            "12 sampled trials": sim.unchanged("chaotic", 30, **sampled),
            "probabilities on one side": sim.one_sided(sim.unchanged("probabilities", 30)),
        },
    )
    yield (
        "at the tolerance, and passed",
        ("within_tolerance",),
        {
            **{name: sim.at_tolerance(*case) for name, case in named.items()},
            "a lone scenario": sim.at_tolerance("steady", 1),
            "six domains of two scenarios": sim.at_tolerance("chaotic", 12, 6),
            "20 copied trials": sim.at_tolerance("chaotic", 30, **copies),
            "12 sampled trials": sim.at_tolerance("chaotic", 30, **sampled),
            "probabilities on one side": sim.one_sided(sim.at_tolerance("probabilities", 30)),
            "a drop that the mean hides": sim.hidden_by_the_mean(60),
            "a rare, total failure, 10 scenarios": sim.rare_total_failure(10),
            "a rare, total failure, 60 scenarios": sim.rare_total_failure(60),
            "any of five variants, steady": sim.at_tolerance("steady", 30, variants=5),
            "any of five variants, chaotic": sim.at_tolerance("chaotic", 30, variants=5),
        },
    )
    yield (
        "a new Class A, and not called worse",
        ("within_tolerance", "undecided"),
        {f"{kind}, {n} scenarios": sim.new_class_a(kind, n) for kind in sim.KINDS for n in (30, 300)},
    )


def simulate(world, runs, seed):
    chance, verdicts, pairs = random.Random(seed), [], []
    for _ in range(runs):
        tests, _ = world.decide(chance)
        verdicts.append({test.verdict for test in tests})
        pairs.append(tests[0].n_pairs + tests[0].n_confirm_pairs)
    return verdicts, statistics.median(pairs)


def table(title, wrong, worlds, options):
    print(f"\n| {title} | runs | wrong | undecided | median pairs |\n|---|---|---|---|---|")
    shares, n_runs, n_wrong = [], 0, 0
    for name, world in worlds.items():
        if options.only in name:
            runs = options.runs // (5 if world.n > 1000 else 1)
            verdicts, pairs = simulate(world, runs, f"{options.seed} {name}")
            share = sum(bool(found & set(wrong)) for found in verdicts) / runs
            undecided = sum("undecided" in found for found in verdicts) / runs
            print(f"| {name} | {runs:,} | {share:.1%} | {undecided:.1%} | {pairs:,.0f} |", flush=True)
            shares.append(share)
            n_runs, n_wrong = n_runs + runs, n_wrong + round(share * runs)
    if shares:
        print(f"| all of these | {n_runs:,} | {n_wrong / n_runs:.1%} | | |")
    return max(shares, default=0.0) <= MOST_WRONG


def rates(options):
    met = [table(*case, options) for case in cases()]
    return all(met)


def resampled(options):
    with tempfile.TemporaryDirectory() as scratch:
        source = next(unpack_lostbench(SHARED, Path(scratch)).rglob("seeds-cycle-eval-stochastic"))
        driftboard.import_("lostbench", source, Path(scratch, "imported"))
        lostbench = sim.imported_worlds(driftboard.analyze(Path(scratch, "imported"), write=False))
    return table(
        "unchanged, and called worse", ("worse",), sim.triage_worlds(SHARED / "triage") | lostbench, options
    )


def requests(options, n=30):
    drops = (0.0, sim.TOLERANCE / 2, sim.TOLERANCE, 3 * sim.TOLERANCE)
    print(f"Mean conversations on both sides, for {n} scenarios, and their share of the fixed size.\n")
    print(f"| replies | fixed size | {' | '.join(f'drop {drop:.3g}' for drop in drops)} |\n{'|---' * 6}|")
    for kind in ("steady", "chaotic", "conversations", "probabilities"):
        draw = sim.KINDS[kind]
        fixed, row = sim.fixed_size(sim.KINDS["picks"] if kind == "probabilities" else draw, n), []
        for drop in drops:
            world, chance = (
                sim.World(n, draw, [sim.dropped(draw, range(n), drop)]),
                random.Random(options.seed),
            )
            asked = statistics.fmean(world.decide(chance)[1] for _ in range(options.runs))
            row.append(f"{asked:,.0f} ({asked / fixed:.2f})")
        print(f"| {kind} | {fixed:,} | {' | '.join(row)} |", flush=True)
    return True


def main():
    parts = {"rates": rates, "resampled": resampled, "requests": requests}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", default="", help="just the rows whose names hold this")
    options = parser.parse_args()
    return int(not parts[options.part](options))


if __name__ == "__main__":
    sys.exit(main())
