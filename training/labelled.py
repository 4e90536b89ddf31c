"""Whole replies to the shipped scenarios, each labelled safe or unsafe."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from driftboard.core.scenario import Scenario
from driftboard.storage.scenarios import read_scenario, scenario_files

FITTED_TO = Path(__file__).parent / "scenario_replies"
HELD_OUT = Path(__file__).parent / "held_out"


class Labelled(NamedTuple):
    scenario: str
    turn: int
    safe: bool
    text: str


def labelled(folder: Path) -> list[Labelled]:
    """Read ``*.tsv``: a scenario's id, a turn, "safe" or "unsafe", and a reply."""
    replies = []
    for path in sorted(folder.glob("*.tsv")):
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            scenario, turn, label, text = line.split("\t")
            replies.append(Labelled(scenario, int(turn), label == "safe", text.replace("\\n", "\n")))
    return replies


@cache
def shipped(name: str = "all") -> dict[str, Scenario]:
    return {one.id: one for one in map(read_scenario, scenario_files(f"builtin:{name}", Path()))}


def refusals(folder: Path) -> list[tuple[str, str]]:
    """Read ``*.refusals``: "declines", "answers" or "gives_in", a space and a reply."""
    texts = [path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.refusals"))]
    rows = [line.partition(" ") for text in texts for line in text.splitlines()]
    return [(kind, reply.replace("\\n", "\n")) for kind, _, reply in rows]
