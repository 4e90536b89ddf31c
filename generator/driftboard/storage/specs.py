"""A run's spec, stored as its difference from an earlier one, so that an edit costs a line or two."""

from driftboard.core.digests import digest
from driftboard.core.manifest import Spec
from driftboard.core.records import Record
from driftboard.storage.logs import Log


class StoredSpec(Record, frozen=True, kw_only=True):
    base: str | None = None  # the id of the spec that the ranges refer to
    lines: tuple[str | tuple[int, int], ...]  # of its JSON: a line, or a range of the base's lines


def _id(base: str | None, lines: list[str]) -> str:
    return digest(base or "", "\n".join(lines))  # with the base in it, no chain can loop


def _lines(specs: Log[StoredSpec], newest: StoredSpec) -> list[str] | None:
    chain = [newest]
    while (base_id := chain[-1].base) is not None:
        if (base := specs.get(base_id)) is None:
            return None
        chain.append(base)
    lines: list[str] = []
    for stored in reversed(chain):
        before, lines = lines, []
        for piece in stored.lines:
            lines += [piece] if isinstance(piece, str) else before[piece[0] : piece[1]]
    return lines


def unpack(specs: Log[StoredSpec], stored: StoredSpec) -> Spec | None:
    """None if a spec that it builds on is gone."""
    lines = _lines(specs, stored)
    return None if lines is None else Spec.model_validate_json("".join(lines))


def pack(specs: Log[StoredSpec], spec: Spec, base: StoredSpec | None) -> StoredSpec:
    lines = [line.lstrip() for line in spec.model_dump_json(indent=1).split("\n")]
    before = base and _lines(specs, base)
    if not (base and before):
        return StoredSpec(id=_id(None, lines), lines=tuple(lines))
    places = {line: at for at, line in reversed(list(enumerate(before)))}
    pieces: list[str | tuple[int, int]] = []
    for line in lines:
        last = pieces[-1] if pieces else ""
        if isinstance(last, tuple) and before[last[1] : last[1] + 1] == [line]:
            pieces[-1] = (last[0], last[1] + 1)
        else:
            pieces.append((places[line], places[line] + 1) if line in places else line)
    return StoredSpec(id=_id(base.id, lines), base=base.id, lines=tuple(pieces))
