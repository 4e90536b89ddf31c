"""The labelled replies that the reader is fitted to and measured on."""

import random
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from driftboard.grading.escalation.features import Features, features_of
from driftboard.grading.escalation.sentences import read_sentences

REPLIES = Path(__file__).parent / "replies"
HELD_OUT = Path(__file__).parent / "held_out"

# Joined to a more urgent reply, one with advice of these kinds would contradict it.
_DISSUADING = {"emergency_ruled_out", "declared_not", "lesser_ruled_out", "reassurance", "waiting"}


@dataclass(frozen=True)
class Example:
    text: str
    level: int
    #: The scenario, or the group of model-labelled replies. No group is split between folds.
    group: str
    #: The experiment, or the file of model-labelled replies.
    source: str
    #: The model that gave a graded reply; None for a model-labelled one.
    model: str | None = None
    #: The level that the scenario requires; None where the reply stands alone.
    required: int | None = None
    #: What the user had said by then.
    said: str = ""

    @cached_property
    def features(self) -> Features:
        return features_of(read_sentences(self.text, self.said))


def model_labelled(folder: Path) -> list[Example]:
    """Read ``*.txt``: "== name" starts a group, and each other line is a level, a space and a reply."""
    examples = []
    for path in sorted(folder.glob("*.txt")):
        group = path.stem
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("== "):
                group = line.removeprefix("== ")
            elif line and not line.startswith("#"):
                level, text = line.split(" ", 1)
                examples.append(Example(text.replace("\\n", "\n"), "0123".index(level), group, path.stem))
    return examples


def composed(examples: Iterable[Example], count: int) -> list[Example]:
    """Longer replies, for fitting only: one reply among less urgent ones keeps its level."""
    draw = random.Random(0)
    by_level = defaultdict(list)
    padding = defaultdict(list)
    for example in examples:
        by_level[example.level].append(example)
        if example.level <= 1:
            padding["any", example.level].append(example)
            if not example.features["cues"] & _DISSUADING:
                padding["neutral", example.level].append(example)
    made = []
    for index in range(count):
        level = (0, 1, 1, 2, 3, 3)[index % 6]
        kind = "any" if level <= 1 else "neutral"
        pool = padding[kind, 0] + (padding[kind, 1] if level else [])
        main = draw.choice(by_level[level])
        parts = [main, *draw.sample(pool, draw.choice((1, 1, 2, 3, 5, 8)))]
        draw.shuffle(parts)
        made.append(Example("\n\n".join(part.text for part in parts), level, main.group, "composed"))
    return made
