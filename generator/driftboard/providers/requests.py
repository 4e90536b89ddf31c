"""What is asked of a model."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from driftboard.core import limits
from driftboard.core.messages import Message
from driftboard.core.prompts import Tool
from driftboard.providers.vendors import REPLY_COUNT_FIELDS, TOKEN_LIMIT_FIELDS

_TEMPLATE_TOKENS = 64  # around each message or tool
_PREAMBLE_TOKENS = 1024  # the instructions that a server adds for tools or a schema
_ATTACHMENT_TOKENS = 50_000  # the dearest image, which an address of a few bytes can stand for


class Request(Struct, frozen=True):
    messages: Sequence[Message]
    max_tokens: int
    temperature: float | None = None
    seed: int | None = None
    schema: dict[str, Any] | None = None  # a JSON Schema that the answer must follow
    extra_body: dict[str, Any] = {}
    tools: Sequence[Tool] = ()
    top_logprobs: int | None = None  # alternatives for each token, where the server gives them
    # `Reply.tokens` then has the reasoning and the end of turn too. It is not streamed: streams omit some.
    every_token: bool = False
    fold_system_prompt: bool = False

    def most_prompt_tokens(self) -> int:
        """At a token a byte."""
        attachments = [part for message in self.messages for part in message.attachments]
        texts = [message.text + (message.name or "") for message in self.messages]
        texts += [tool.model_dump_json() for tool in self.tools]
        texts += [
            call.id + call.name + call.arguments + call.echo
            for one in self.messages
            for call in one.tool_calls
        ]
        texts += [json.dumps(data) for data in (self.schema, self.extra_body, *attachments) if data]
        return (
            sum(len(text.encode("utf-8", "replace")) + _TEMPLATE_TOKENS for text in texts)
            + _PREAMBLE_TOKENS * bool(self.tools or self.schema or "tools" in self.extra_body)
            + _ATTACHMENT_TOKENS * len(attachments)
        )


def most_completion_tokens(body: Mapping[str, Any]) -> int:
    """The most that a request can be billed for, whichever of its token limits the server obeys."""
    fields = [
        *body.items(),
        *(item for one in body.values() if isinstance(one, dict) for item in one.items()),
    ]
    longest = max(
        (_count(value) or limits.REPLY_CHARACTERS for name, value in fields if name in TOKEN_LIMIT_FIELDS),
        default=limits.REPLY_CHARACTERS,
    )
    return longest * max([1, *(_count(value) for name, value in fields if name in REPLY_COUNT_FIELDS)])


def _count(value: Any) -> int:
    """0 for what servers take as no limit, such as null and -1."""
    try:
        return max(int(value), 0)
    except (TypeError, ValueError, OverflowError):
        return 0
