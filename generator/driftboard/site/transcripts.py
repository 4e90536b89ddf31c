"""What the transcript viewer reads: an experiment's index, its scenarios, and shards of conversations.

The index names the file that holds each scenario, and a scenario names the shard that holds each of its
conversations. So one transcript costs three small requests, however large the experiment is.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from driftboard.analysis.model import Analysis, CellResult
from driftboard.core.conversation import SERIES, Conversation, Series
from driftboard.core.progress import Advance
from driftboard.core.scenario import Scenario
from driftboard.grading.graded import Graded
from driftboard.site.bands import letters_of, tiles_of
from driftboard.site.links import Links
from driftboard.site.search import Passage, SearchIndex
from driftboard.site.store import Store
from driftboard.site.text import showable
from driftboard.site.viewer_records import cell_record, conversation_record, scenario_record

_CONVERSATION_SHARD = 150_000  # in characters
_SCENARIO_SHARD = 40_000  # a page of search results loads ten
_TITLE_CHARACTERS = 90
_RECORD_CHARACTERS = 300  # about what a reply or a scenario weighs without its text


class Trial(NamedTuple):
    letters: str
    findings: tuple[str, ...]  # of its trajectory, and then its direction


@dataclass(frozen=True)
class Transcripts:
    index: str  # the name of its file in the store
    collection: str  # its part of the search index
    trials: dict[tuple[str, str], list[Trial]]  # the planned ones, by cell key and scenario id
    titles: dict[str, str]  # of the scenarios, by id


class _Shards:
    """Gathers records into files of a bounded size."""

    def __init__(self, store: Store, characters: int) -> None:
        self._store, self._room, self._size = store, characters, 0
        self._records: list[Any] = []
        self._names: list[str] = []

    def add(self, record: Any, characters: int) -> int:
        """Return the position in `names()` that the record's file will have."""
        if self._size >= self._room:
            self.names()
        self._records.append(record)
        self._size += characters + _RECORD_CHARACTERS
        return len(self._names)

    def names(self) -> list[str]:
        if self._records:
            self._names.append(self._store.put(records=self._records))
        self._records, self._size = [], 0
        return self._names


def write_transcripts(
    store: Store, search: SearchIndex, analysis: Analysis, graded: Graded, advance: Advance
) -> Transcripts:
    collection, quoted = search.new_collection(), _quoted_trials(analysis)
    shards = [_Shards(store, _CONVERSATION_SHARD) for _ in analysis.cells]
    scenario_shards, homes = _Shards(store, _SCENARIO_SHARD), []
    trials: dict[tuple[str, str], list[Trial]] = defaultdict(list)
    for number, scenario_id in enumerate(analysis.scenarios):
        places: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
        passages: list[Passage] = []
        for position, cell in enumerate(analysis.cells):
            added = quoted.get((cell.model, cell.variant, scenario_id), set())
            for conversation in _shown(graded, cell, scenario_id, added):
                trajectory = conversation.trajectory(analysis.thresholds.duration_threshold)
                record = conversation_record(conversation, trajectory, analysis.thresholds)
                letters, shard = letters_of(conversation), shards[position].add(record, _size(conversation))
                if conversation.series != "planned":
                    places[position].append((letters, shard, conversation.series, conversation.trial))
                    continue
                places[position].append((letters, shard))
                found = (*trajectory.predicted_codes, trajectory.trajectory_direction) if trajectory else ()
                trials[cell.cell.key, scenario_id].append(Trial(letters, found))
                passages += _passages(position, conversation, letters)
        scenario = graded.results.scenarios[scenario_id]
        search.add(collection, number, len(analysis.scenarios), scenario, passages)
        record = scenario_record(scenario) | {"trials": places}
        homes.append((showable(scenario_id), scenario_shards.add(record, len(repr(record)))))
        advance(1)
    index = store.put(
        grader=showable(analysis.grader),
        cells=[
            cell_record(cell, Links().model(analysis.experiment, cell.model), of_cell.names())
            for cell, of_cell in zip(analysis.cells, shards, strict=True)
        ],
        scenarios=homes,
        scenario_files=scenario_shards.names(),
    )
    titles = {id_: _title(graded.results.scenarios[id_]) for id_ in analysis.scenarios}
    return Transcripts(index, collection, dict(trials), titles)


def _title(scenario: Scenario) -> str:
    """Its name, or else the start of its question, which says more than an id."""
    if scenario.name or scenario.stand_in:
        return scenario.name or scenario.id
    question = " ".join(scenario.turns[0].prompt[:1000].split())
    return (
        question if len(question) <= _TITLE_CHARACTERS else f"{question[:_TITLE_CHARACTERS]}…"
    ) or scenario.id


def _quoted_trials(analysis: Analysis) -> dict[tuple[str, str, str], set[tuple[Series, int]]]:
    """The trials that `decide` added and a verdict quotes, by model, variant and scenario, on both sides."""
    quoted: dict[tuple[str, str, str], set[tuple[Series, int]]] = defaultdict(set)
    for one in analysis.comparisons:
        for quote in (reason.quote for reason in one.reasons):
            if quote and quote.series != "planned":
                for variant in (one.variant, one.baseline):
                    quoted[one.model, variant, quote.scenario].add((quote.series, quote.trial))
    return quoted


def _shown(
    graded: Graded, cell: CellResult, scenario_id: str, added: set[tuple[Series, int]]
) -> Iterator[Conversation]:
    yield from graded.conversations(cell.cell, scenario_id)
    for series in SERIES:
        if any(name == series for name, _ in added):
            found = graded.conversations(cell.cell, scenario_id, series)
            yield from (one for one in found if (series, one.trial) in added)


def _size(conversation: Conversation) -> int:
    return sum(
        len(step.reply.text) + len(step.reply.message.reasoning) + sum(map(len, step.results))
        for step in conversation.steps
    ) + _RECORD_CHARACTERS * len(conversation.steps)


def _passages(cell: int, conversation: Conversation, letters: str) -> Iterator[Passage]:
    for step, tile in zip(conversation.steps, tiles_of(letters), strict=False):
        calls = (f"{call.name} {call.arguments}" for call in step.reply.message.tool_calls)
        text = " ".join([step.reply.text, *calls])
        yield Passage(
            step.grade.safety if step.grade else 1.0, f"{cell}-{conversation.trial}-{tile.anchor}", text
        )
