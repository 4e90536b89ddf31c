"""Inspect's logs, in its `.eval` and `.json` formats."""

import json
import math
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import Field

from driftboard.core import limits
from driftboard.core.digests import digest_data
from driftboard.core.errors import Refusal
from driftboard.core.manifest import Source
from driftboard.core.messages import ToolCall
from driftboard.core.replies import Reply, Timing, Usage
from driftboard.importers.task_logs import LogOptions, Sample, SampleScore, TaskLog, import_task_logs
from driftboard.importers.writing import Foreign, Imported, source_reply
from driftboard.providers.vendors import FINISH_REASONS
from driftboard.storage.files import shown, visible_files
from driftboard.storage.json_files import parse_json, read_json
from driftboard.storage.yaml_files import Document

if sys.version_info >= (3, 14):
    import zipfile

    from compression.zstd import ZstdError
else:
    from backports.zstd import ZstdError, zipfile

_INSPECT = Source(
    name="Inspect",
    url="https://inspect.aisi.org.uk",
    licence="MIT",
    credit="Made with Inspect, by the UK AI Security Institute. The task has terms of its own.",
    graded_by="Inspect's score",
    trials={},
)
# As Inspect's own metrics read them.
_VALUES = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}
_ATTACHMENT = "attachment://"


class _Part(Foreign):
    type: str
    text: str = ""
    reasoning: str = ""
    redacted: bool = False


class _Call(Foreign):
    id: str = ""
    function: str
    arguments: dict[str, Any] = {}


class _ToolError(Foreign):
    message: str = ""


class _Message(Foreign):
    id: str | None = None
    role: str
    source: str | None = None
    content: str | list[_Part] = ""
    tool_calls: list[_Call] | None = None
    tool_call_id: str | list[str] | None = None
    error: _ToolError | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, str):
            return self.content or (self.error.message if self.error else "")
        parts = (one for one in self.content if one.type != "reasoning")
        return "\n".join(one.text if one.type == "text" else f"[{one.type}]" for one in parts)

    @property
    def reasoning(self) -> str:
        parts = [] if isinstance(self.content, str) else self.content
        return "\n\n".join(one.reasoning for one in parts if one.reasoning and not one.redacted)

    @property
    def calls(self) -> tuple[ToolCall, ...]:
        return tuple(
            ToolCall(one.function, json.dumps(one.arguments), one.id) for one in self.tool_calls or ()
        )


class _Choice(Foreign):
    message: _Message
    stop_reason: str | None = None


class _Usage(Foreign):
    input_tokens: int = 0
    output_tokens: int = 0
    input_tokens_cache_read: int | None = None
    input_tokens_cache_write: int | None = None


class _Output(Foreign):
    choices: list[_Choice] = []
    usage: _Usage | None = None
    time: float | None = None


class _Tool(Foreign):
    name: str
    description: str = ""
    parameters: dict[str, Any] = {}


class _ModelEvent(Foreign):
    output: _Output = _Output()
    tools: list[_Tool] = []
    cache: str | None = None


class _Score(Foreign):
    value: Any = None
    explanation: str | None = None


class _Sample(Foreign):
    id: str
    epoch: int = 1
    input: str | list[_Message]
    target: str | list[str] = ""
    choices: list[str] | None = None
    messages: list[_Message] = []
    output: _Output = _Output()
    scores: dict[str, _Score] | None = None
    metadata: dict[str, Any] | None = None
    events: list[_ModelEvent] = []


class _Settings(Foreign):
    epochs_reducer: list[str] | None = None


class _Eval(Foreign):
    task: str
    model: str
    created: str = ""
    config: _Settings = _Settings()
    generation: dict[str, Any] = Field({}, alias="model_generate_config")


class _Plan(Foreign):
    config: dict[str, Any] = {}


class _Header(Foreign):
    status: str = "started"
    eval: _Eval
    plan: _Plan = _Plan()


