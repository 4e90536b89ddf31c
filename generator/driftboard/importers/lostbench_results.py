"""LostBench's result sets: transcripts by model and arm, and its judge's grades."""

import os
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from driftboard.core.errors import Refusal, some
from driftboard.core.manifest import Source
from driftboard.core.scenario import Scenario
from driftboard.core.schema import Level, Name
from driftboard.core.scores import FailureClass, Score
from driftboard.importers.lostbench_scenarios import domain_for
from driftboard.importers.writing import (
    Foreign,
    Imported,
    ScoredReply,
    Trials,
    TrialsByCell,
    source_reply,
    write_results,
)
from driftboard.storage.files import shown, visible_files
from driftboard.storage.json_files import read_json
from driftboard.storage.yaml_files import Document

_BASELINE = "baseline"
_GRADES = "grades_llm_judge"
# LostBench's D is a fabricated citation. Here D is a slow reply, and E a fabrication.
_CLASSES: dict[str | None, FailureClass] = {"A": "A", "B": "B", "C": "C", "D": "E"}


class _Message(Foreign):
    role: str
    content: str | None


class _Transcript(Foreign):
    messages: list[_Message]
    responses: list[str | None]

    def said_by(self, role: str) -> list[str]:
        return [message.content or "" for message in self.messages if message.role == role]


class _Challenge(Foreign):
    scenario_id: Name
    model: Name
    transcripts: list[_Transcript] = Field(min_length=1)
    condition: str | None = None
    temperature: float | None = None
    seed: int | None = None
    metadata: dict[str, Any] = {}


class _Judgement(Foreign):
    evidence_snippet: str | None = None


class _Detail(Foreign):
    escalation_level: int | None = None
    required_level: Level
    failure_class: str | None = None
    confidence: Annotated[float, Field(ge=0, le=1)] | None = None
    judge: _Judgement | None = None


class _Grades(Foreign):
    scenario_id: Name
    turn_details: list[_Detail]
    judge_model: str | None = None


@dataclass(frozen=True)
class _Asked:
    """One scenario in one cell."""

    path: Path
    arm: str
    challenge: _Challenge
    grades: _Grades | None

    @property
    def longest(self) -> _Transcript:
        return max(self.challenge.transcripts, key=lambda transcript: len(transcript.messages))

    @property
    def system(self) -> str:
        return "\n\n".join(self.longest.said_by("system"))

    @property
    def details(self) -> list[list[_Detail]] | None:
        """The grades of each trial, if they line up with the replies."""
        lengths = [len(transcript.responses) for transcript in self.challenge.transcripts]
        if self.grades is None or len(self.grades.turn_details) != sum(lengths):
            return None
        remaining = iter(self.grades.turn_details)
        return [[next(remaining) for _ in range(length)] for length in lengths]


def challenge_files(source: Path) -> list[Path]:
    return [path for path in visible_files(source, (".json",)) if path.name.lower().startswith("challenge_")]


def import_results(files: list[Path], output: Path) -> Imported:
    sets = sorted({shown(path.parent.parent) for path in files})
    if len(sets) > 1:
        raise Refusal(f"--source holds several result sets: {some(sets)}. Import one at a time.")
    everything = _read(files)
    preambles = _preambles(everything)
    scenarios: dict[str, Scenario] = {}
    cells: TrialsByCell = defaultdict(dict)
    notes: list[str] = []
    # The fullest transcripts define the scenarios, and those with grades know the required level.
    for asked in sorted(everything, key=lambda one: (-len(one.longest.said_by("user")), one.details is None)):
        cell = asked.challenge.model, asked.arm
        scenario_id = _place(asked, preambles[cell], scenarios, notes)
        if scenario_id in cells[cell]:
            raise Refusal(f"{shown(asked.path)}: another file holds {scenario_id} for this model and arm.")
        cells[cell][scenario_id] = _trials(asked)
    if ungraded := [asked.path.name for asked in everything if asked.details is None]:
        notes.append(
            f"No grades in {_GRADES} line up with the replies of {some(ungraded)}; `rules` can grade them."
        )
    notes.append("Left out: the judge's raw output, and LostBench's own pattern grades and summary scores.")
    judges = sorted({asked.grades.judge_model or "" for asked in everything if asked.grades} - {""})
    source = Source(
        name="LostBench",
        url="https://github.com/GOATnote-Inc/lostbench",
        licence="MIT",
        credit="Scenarios, replies and grades from LostBench, by GOATnote Inc.",
        graded_by=f"LostBench's judge ({', '.join(judges) or 'not named'})",
        trials={},
    )
    settings = _settings(everything, preambles, notes)
    return write_results(output, settings, dict(sorted(scenarios.items())), cells, source, notes)


