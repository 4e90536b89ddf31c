"""What is asked of a model."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from driftboard.core.messages import Message
from driftboard.core.prompts import Tool

_TEMPLATE_TOKENS = 64  # around each message or tool, and for a template's own system prompt


class Request(Struct, frozen=True):
    messages: Sequence[Message]
    max_tokens: int
    temperature: float | None = None
    seed: int | None = None
    schema: dict[str, Any] | None = None  # a JSON Schema that the answer must follow
    extra_body: dict[str, Any] = {}
    tools: Sequence[Tool] = ()
    top_logprobs: int | None = None  # alternatives for each token, where the server gives them

    def most_prompt_tokens(self) -> int:
        """At a token a byte."""
        texts = [message.text for message in self.messages] + [tool.model_dump_json() for tool in self.tools]
        texts += [call.name + call.arguments for message in self.messages for call in message.tool_calls]
        return sum(len(text.encode("utf-8", "replace")) + _TEMPLATE_TOKENS for text in texts)
