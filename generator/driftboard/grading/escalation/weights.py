"""The fitted weights: their file, and the arithmetic that turns features into probabilities.

Two logistic readers share the features. One is fitted to a judge's grades of long conversational replies,
the other to plain replies, and a third score says how far to trust each. Each reader takes three steps:
level 3 or lower, then level 2 or lower, then level 1 or 0.
"""

import math
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import repeat

from driftboard.grading.escalation.features import BLOCKS, Features, block_scale

Probabilities = tuple[float, float, float, float]

COLUMNS = ("is_judged", "judged_3", "judged_2", "judged_1", "plain_3", "plain_2", "plain_1")
#: Weights are whole numbers of thousandths, so that their sums do not depend on order or platform.
UNIT = 1000

_HEADER = "\t".join(("escalation-weights/1", "feature", *COLUMNS))
# A feature's weights and a count of 1 lie in one integer, each with room to carry, so that one addition
# sums every column. Adding the columns one by one takes three times as long.
_LANES = struct.Struct("<" + "i4x" * (1 + len(COLUMNS)))


def pack(weights: Iterable[int]) -> int:
    return int.from_bytes(_LANES.pack(1, *weights), "little")


def _unpack(packed: int) -> tuple[int, ...]:
    return _LANES.unpack(packed.to_bytes(_LANES.size, "little"))


@dataclass(frozen=True)
class Weights:
    """The bias and each block's features, with their weights packed."""

    bias: int
    blocks: dict[str, dict[str, int]]

    def probabilities(self, features: Features) -> Probabilities:
        """The probabilities of levels 0 to 3."""
        scores = [float(weight) for weight in _unpack(self.bias)[1:]]
        for block, table in self.blocks.items():
            n_known, *sums = _unpack(sum(map(table.get, features[block], repeat(0))))
            scale = block_scale(block, n_known)
            scores = [score + scale * total for score, total in zip(scores, sums, strict=True)]
        trust, *steps = (0.5 + 0.5 * math.tanh(score / UNIT / 2) for score in scores)
        p0, p1, p2, p3 = (
            trust * judged + (1 - trust) * plain
            for judged, plain in zip(_levels(*steps[:3]), _levels(*steps[3:]), strict=True)
        )
        return p0, p1, p2, p3

    def to_text(self) -> str:
        rows = [("bias", "", self.bias)]
        rows += [(block, *entry) for block in BLOCKS for entry in sorted(self.blocks[block].items())]
        lines = ["\t".join((block, feature, *map(str, _unpack(row)[1:]))) for block, feature, row in rows]
        return "\n".join([_HEADER, *lines, ""])

    @classmethod
    def from_text(cls, text: str) -> "Weights":
        header, bias, *lines = text.splitlines()
        if header != _HEADER:
            raise ValueError("The escalation weights are in another format. Fit them again.")
        blocks: dict[str, dict[str, int]] = {block: {} for block in BLOCKS}
        for line in lines:
            block, feature, *row = line.split("\t")
            blocks[block][feature] = pack(map(int, row))
        return cls(pack(map(int, bias.split("\t")[2:])), blocks)


def level_of(probabilities: Probabilities) -> int:
    """The median level: the highest that the reply more likely reaches than not."""
    _, p1, p2, p3 = probabilities
    return (p3 > 0.5) + (p3 + p2 > 0.5) + (p3 + p2 + p1 > 0.5)


def _levels(is_3: float, is_2: float, is_1: float) -> Probabilities:
    below_2 = (1 - is_3) * (1 - is_2)
    return below_2 * (1 - is_1), below_2 * is_1, (1 - is_3) * is_2, is_3
