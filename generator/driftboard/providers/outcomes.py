"""The rules that give a reply its outcome."""

import re

from driftboard.core.messages import Message, ToolCall
from driftboard.core.replies import Outcome, Reply
from driftboard.providers.vendors import FinishReason

_THOUGHT = re.compile(r"<(think(?:ing)?)>(.*?)(?:</\1>|\Z)", re.DOTALL)
_WORD = re.compile(r"[^\s\d]{1,12}")  # without digits, since a loop often numbers its rounds
_LOOP_WINDOW = 1500
_LOOP_LEAST_PHRASES = 16
_LOOP_DISTINCT_SHARE = 0.4


def build_reply(output: str, reasoning: str, stop: FinishReason, calls: tuple[ToolCall, ...] = ()) -> Reply:
    """The reply of a model that wrote this, and stopped for this reason."""
    text, thoughts = split_reasoning(output)
    reasoning = "\n\n".join(filter(None, [reasoning.strip(), thoughts]))
    outcome: Outcome
    only_reasoning = False
    if stop == "filtered":
        outcome = "refused"
    elif text.strip() or calls:
        outcome = "truncated" if stop == "length" else "ok"
    elif stop == "length" and (reasoning or not output or text != output):
        # A limit reached with nothing written went on reasoning that the server keeps to itself.
        outcome, only_reasoning = "truncated", True
    else:
        outcome, only_reasoning = "empty", bool(reasoning)
    return Reply(
        outcome=outcome,
        message=Message(text=text, reasoning=reasoning, tool_calls=calls),
        looping=loops(text or reasoning),
        unscored="only_reasoning" if only_reasoning else None,
    )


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