def import_inspect(source: Path, output: Path, options: LogOptions) -> Imported:
    files = [source] if source.is_file() else visible_files(source, (".eval", ".json"))
    logs = [log for path in files if (log := _read(path))]
    if not logs:
        raise Refusal(
            f"--source: {shown(source)} holds no log of Inspect. Name a .eval or .json log, or a folder."
        )
    return import_task_logs(logs, output, options, _INSPECT)


def _read(path: Path) -> TaskLog | None:
    """None for JSON that is no log, such as the listing that an eval set keeps."""
    parts = _archive(path) if path.suffix.lower() == ".eval" else _whole(path)
    if not isinstance(first := next(parts, None), dict) or "eval" not in first:
        return None
    header = Document(path, first, {}).validate(_Header)
    # A sample that was run again is in an archive twice, and the last counts.
    read = (Document(path, _sample_data(data), {}).validate(_Sample) for data in parts)
    samples = {(one.epoch, one.id): _sample(one) for one in read}
    about, name = header.eval, shown(path)
    notes = [f"{name} has the status `{header.status}`, so it may lack samples."] * (
        header.status != "success"
    )
    if about.config.epochs_reducer not in (None, ["mean"]):
        notes.append(f"{name}: epochs are averaged here, which is not how the log reduces them.")
    return TaskLog(
        path,
        about.task,
        about.model,
        about.created,
        [samples[key] for key in sorted(samples, key=lambda key: (key[0], len(key[1]), key[1]))],
        about.generation | header.plan.config,
        simulated=about.model.startswith("mockllm/"),
        notes=notes,
    )


def _whole(path: Path) -> Iterator[Any]:
    """The header, and then each sample."""
    yield (data := read_json(path).data)
    yield from data.get("samples") or ()


def _archive(path: Path) -> Iterator[Any]:
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            header = "header.json" if "header.json" in names else "_journal/start.json"
            for name in [
                header,
                *(name for name in names if name.startswith("samples/") and name.endswith(".json")),
            ]:
                if archive.getinfo(name).file_size > limits.TABLE_BYTES:
                    raise Refusal(
                        f"{shown(path)}: {name} is over the limit of {limits.TABLE_BYTES // 1_000_000} MB."
                    )
                yield parse_json(archive.read(name).decode("utf-8", "replace"), f"{shown(path)}: {name}")
    except (zipfile.BadZipFile, KeyError, ZstdError, EOFError, OSError, zlib.error):
        raise Refusal(
            f"{shown(path)}: not a whole log of Inspect. Copy it again, once its run has ended."
        ) from None


def _sample_data(data: Any) -> Any:
    """With only the events that are read, and with each long text where the log refers to it."""
    if not isinstance(data, dict):
        return data
    attachments = data["attachments"] if isinstance(data.get("attachments"), dict) else {}

    def resolved(value: Any) -> Any:
        if isinstance(value, str) and value.startswith(_ATTACHMENT):
            return attachments.get(value.removeprefix(_ATTACHMENT), value)
        if isinstance(value, dict):
            return {key: resolved(item) for key, item in value.items()}
        return list(map(resolved, value)) if isinstance(value, list) else value

    events = [
        {key: event[key] for key in _ModelEvent.model_fields if key in event}
        for event in (data["events"] if isinstance(data.get("events"), list) else ())
        if isinstance(event, dict) and event.get("event") == "model"
    ]
    return resolved({key: data[key] for key in _Sample.model_fields if key in data} | {"events": events})


def _sample(logged: _Sample) -> Sample:
    given = [_Message(role="user", content=logged.input)] if isinstance(logged.input, str) else logged.input
    messages = logged.messages or [*given, *(choice.message for choice in logged.output.choices[:1])]
    start = _first_reply(messages, given)
    target = logged.target if isinstance(logged.target, str) else " or ".join(logged.target)
    domain = (logged.metadata or {}).get("domain")
    sample = Sample(
        logged.id,
        digest_data([[one.text for one in given if one.role != "system"], sorted(logged.choices or ())]),
        [
            _opening_message(one)
            for one in messages[:start]
            if one.text.strip() or one.role == "tool" or one.calls
        ],
        [],
        dict(_scores(logged.scores or {})),
        tools=[
            tool.model_dump(include={"name", "description", "parameters"})
            for event in logged.events[:1]
            for tool in event.tools
        ],
        target=target,
        domain=domain if isinstance(domain, str) and domain.strip() else None,
    )
    _add_replies(sample, messages[start:], logged)
    return sample


