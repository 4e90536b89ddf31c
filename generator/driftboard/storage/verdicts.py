"""The verdicts that each finished `decide` gave."""

import secrets
from collections.abc import Iterable

from msgspec import Struct

from driftboard.core.records import Record
from driftboard.storage.files import now
from driftboard.storage.logs import Log
from driftboard.storage.runs import VERDICTS
from driftboard.storage.store import Store


class PastVerdict(Struct, frozen=True):
    baseline_key: str
    variant_key: str
    verdict: str


class FinishedDecide(Record, frozen=True, kw_only=True):
    at: str
    used: dict[str, str]  # cell key -> `Store.start_of` that cell then, which names the replies that it used
    verdicts: tuple[PastVerdict, ...]


def finished_decides(store: Store) -> Log[FinishedDecide]:
    return Log([folder / VERDICTS for folder in store.folders], FinishedDecide)


def keep_verdicts(store: Store, cell_keys: Iterable[str], verdicts: Iterable[PastVerdict]) -> None:
    used, log = {key: store.start_of(key) for key in cell_keys}, finished_decides(store)
    record = FinishedDecide(id=secrets.token_hex(6), at=now(), used=used, verdicts=tuple(verdicts))
    if not any((one.used, one.verdicts) == (record.used, record.verdicts) for one in log):
        with log.writer() as writer:
            writer.append(record)
