"""The one message type, from a provider's stream to the dataset."""

from typing import Any, Literal

from msgspec import Struct

Role = Literal["system", "developer", "user", "assistant", "tool"]
SYSTEM_ROLES = ("system", "developer")


class ToolCall(Struct, frozen=True, omit_defaults=True, gc=False):
    name: str
    arguments: str = "{}"  # JSON as the model wrote it, which need not parse
    id: str = ""
    echo: str = ""  # JSON that the server wants back with the call, such as a signed thought; never shown


class Message(Struct, frozen=True, omit_defaults=True, gc=False):
    role: Role = "assistant"
    text: str = ""
    reasoning: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    tool_call_id: str | None = None  # for the role `tool`: the call that this answers
    name: str | None = None
    attachments: tuple[dict[str, Any], ...] = ()  # content parts other than text, in OpenAI's shape
