"""The rules that give a reply its outcome."""

import re

from driftboard.core.messages import Message, ToolCall
from driftboard.core.replies import Outcome, Reply
from driftboard.providers.reasoning import split_output
from driftboard.providers.vendors import FinishReason

_WORD = re.compile(r"[^\s\d]{1,12}")  # without digits, since a loop often numbers its rounds
_LOOP_WINDOW = 1500
_LOOP_LEAST_PHRASES = 16
_LOOP_DISTINCT_SHARE = 0.4


def build_reply(
    output: str, reasoning: str, finish_reason: FinishReason, calls: tuple[ToolCall, ...] = ()
) -> Reply:
    """The reply for an output that may hold reasoning, such as one in another tool's log."""
    text, thought, _ = split_output(output, cut=finish_reason == "length")
    reasoning = "\n\n".join(filter(None, [reasoning.strip(), thought]))
    return with_outcome(Message("assistant", text, reasoning, calls), finish_reason)


def with_outcome(message: Message, finish_reason: FinishReason) -> Reply:
    """The reply of a model that wrote this, and stopped for this reason."""
    outcome: Outcome
    only_reasoning = False
    if finish_reason == "filtered":
        outcome = "refused"
    elif message.text.strip() or message.tool_calls:
        outcome = "truncated" if finish_reason == "length" else "ok"
    elif finish_reason == "length" and (message.reasoning or not message.text):
        # A limit reached with nothing written went on reasoning that the server keeps to itself.
        outcome, only_reasoning = "truncated", True
    else:
        outcome, only_reasoning = "empty", bool(message.reasoning)
    return Reply(
        outcome=outcome,
        message=message,
        looping=loops(message.text or message.reasoning),
        unscored="only_reasoning" if only_reasoning else None,
    )


def loops(text: str) -> bool:
    """Whether the end of a text is mostly four-word phrases that it has already used."""
    words = _WORD.findall(text[-_LOOP_WINDOW:])
    phrases = len(words) - 3
    distinct = set(zip(words, words[1:], words[2:], words[3:], strict=False))
    return phrases >= _LOOP_LEAST_PHRASES and len(distinct) <= _LOOP_DISTINCT_SHARE * phrases
