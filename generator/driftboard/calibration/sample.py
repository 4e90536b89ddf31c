"""The seeded order in which replies are drawn for labelling.

A sample is the start of that order. So whether labels are a random sample of today's results is checked,
not remembered: rows that were skipped, and replies that a later run added, end the sample where they fall.
"""

from collections.abc import Collection, Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from driftboard.core.conversation import Conversation, Step
from driftboard.core.digests import digest
from driftboard.core.schema import Frozen
from driftboard.storage.files import read_model, write_model
from driftboard.storage.opinions import opinions

DRAWS_FORMAT = 1
FEWEST_LABELS = 10  # for a corrected rate
KEY_LENGTH = 16


class _Draws(Frozen):
    format: int = DRAWS_FORMAT
    seeds: tuple[int, ...]


def keyed_steps(conversation: Conversation) -> Iterator[tuple[str, Step]]:
    """Each reply with a key for all that a labeller reads. Copies share it, in whatever trial or cell."""
    key = conversation.scenario.opening_digest
    for step in conversation.answered:
        key = digest(key, step.turn.prompt, step.text_digest, step.reply.outcome)[:KEY_LENGTH]
        yield key, step


def drawing_order(keys: Iterable[str], seed: int) -> list[str]:
    return sorted(set(keys), key=lambda key: digest(str(seed), key))


def random_sample(keys: Collection[str], labelled: Collection[str], seeds: Iterable[int]) -> set[str]:
    """The labelled replies that were drawn before the first one without a label."""
    starts = (set(takewhile(labelled.__contains__, drawing_order(keys, seed))) for seed in seeds)
    return max(starts, key=len, default=set())


def seeds_of(experiment: Path, name: str) -> tuple[int, ...]:
    """The seeds of the sheets that these labels came from."""
    path = _draws_file(experiment, name)
    return read_model(path, _Draws, DRAWS_FORMAT).seeds if path.exists() else ()


def keep_seeds(experiment: Path, name: str, seeds: Iterable[int]) -> None:
    write_model(_draws_file(experiment, name), _Draws(seeds=tuple(sorted(set(seeds)))))


def _draws_file(experiment: Path, name: str) -> Path:
    return opinions(experiment, name).folder / "sample.json"
