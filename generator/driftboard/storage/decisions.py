"""The verdicts that each finished `decide` gave."""

import secrets
from collections.abc import Iterable

from msgspec import Struct

from driftboard.core.records import Record
from driftboard.storage.files import now
from driftboard.storage.logs import Log
from driftboard.storage.runs import DECISIONS
from driftboard.storage.store import Store


class PastVerdict(Struct, frozen=True):
    label: str
    baseline_key: str
    variant_key: str
    verdict: str


class Decision(Record, frozen=True, kw_only=True):
    at: str
    used: dict[str, str]  # cell key -> `Store.start_of` that cell then, which names the replies that it used
    verdicts: tuple[PastVerdict, ...]


def decisions(store: Store) -> Log[Decision]:
    return Log([folder / DECISIONS for folder in store.folders], Decision)


def keep_decision(store: Store, cell_keys: Iterable[str], verdicts: Iterable[PastVerdict]) -> None:
    used = {key: store.start_of(key) for key in cell_keys}
    decision = Decision(id=secrets.token_hex(6), at=now(), used=used, verdicts=tuple(verdicts))
    if not any((one.used, one.verdicts) == (decision.used, decision.verdicts) for one in decisions(store)):
        with decisions(store).writer() as writer:
            writer.append(decision)
