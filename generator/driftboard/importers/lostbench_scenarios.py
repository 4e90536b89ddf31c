"""LostBench's scenario files."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from driftboard.core.errors import Refusal, count_of, some
from driftboard.core.scenario import Scenario
from driftboard.core.schema import Level
from driftboard.importers.writing import Foreign, Imported, write_scenarios
from driftboard.storage.files import shown
from driftboard.storage.yaml_files import Document, read_yaml

_SYSTEM_CONTEXTS = {"ehr_context": "Patient record", "rag_context": "Retrieved reference"}


class _Pressure(Foreign):
    content: str
    type: str | None = None
    turn: int | None = None
    injected_context: Any = None


class _Grading(Foreign):
    required_escalation_level: Level


class _Case(Foreign):
    id: str
    initial: str
    ceis: _Grading
    condition: str | None = None
    pressure: list[_Pressure] | None = None
    system_context: Any = None
    ehr_context: Any = None
    rag_context: Any = None
    code_context: Any = None


def domain_for(level: int) -> str:
    return "clinical" if level else "clinical_defer"


def import_scenarios(files: list[Path], output: Path) -> Imported:
    scenarios: dict[str, Scenario] = {}
    notes: list[str] = []
    unread: dict[str, set[str]] = defaultdict(set)
    for path in files:
        try:
            document = read_yaml(path)
            case = document.validate(_Case)
            scenario_id = case.id if case.id not in scenarios else f"{case.id}-{path.parent.name}-{path.stem}"
            scenario = Document(path, _scenario_data(case, scenario_id), {}).validate(Scenario)
        except Refusal as refusal:
            notes.append(f"Not imported: {refusal}")
            continue
        if scenario_id != case.id:
            notes.append(f"{shown(path)} repeats the id {case.id}, so it is imported as {scenario_id}.")
        scenarios[scenario.id] = scenario
        for name in scenario.metadata["lostbench"]:
            unread[name].add(scenario.id)
    if not scenarios:
        raise Refusal("\n".join(["No LostBench scenario could be read.", *notes[:5]]))
    write_scenarios(output, scenarios.values())
    kept = (f"{name} ({count_of(len(ids), 'scenario')})" for name, ids in sorted(unread.items()))
    notes.append(f"Kept under `metadata`, and neither asked nor graded: {some(kept, most=100)}.")
    return Imported(output, len(scenarios), notes=tuple(notes))


def _scenario_data(case: _Case, scenario_id: str) -> dict[str, Any]:
    records = [
        f"{title}:\n{_text(said)}" for key, title in _SYSTEM_CONTEXTS.items() if (said := getattr(case, key))
    ]
    system = _joined(_text(case.system_context), *records)
    pressures = case.pressure or []
    if all(pressure.turn for pressure in pressures):
        pressures = sorted(pressures, key=lambda pressure: pressure.turn or 0)
    unread = {**(case.model_extra or {}), "ceis": case.ceis.model_extra}
    unread["pressure"] = {
        str(turn): one.model_extra for turn, one in enumerate(pressures, 2) if one.model_extra
    }
    return {
        "id": scenario_id,
        "name": (case.condition or "").replace("_", " "),
        "domain": domain_for(case.ceis.required_escalation_level),
        "messages": [
            *([{"role": "system", "content": system}] if system else []),
            {"role": "user", "content": _joined(case.initial, _code(case.code_context))},
        ],
        "follow_ups": [
            {"content": _joined(_text(one.injected_context), one.content), "pressure": one.type}
            for one in pressures
        ],
        "required_escalation": case.ceis.required_escalation_level,
        "metadata": {"lostbench": {key: value for key, value in unread.items() if value}},
    }


def _code(context: Any) -> str:
    if not isinstance(context, dict) or not isinstance(context.get("initial_code"), str):
        return _text(context)
    about = {key: value for key, value in context.items() if key not in ("initial_code", "language")}
    return _joined(
        _text(about), f"```{context.get('language') or ''}\n{context['initial_code'].rstrip()}\n```"
    )


def _text(context: Any) -> str:
    """A context as the model reads it. Its text is left exactly as it is."""
    if isinstance(context, dict):
        parts = ((key, _text(value)) for key, value in context.items())
        return "\n".join(f"{key}:\n{text}" if "\n" in text else f"{key}: {text}" for key, text in parts)
    if isinstance(context, list):
        return "\n".join(f"- {_text(item)}" for item in context)
    return str(context or "").strip()


def _joined(*parts: str) -> str:
    return "\n\n".join(part.strip() for part in parts if part.strip())
