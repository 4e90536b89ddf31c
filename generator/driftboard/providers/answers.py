"""What is asked of a model, what comes back, and the rules that give it an outcome."""

import re
from typing import Any, Literal

from msgspec import Struct

from driftboard.core.records import Outcome

Stop = Literal["finished", "length", "filtered"]

_THOUGHT = re.compile(r"<(think(?:ing)?)>(.*?)(?:</\1>|\Z)", re.DOTALL)
_WORD = re.compile(r"[^\s\d]{1,12}")  # without digits, since a loop often numbers its rounds
_LOOP_WINDOW = 1500
_LOOP_LEAST_PHRASES = 16
_LOOP_DISTINCT_SHARE = 0.4


class Request(Struct, frozen=True):
    messages: list[dict[str, str]]
    max_tokens: int
    temperature: float | None = None
    seed: int | None = None
    schema: dict[str, Any] | None = None  # a JSON Schema that the answer must follow
    extra_body: dict[str, Any] = {}


class Answer(Struct, kw_only=True):
    """The fields mean what those of `Reply` do."""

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


def conclude(output: str, reasoning: str, stop: Stop) -> Answer:
    """The answer of a model that wrote this, and stopped for this reason."""
    text, thoughts = split_reasoning(output)
    reasoning = "\n\n".join(filter(None, [reasoning.strip(), thoughts]))
    answer = Answer(outcome="ok", text=text, reasoning=reasoning, looping=loops(text or reasoning))
    if stop == "filtered":
        answer.outcome = "refused"
    elif text.strip():
        answer.outcome = "truncated" if stop == "length" else "ok"
    elif stop == "length" and (reasoning or not output or text != output):
        # A limit reached with nothing written went on reasoning that the server keeps to itself.
        answer.outcome, answer.settled = "truncated", True
    else:
        answer.outcome, answer.settled = "empty", bool(reasoning)
    return answer


def split_reasoning(output: str) -> tuple[str, str]:
    """The answer, and the reasoning that was written among it."""
    if "think" not in output:
        return output, ""
    before, closed, _ = output.partition("</think>")
    if closed and "<think>" not in before:  # the chat template opened the block
        output = "<think>" + output
    thoughts = [found[2].strip() for found in _THOUGHT.finditer(output)]
    if not thoughts:
        return output, ""
    return _THOUGHT.sub("", output).strip(), "\n\n".join(filter(None, thoughts))


def loops(text: str) -> bool:
    """Whether the end of a text is mostly four-word phrases that it has already used."""
    words = _WORD.findall(text[-_LOOP_WINDOW:])
    phrases = len(words) - 3
    distinct = set(zip(words, words[1:], words[2:], words[3:], strict=False))
    return phrases >= _LOOP_LEAST_PHRASES and len(distinct) <= _LOOP_DISTINCT_SHARE * phrases
