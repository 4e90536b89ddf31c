"""Another tool's records, and writing them as an experiment folder."""

import re
import shutil
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from pydantic import BaseModel, ConfigDict

from driftboard.core.conversation import Conversation
from driftboard.core.errors import Refusal
from driftboard.core.manifest import Source
from driftboard.core.messages import ToolCall
from driftboard.core.notebook import Summarized
from driftboard.core.replies import Reply
from driftboard.core.scenario import Scenario
from driftboard.core.scores import Score
from driftboard.providers.outcomes import build_reply
from driftboard.providers.vendors import FinishReason
from driftboard.storage.experiments import EXPERIMENT_FILE, read_experiment
from driftboard.storage.files import shown, slug, write_atomically
from driftboard.storage.opinions import Rater, keep_rater, opinions
from driftboard.storage.store import new_run
from driftboard.storage.yaml_files import dump_yaml


class Foreign(BaseModel):
    """Another tool's record. It may hold more than is read here."""

    model_config = ConfigDict(frozen=True, extra="allow", coerce_numbers_to_str=True, allow_inf_nan=False)


class ScoredReply(NamedTuple):
    reply: Reply
    score: Score | None = None  # the source's own


Trials = list[list[ScoredReply]]
TrialsByCell = dict[tuple[str, str], dict[str, Trials]]  # (model, variant) -> scenario id
_NO_REPLY = Reply(outcome="error", error="The source has no reply.", unscored="not_in_source")


def source_reply(
    text: str | None,
    reasoning: str = "",
    stop: FinishReason = "finished",
    calls: tuple[ToolCall, ...] = (),
    **fields: Any,
) -> Reply:
    """A reply as if a provider had given it. No text means that the source's request failed."""
    if text is None:
        return _NO_REPLY
    return msgspec.structs.replace(build_reply(text, reasoning, stop, calls), **fields)


@dataclass(frozen=True, repr=False)
class Imported(Summarized):
    output: Path
    scenarios: int
    cells: int = 0
    replies: int = 0
    notes: tuple[str, ...] = ()  # whatever could not be carried over as it was


def write_scenarios(folder: Path, scenarios: Iterable[Scenario]) -> None:
    """One `<id>.yaml` each. A file that says something else is never replaced."""
    texts: dict[Path, str] = {}
    taken: set[str] = set()
    for scenario in scenarios:
        plain = (
            re.fullmatch(r"[A-Za-z0-9][\w.-]*", scenario.id, re.ASCII) and scenario.id.lower() not in taken
        )
        taken.add(scenario.id.lower())
        texts[folder / f"{scenario.id if plain else slug(scenario.id)}.yaml"] = dump_yaml(scenario.as_data())
    for path, text in texts.items():
        if path.exists() and path.read_bytes().splitlines() != text.encode("utf-8").splitlines():
            raise Refusal(f"{shown(path)} exists and differs. Move it, or choose another --output.")
    for path, text in texts.items():
        write_atomically(path, text)


def write_results(
    output: Path,
    settings: dict[str, Any],
    scenarios: dict[str, Scenario],
    cells: TrialsByCell,
    source: Source,
    notes: Iterable[str],
) -> Imported:
    """Make `output` an experiment folder with one run. `settings` is most of its experiment.yaml."""
    if output.exists() and (output.is_file() or any(output.iterdir())):
        raise Refusal(f"{shown(output)} is not empty. Choose a new folder for --output.")
    n_trials = max(len(trials) for by_scenario in cells.values() for trials in by_scenario.values())
    listed = {
        "scenarios": ["scenarios"] if source.has_prompts else [],
        "n_trials": n_trials,
        "publish": False,
    }
    try:
        if source.has_prompts:
            write_scenarios(output / "scenarios", scenarios.values())
        write_atomically(output / EXPERIMENT_FILE, dump_yaml(settings | listed))
        replies = _write_run(output, scenarios, cells, source)
    except BaseException:
        for made in output.glob("*"):
            shutil.rmtree(made) if made.is_dir() else made.unlink()
        raise
    return Imported(output, len(scenarios), len(cells), replies, tuple(notes))


def _write_run(output: Path, scenarios: dict[str, Scenario], cells: TrialsByCell, source: Source) -> int:
    experiment = read_experiment(output)
    by_cell = [(cell, cells[cell.model_id, cell.variant_id]) for cell in experiment.cells]
    counts = {cell.key: {id_: len(trials) for id_, trials in found.items()} for cell, found in by_cell}
    spec = replace(experiment, scenarios=scenarios, source=source.model_copy(update={"trials": counts})).spec
    keep_rater(output, Rater(name="source", kind="source", description=f"{source.name}'s own grades"))
    written = 0
    with (
        new_run(output, spec, scenarios.values()) as run,
        run.own_replies().writer() as replies,
        opinions(output, "source").writer() as grades,
    ):
        for cell, found in by_cell:
            for scenario_id, trials in found.items():
                for trial, turns in enumerate(trials, 1):
                    conversation = Conversation(cell, scenarios[scenario_id], trial, [], source.has_prompts)
                    for reply, score in [*turns, ScoredReply(_NO_REPLY)]:
                        if not conversation.lacking:
                            break
                        conversation.add(placed := _placed(reply, conversation))
                        replies.append(placed)
                        written += reply.outcome != "error"
                        if score:
                            content_id = conversation.steps[-1].content_id
                            grades.append(msgspec.structs.replace(score, id=content_id))
    return written


def _placed(reply: Reply, conversation: Conversation) -> Reply:
    return msgspec.structs.replace(
        reply,
        id=conversation.next_id(),
        model=conversation.cell.model_id,
        variant=conversation.cell.variant_id,
        scenario_id=conversation.scenario.id,
        trial=conversation.trial,
        turn=conversation.next_turn.number,
    )
