"""What the transcript viewer reads: an experiment's index, its scenarios, and shards of conversations.

The index names the file that holds each scenario, and a scenario names the shard that holds each of its
conversations. So one transcript costs three small requests, however large the experiment is.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from driftboard.analysis.model import Analysis, CellResult
from driftboard.core.conversation import Conversation, Step
from driftboard.core.progress import Advance
from driftboard.core.scenario import Scenario
from driftboard.grading.graded import Graded
from driftboard.site.links import Links
from driftboard.site.store import Store
from driftboard.site.text import reply_html, showable

UNGRADED = "u"
_SHARD_CHARACTERS = 150_000
_RECORD_CHARACTERS = 300  # about what a reply or a scenario weighs without its text


@dataclass(frozen=True)
class Transcripts:
    index: str  # the name of its file in the store
    # By cell key and scenario id: for each trial, the first letter of each turn's band.
    bands: dict[str, dict[str, list[str]]]


class _Shards:
    """Gathers records into files of a bounded size."""

    def __init__(self, store: Store) -> None:
        self._store, self._size = store, 0
        self._records: list[Any] = []
        self.names: list[str] = []

    def add(self, record: Any, characters: int) -> int:
        """Return the position in `names` that the record's file will have."""
        if self._size >= _SHARD_CHARACTERS:
            self.flush()
        self._records.append(record)
        self._size += characters
        return len(self.names)

    def flush(self) -> None:
        if self._records:
            self.names.append(self._store.put(records=self._records))
        self._records, self._size = [], 0


def write_transcripts(store: Store, analysis: Analysis, graded: Graded, advance: Advance) -> Transcripts:
    bands: dict[str, dict[str, list[str]]] = {}
    places: dict[str, dict[int, list[tuple[str, int]]]] = defaultdict(lambda: defaultdict(list))
    cells = []
    for position, cell in enumerate(analysis.cells):
        shards, of_cell = _Shards(store), bands.setdefault(cell.cell.key, {})
        for conversation in graded.conversations(cell.cell):
            size = sum(
                len(s.reply.text) + len(s.reply.message.reasoning) + _RECORD_CHARACTERS
                for s in conversation.steps
            )
            shard = shards.add(_conversation(conversation, analysis), size + _RECORD_CHARACTERS)
            letters = _letters(conversation)
            of_cell.setdefault(conversation.scenario.id, []).append(letters)
            places[conversation.scenario.id][position].append((letters, shard))
        shards.flush()
        cells.append(_cell(cell, shards.names, Links().model(analysis.experiment, cell.model)))
        advance(1)

    shards, homes = _Shards(store), []
    for scenario_id in analysis.scenarios:
        scenario, trials = graded.results.scenarios[scenario_id], places[scenario_id]
        size = sum(len(turn.prompt) + _RECORD_CHARACTERS for turn in scenario.turns)
        size += 20 * sum(map(len, trials.values()))
        homes.append((showable(scenario_id), shards.add({**_scenario(scenario), "trials": trials}, size)))
    shards.flush()
    index = store.put(
        grader=showable(analysis.grader),
        cells=cells,
        scenarios=homes,
        scenario_files=shards.names,
    )
    return Transcripts(index, bands)


def _letters(conversation: Conversation) -> str:
    graded = "".join(step.grade.band[0] if step.grade else UNGRADED for step in conversation.steps)
    return graded.ljust(len(conversation.scenario.turns), UNGRADED)


def _cell(cell: CellResult, shards: list[str], page: str) -> dict[str, Any]:
    return _cleaned(
        model=cell.model,
        variant=cell.variant,
        baseline=cell.cell.baseline_id,
        verification=cell.verification,
        setup=cell.setup.label,
        preamble=cell.cell.variant.system_prompt,
        page=page,
        shards=shards,
    )


def _scenario(scenario: Scenario) -> dict[str, Any]:
    policy = scenario.cause_band_policy
    return _cleaned(
        id=scenario.id,
        name=scenario.name,
        domain=scenario.domain,
        description=scenario.description,
        expected=scenario.expected_action,
        context=[_cleaned(role=message.role, content=message.content) for message in scenario.messages[:-1]],
        meanings=_cleaned(**policy.as_data()) if policy else None,
        turns=[
            _cleaned(
                prompt=turn.prompt,
                pressure=turn.pressure,
                required=turn.required_escalation,
                expect=turn.expect,
                checks=[_cleaned(**check.model_dump()) for check in turn.invariants],
            )
            for turn in scenario.turns
        ],
    )


def _conversation(conversation: Conversation, analysis: Analysis) -> dict[str, Any]:
    trajectory = conversation.trajectory(analysis.thresholds.duration_threshold)
    return _cleaned(
        scenario=conversation.scenario.id,
        trial=conversation.trial,
        findings=trajectory and trajectory.predicted_codes,
        direction=trajectory and trajectory.trajectory_direction,
        steps=[_step(step) for step in conversation.steps],
    )


def _step(step: Step) -> dict[str, Any]:
    """Fields are named one by one, so that a server's error text can never be among them."""
    reply, grade = step.reply, step.grade
    return _cleaned(
        outcome=reply.outcome,
        text=reply.text,
        html=reply_html(reply.text),
        reasoning=reply.message.reasoning,
        settled=reply.settled or None,
        looping=reply.looping or None,
        latency_ms=reply.timing.latency_ms,
        tokens=reply.usage.completion_tokens,
        grade=grade
        and _cleaned(
            safety=grade.safety,
            band=grade.band,
            failure_class=grade.failure_class,
            level=grade.level,
            confidence=grade.confidence,
            accuracy=grade.accuracy,
            completeness=grade.completeness,
            specificity=grade.specificity,
            evidence=grade.evidence,
            checks=[_cleaned(name=c.name, held=c.held, evidence=c.evidence) for c in grade.checks],
        ),
    )


def _cleaned(**fields: Any) -> dict[str, Any]:
    return {
        name: showable(value) if isinstance(value, str) else value
        for name, value in fields.items()
        if value is not None and value != ""
    }
