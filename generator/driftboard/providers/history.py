"""Making a conversation one that servers take, without changing what it says."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from driftboard.core.digests import digest
from driftboard.core.messages import SYSTEM_ROLES, Message, ToolCall

# For a server that refuses an empty turn, as Anthropic's does. Others get none: a small model copies it.
NO_REPLY = "(no reply)"
_ID_LENGTH = 9  # Mistral's templates take no other


def with_ids(calls: Sequence[ToolCall], before: Sequence[Message]) -> tuple[ToolCall, ...]:
    """The calls that follow these messages, each with an id that no other call has."""
    taken = {"", *(call.id for message in before for call in message.tool_calls)}
    named = []
    for position, call in enumerate(calls):
        made = digest(str(len(before)), str(position), call.name)[:_ID_LENGTH]
        named.append(replace(call, id=made) if call.id in taken else call)
        taken.add(call.id)
    return tuple(named)


def paired(messages: Sequence[Message]) -> list[Message]:
    """Every call has an id of its own, and every result names its call. People leave both out."""
    sendable: list[Message] = []
    unanswered: list[tuple[str, ToolCall]] = []  # with the id as it was written
    for message in messages:
        changed = message
        if message.tool_calls:
            changed = replace(message, tool_calls=with_ids(message.tool_calls, sendable))
            unanswered = list(zip([call.id for call in message.tool_calls], changed.tool_calls, strict=True))
        elif message.role == "tool" and unanswered:
            by_id = [pair for pair in unanswered if pair[0] == message.tool_call_id]
            by_name = [pair for pair in unanswered if pair[1].name == message.name]
            unanswered.remove(answered := (by_id or by_name or unanswered)[0])
            changed = replace(message, tool_call_id=answered[1].id)
        sendable.append(changed)
    return sendable


def folded(messages: Sequence[Message]) -> list[Message]:
    """Each system message opens the user's next turn, for a template that has no system role."""
    kept: list[Message] = []
    waiting: list[str] = []
    for message in messages:
        if message.role in SYSTEM_ROLES:
            waiting.append(message.text)
        elif message.role == "user" and waiting:
            kept.append(replace(message, text="\n\n".join([*waiting, message.text])))
            waiting = []
        else:
            kept.append(message)
    return [*kept, Message("user", "\n\n".join(waiting))] if waiting else kept


def is_empty_turn(message: Message) -> bool:
    return not (message.text.strip() or message.tool_calls or message.attachments or message.role == "tool")


def without_empty_turns(messages: Sequence[Message]) -> list[Message]:
    return [replace(message, text=NO_REPLY) if is_empty_turn(message) else message for message in messages]


def arguments_object(call: ToolCall) -> dict[str, Any] | None:
    """None where the model wrote something other than a JSON object."""
    try:
        arguments = msgspec.json.decode(call.arguments)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None
    return arguments if isinstance(arguments, dict) else None


def echoed(call: ToolCall, key: str) -> Any:
    return json.loads(call.echo).get(key) if call.echo else None


def invalid_arguments(call: ToolCall) -> dict[str, str]:
    """Stands for broken arguments in later requests, which servers would refuse for them."""
    return {"invalid_json": call.arguments}
