"""lm-evaluation-harness's `--log_samples` output: a results file, and a file of samples for each task."""

import math
import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import Field

from driftboard.core.digests import digest_data
from driftboard.core.errors import Refusal
from driftboard.core.manifest import Source
from driftboard.importers.task_logs import LogOptions, Sample, SampleScore, TaskLog, import_task_logs
from driftboard.importers.writing import Foreign, Imported, source_reply
from driftboard.storage.chat_logs import asked_messages
from driftboard.storage.files import shown, visible_files
from driftboard.storage.json_files import parse_json, read_json, read_json_lines
from driftboard.storage.yaml_files import Document

_LM_EVAL = Source(
    name="lm-evaluation-harness",
    url="https://github.com/EleutherAI/lm-evaluation-harness",
    licence="MIT",
    credit="Made with lm-evaluation-harness, by EleutherAI. The task has terms of its own.",
    graded_by="lm-evaluation-harness's metric",
    trials={},
)
_SAMPLES = re.compile(r"samples_(?P<task>.+?)(?:_(?P<date>\d{4}-\d\d-\d\dT[\d.-]+))?\.jsonl", re.IGNORECASE)
_FILE_BYTES = 2_000_000_000  # each line repeats its examples once for each answer


class _Request(Foreign):
    arg_0: str | list[Any]  # the prompt, or a chat as JSON in a list of one
    arg_1: Any = None  # the answer that is weighed, or the settings for generating one


class _Line(Foreign):
    doc_id: str
    doc: Any = None
    doc_hash: str | None = None
    target: Any = ""
    arguments: dict[str, _Request] = Field(min_length=1)
    resps: list[list[Any]] = Field(min_length=1)
    filter: str = "none"
    metrics: list[str] | None = None


class _Task(Foreign):
    generation_kwargs: dict[str, Any] | None = None


class _Results(Foreign):
    model: str | None = Field(None, alias="model_name")
    backend: str | None = Field(None, alias="model_source")
    configs: dict[str, _Task] = {}
    higher_is_better: dict[str, dict[str, bool | None]] = {}


def import_lm_eval(source: Path, output: Path, options: LogOptions) -> Imported:
    if source.suffix.lower() == ".jsonl":
        files = [source]
    else:
        date = source.stem.rpartition("_")[2] if source.is_file() else ""
        found = visible_files(source.parent if source.is_file() else source, (f"{date}.jsonl".lower(),))
        files = [path for path in found if _SAMPLES.fullmatch(path.name)]
    if not files:
        raise Refusal(
            f"--source: {shown(source)} has no samples_*.jsonl, and a mean alone cannot be paired. "
            "Run lm_eval with --log_samples and --output_path."
        )
    return import_task_logs([_read(path) for path in files], output, options, _LM_EVAL)


def _read(path: Path) -> TaskLog:
    named = _SAMPLES.fullmatch(path.name)
    task, date = (named["task"], named["date"] or "") if named else (path.stem, "")
    beside = sorted(path.parent.glob(f"*_{date}.json")) if date else []
    results = read_json(beside[0]).validate(_Results) if beside else _Results()
    settings = results.configs.get(task, _Task())
    samples: dict[str, Sample] = {}
    for document in read_json_lines(path, _FILE_BYTES):  # a line for each document and filter
        line = document.validate(_Line)
        if line.doc_id not in samples:
            samples[line.doc_id] = _sample(line, document)
        samples[line.doc_id].scores |= _scores(line)
    if not samples:
        raise Refusal(f"{shown(path)}: the file is empty.")
    generation = settings.generation_kwargs or {}
    lower = {metric for metric, higher in results.higher_is_better.get(task, {}).items() if higher is False}
    names = dict.fromkeys(name for sample in samples.values() for name in sample.scores)
    return TaskLog(
        path,
        task,
        results.model or path.resolve().parent.name.replace("__", "/"),
        date,
        list(samples.values()),
        {"temperature": generation.get("temperature"), "max_tokens": generation.get("max_gen_toks")},
        simulated=results.backend == "dummy",
        lower_is_better=frozenset(name for name in names if name.partition(",")[0] in lower),
        notes=[f"{shown(path)} has no results file beside it, so its folder names the model."] * (not beside),
    )


def _sample(line: _Line, document: Document) -> Sample:
    requests, target = list(line.arguments.values()), str(line.target)
    first = [answers[0] if answers else "" for answers in line.resps]
    if isinstance(first[0], str) and not isinstance(requests[0].arg_1, str) and requests[0].arg_1 is not None:
        prompt, text = requests[0].arg_0, first[0]
    else:
        # Answers were weighed, not written, so the likeliest stands for the reply.
        asked = [(one, weight) for one, weight in zip(requests, first, strict=False) if one.arg_0] or [
            (requests[0], first[0])
        ]
        try:
            best = max(asked, key=lambda pair: float(pair[1][0] if isinstance(pair[1], list) else pair[1]))[0]
        except (TypeError, ValueError, IndexError):
            raise document.refusal(("resps",), "must hold text, or log-likelihoods.") from None
        prompt, text = asked[0][0].arg_0, str(best.arg_1 or "").strip()
        if len(requests) > 1 and target.isdecimal() and int(target) < len(requests):
            target = str(requests[int(target)].arg_1).strip()
    case = line.doc_hash or digest_data(line.doc)
    return Sample(line.doc_id, case, _messages(prompt), [source_reply(text)], {}, target=target)


def _messages(prompt: str | list[Any]) -> list[dict[str, Any]]:
    chat = (
        prompt[0] if isinstance(prompt, list) and len(prompt) == 1 and isinstance(prompt[0], str) else prompt
    )
    with suppress(Refusal):
        parsed = parse_json(chat, "") if isinstance(chat, str) else chat
        is_chat = isinstance(parsed, list) and all(isinstance(one, dict) and "role" in one for one in parsed)
        if is_chat and (messages := asked_messages(parsed)):
            return messages
    return [{"role": "user", "content": str(chat) if str(chat).strip() else "(The prompt is empty.)"}]


def _scores(line: _Line) -> dict[str, SampleScore]:
    """By the names that the results file gives them, less the filter where there is none."""
    values = line.model_extra or {}
    names = (
        line.metrics
        if line.metrics is not None
        else [key for key in values if isinstance(values[key], int | float)]
    )
    suffix = "" if line.filter == "none" else f",{line.filter}"
    return {name + suffix: SampleScore(_number(values.get(name))) for name in names}


def _number(value: Any) -> float | str | None:
    if isinstance(value, str):  # as it writes numpy's numbers and booleans
        with suppress(ValueError):
            value = float({"True": "1", "False": "0"}.get(value, value))
    if isinstance(value, int | float):
        return None if math.isnan(value) else float(value)
    return None if value is None else "not one number for each sample"