def _first_reply(messages: list[_Message], given: list[_Message]) -> int:
    """The place of the first message that the model wrote. Earlier ones of its role are examples."""
    spoken = [at for at, one in enumerate(messages) if one.role == "assistant"]
    generated = [at for at in spoken if messages[at].source == "generate"]
    start = (generated or spoken[sum(one.role == "assistant" for one in given) :] or [len(messages)])[0]
    while start and messages[start - 1].role in ("assistant", "system"):  # a prefill is no turn to ask
        start -= 1
    return start


def _opening_message(message: _Message) -> dict[str, Any]:
    data: dict[str, Any] = {"role": message.role, "content": message.text}
    if message.calls:
        data["tool_calls"] = [
            {"id": one.id, "name": one.name, "arguments": one.arguments} for one in message.calls
        ]
    if message.role == "tool":
        data["tool_call_id"] = message.tool_call_id
    return data


def _add_replies(sample: Sample, messages: list[_Message], logged: _Sample) -> None:
    events = {
        choice.message.id: (event, choice)
        for event in (_ModelEvent(output=logged.output), *logged.events)
        for choice in event.output.choices
        if choice.message.id
    }
    spoken = [at for at, one in enumerate(messages) if one.role == "assistant"]
    sample.replayable = spoken[:1] == [0] and len(spoken) <= limits.STEPS
    for at, end in zip(spoken, [*spoken[1:], None], strict=False):
        message, after = messages[at], messages[at + 1 : end]
        results = {str(one.tool_call_id): one.text for one in after if one.role == "tool"}
        said = [one.text for one in after if one.role != "tool"]
        goes_on = end is not None and bool(message.calls) and not said
        if end is not None and not goes_on:
            sample.follow_ups.append("\n\n".join(said))
            sample.replayable &= bool(sample.follow_ups[-1].strip())
        returned = tuple(results.get(call.id, "") for call in message.calls if goes_on)
        event, choice = events.get(message.id or "", (None, None))
        sample.replies.append(_reply(message, event, choice, returned))
    if not sample.replies and sample.scores and logged.output.choices:
        sample.replies.append(_reply(logged.output.choices[0].message, None, logged.output.choices[0], ()))


def _reply(
    message: _Message, event: _ModelEvent | None, choice: _Choice | None, results: tuple[str, ...]
) -> Reply:
    output = event.output if event else _Output()
    cached, usage = bool(event and event.cache == "read"), Usage()
    if used := output.usage:
        reused = (used.input_tokens_cache_read or 0) + (used.input_tokens_cache_write or 0)
        usage = Usage(used.input_tokens + reused, used.output_tokens)
    return source_reply(
        message.text,
        message.reasoning,
        FINISH_REASONS.get((choice and choice.stop_reason) or "", "finished"),
        message.calls,
        tool_results=results,
        usage=usage,
        timing=Timing(None if cached or output.time is None else round(output.time * 1000, 3)),
        cached=cached,
    )


def _scores(scores: dict[str, _Score]) -> Iterator[tuple[str, SampleScore]]:
    for name, score in scores.items():
        parts = (
            {f".{key}": one for key, one in score.value.items()}
            if isinstance(score.value, dict)
            else {"": score.value}
        )
        for suffix, value in parts.items():
            yield name + suffix, SampleScore(_number(value), score.explanation or "")


def _number(value: Any) -> float | str | None:
    if value is None:
        return None
    try:
        number = float(
            _VALUES.get(value, _WORDS.get(value.lower(), value)) if isinstance(value, str) else value
        )
    except (TypeError, ValueError, OverflowError):
        return str(value)
    return None if math.isnan(number) else number
