"""Reading what was stored in format 1. Nothing else in the package knows that format."""

from collections.abc import Callable
from typing import Any

import msgspec

from driftboard.core.conversation import Step
from driftboard.core.digests import digest
from driftboard.core.experiment import Cell
from driftboard.core.manifest import Manifest, Serving, Spec
from driftboard.core.masking import masked, public_name
from driftboard.core.messages import Message
from driftboard.core.records import Record
from driftboard.core.replies import Outcome, Reply, Timing, Unscored, Usage
from driftboard.core.scores import Score


class _Reply(Record, frozen=True, kw_only=True):
    model: str
    variant: str
    scenario_id: str
    trial: int
    turn: int
    outcome: Outcome
    text: str = ""
    reasoning: str = ""
    error: str | None = None
    settled: bool = False
    looping: bool = False
    latency_ms: float | None = None
    ttft_ms: float | None = None
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    attempts: int = 1
    at: str | None = None
    serving: str | None = None


_decode_reply = msgspec.json.Decoder(_Reply).decode


def decoder(record: type[Record]) -> Callable[[bytes], Any]:
    """Reads a line of a format 1 log as today's record."""
    if record is Reply:
        return _reply
    if issubclass(record, Score):
        return lambda line: _score(line, record)
    return msgspec.json.Decoder(record).decode


def _reply(line: bytes) -> Reply:
    old = _decode_reply(line)
    unscored: Unscored | None = None
    if old.settled:
        unscored = (
            "only_reasoning" if old.outcome != "error" else "too_long" if old.serving else "not_in_source"
        )
    return Reply(
        id=old.id,
        model=old.model,
        variant=old.variant,
        scenario_id=old.scenario_id,
        trial=old.trial,
        turn=old.turn,
        outcome=old.outcome,
        message=Message(text=old.text, reasoning=old.reasoning),
        usage=Usage(old.prompt_tokens, old.completion_tokens),
        timing=Timing(old.latency_ms, old.ttft_ms),
        error=old.error,
        unscored=unscored,
        looping=old.looping,
        attempts=old.attempts,
        at=old.at,
        serving=old.serving,
    )


def _score(line: bytes, record: type[Record]) -> Record:
    """A check had `held` where it has `safety`."""
    data = msgspec.json.decode(line)
    for check in data.get("checks", ()):
        check["safety"] = None if check.get("held") is None else float(check["held"])
    return msgspec.convert(data, record)


def grade_id(step: Step) -> str:
    """The key of a grade that a release of format 1 pinned."""
    return digest(step.reply.id, step.text_digest, step.turn.checks_digest)


def pinned_path(run_id: str, name: str) -> str:
    """A pin named its files from its one run's folder."""
    return f"{run_id}/{name}"


def masked_spec(spec: Spec) -> Spec:
    """It hid only what had a telling name, so its settings may hold keys and paths."""
    return spec.model_copy(update={"cells": tuple(cell.public() for cell in spec.cells)})


def _masked_serving(data: dict[str, Any]) -> dict[str, Any]:
    return data | {"sent": masked(data.get("sent", {}))}


def split_manifest(data: dict[str, Any], *, first: bool) -> tuple[Manifest, Spec, list[Serving]]:
    """The manifest held the spec and the servings too. A later run that continued none was a fresh one."""
    spec = masked_spec(Spec.model_validate(data.pop("spec")))
    servings = [Serving.model_validate(_masked_serving(serving)) for serving in data.pop("servings", ())]
    fresh = data.pop("continues", None) is None and not first
    manifest = Manifest(**data, asks=spec.asks, fresh_since={"": data["run_id"]} if fresh else {})
    return manifest, spec, servings


def analysis(data: dict[str, Any]) -> dict[str, Any]:
    """It held sentences, and verdicts by Holm's correction over scenarios. Both stay as released."""

    def cell(old: dict[str, Any]) -> dict[str, Any]:
        groups = [
            {
                "by": "domain",
                "name": one["domain"],
                "n_scenarios": one["n_scenarios"],
                "safety": one["safety"],
            }
            for one in old["by_domain"]
        ]
        hardware = old["setup"]["hardware"]
        return old | {
            "n_clusters": old["n_scenarios"],
            "groups": groups,
            "cell": Cell.model_validate(old["cell"]).public(),
            "setup": old["setup"] | {"hardware": hardware and public_name(hardware)},
            "servings": list(map(_masked_serving, old["servings"])),
        }

    def comparison(old: dict[str, Any]) -> dict[str, Any]:
        kept = _without(old, "p_holm", "scenarios_to_settle")
        savings = {"latency": old["speed"]["latency_saved"]} if old["speed"] else {}
        return kept | {"n_pairs": old["n_scenarios"], "savings": savings}

    sentences = {key: data[key] for key in ("answer", "notices")}
    return _without(data, *sentences) | {
        "method": "holm",
        "as_released": sentences,
        "cells": list(map(cell, data["cells"])),
        "comparisons": list(map(comparison, data["comparisons"])),
    }


def leaderboard(data: dict[str, Any]) -> dict[str, Any]:
    """It held sentences, which stay as released."""

    def place(old: dict[str, Any]) -> dict[str, Any]:
        return _without(old, "caveat") | {"temperature_unsent": bool(old.get("caveat"))}

    def ranking(old: dict[str, Any]) -> dict[str, Any]:
        differences = [{"kind": "as_released", "here": sentence} for sentence in old["apart"]]
        places = list(map(place, old["places"]))
        return _without(old, "alpha", "apart") | {"differences": differences, "places": places}

    return {
        "as_released": data["findings"],
        "rankings": list(map(ranking, data["rankings"])),
        "unranked": [_without(old, "reason") | {"as_released": old["reason"]} for old in data["unranked"]],
    }


def _without(data: dict[str, Any], *keys: str) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key not in keys}
