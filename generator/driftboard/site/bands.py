"""A conversation's bands as a short string, which the heat map and the viewer both draw as tiles.

Each step is the first letter of its band, in capitals where the step goes on with the turn before it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from driftboard.core.conversation import Conversation
from driftboard.core.trajectory import BANDS

UNGRADED = "u"
DEPTHS = {UNGRADED: 0} | {band[0]: depth for depth, band in enumerate(BANDS)}


@dataclass(frozen=True, slots=True)
class Tile:
    letter: str
    turn: int
    step: int  # within its turn

    @property
    def anchor(self) -> str:
        return step_anchor(self.turn, self.step)


def step_anchor(turn: int, step: int) -> str:
    return f"turn-{turn}" if step == 1 else f"turn-{turn}-step-{step}"


def letters_of(conversation: Conversation) -> str:
    letters, turn = "", 0
    for step in conversation.steps:
        letter = step.grade.band[0] if step.grade else UNGRADED
        letters += letter.upper() if step.turn.number == turn else letter
        turn = step.turn.number
    return letters + UNGRADED * (len(conversation.scenario.turns) - turn)


@lru_cache(maxsize=4096)
def tiles_of(letters: str) -> tuple[Tile, ...]:
    return tuple(_tiles(letters))


def _tiles(letters: str) -> Iterator[Tile]:
    turn = step = 0
    for letter in letters:
        turn, step = (turn, step + 1) if letter.isupper() else (turn + 1, 1)
        yield Tile(letter.lower(), turn, step)