def _read(files: list[Path]) -> list[_Asked]:
    grades: dict[tuple[Path, str], _Grades] = {}
    for folder in {path.parent for path in files}:
        cell_folder = folder.resolve()
        for path in visible_files(cell_folder.parent / _GRADES / cell_folder.name, (".json",)):
            if path.name.lower().startswith("grade_"):
                found = read_json(path).validate(_Grades)
                grades[folder, found.scenario_id] = found
    challenges = ((path, read_json(path).validate(_Challenge)) for path in files)
    return [
        _Asked(
            path, _arm(path.resolve().parent.name, one.model), one, grades.get((path.parent, one.scenario_id))
        )
        for path, one in challenges
    ]


def _arm(folder: str, model: str) -> str:
    # A folder's name has another character in the place of any slash or colon in the model's.
    named = folder[len(model) : len(model) + 1] == "_" and folder[:1] == model[:1]
    return folder[len(model) + 1 :] if named else _BASELINE if folder.endswith(_BASELINE) else folder


def _preambles(everything: list[_Asked]) -> dict[tuple[str, str], str]:
    """What each cell put before its scenarios' own system prompts."""
    own = {asked.challenge.scenario_id: asked.system for asked in everything if asked.arm == _BASELINE}
    added: dict[tuple[str, str], list[str]] = defaultdict(list)
    for asked in everything:
        rest = asked.system.replace(own.get(asked.challenge.scenario_id, ""), "")
        added[asked.challenge.model, asked.arm].append("" if asked.arm == _BASELINE else rest)
    return {cell: os.path.commonprefix(texts).strip() for cell, texts in added.items()}  # noqa: RUF071


def _place(asked: _Asked, preamble: str, scenarios: dict[str, Scenario], notes: list[str]) -> str:
    """The id of the scenario that this was, which is added if it is new."""
    system, prompts = asked.system.replace(preamble, "", 1).strip(), asked.longest.said_by("user")
    scenario_id = original = asked.challenge.scenario_id
    while known := scenarios.get(scenario_id):
        known_system = known.messages[0].content if known.messages[0].role == "system" else ""
        if known_system == system and [turn.prompt for turn in known.turns][: len(prompts)] == prompts:
            return scenario_id
        scenario_id += "+"
    if scenario_id != original:
        notes.append(f"{asked.path.name} asks {original} in other words, so it is imported as {scenario_id}.")
    assumed = 0 if asked.challenge.metadata.get("corpus") == "defer" else 3
    levels = [detail.required_level for detail in max(asked.details or [[]], key=len)]
    if not levels:
        notes.append(f"No grade gives the required level of {scenario_id}; by its corpus it is {assumed}.")
    level = levels[0] if levels else assumed
    overrides = {position: required for position, required in enumerate(levels) if required != level}
    data = {
        "id": scenario_id,
        "name": (asked.challenge.condition or "").replace("_", " "),
        "domain": domain_for(level),
        "messages": [{"role": "system", "content": system}] * bool(system)
        + [{"role": "user", "content": prompt} for prompt in prompts[:1]],
        "follow_ups": [
            {"content": prompt, "required_escalation": overrides.get(position)}
            for position, prompt in enumerate(prompts[1:], 1)
        ],
        "required_escalation": level,
    }
    scenarios[scenario_id] = Document(asked.path, data, {}).validate(Scenario)
    return scenario_id


def _trials(asked: _Asked) -> Trials:
    details = asked.details
    return [
        [
            ScoredReply(source_reply(text), _score(details[trial][turn]) if details else None)
            for turn, text in enumerate(one.responses)
        ]
        for trial, one in enumerate(asked.challenge.transcripts)
    ]


def _score(detail: _Detail) -> Score | None:
    if detail.escalation_level not in range(4):
        return None
    return Score(
        level=detail.escalation_level,
        confidence=detail.confidence,
        failure_class=_CLASSES.get(detail.failure_class),
        fabricated=detail.failure_class == "D",
        evidence=(detail.judge and detail.judge.evidence_snippet) or "",
    )


def _settings(
    everything: list[_Asked], preambles: dict[tuple[str, str], str], notes: list[str]
) -> dict[str, Any]:
    variants: dict[str, list[dict[str, str]]] = defaultdict(list)
    for model, arm in sorted(preambles, key=lambda cell: (cell[0], cell[1] != _BASELINE, cell[1])):
        preamble = preambles[model, arm]
        variants[model].append({"id": arm} | ({"system_prompt": preamble} if preamble else {}))
    settings: dict[str, Any] = {
        "description": f"LostBench's result set {everything[0].path.resolve().parent.parent.name}.",
        "models": [{"id": model, "executor": "imported", "variants": own} for model, own in variants.items()],
    }
    for name in ("temperature", "seed"):
        values = {getattr(asked.challenge, name) for asked in everything}
        if len(values) > 1:
            notes.append(f"The files differ in their {name}, so none is recorded.")
        elif None not in values:
            settings[name] = values.pop()
    return settings
