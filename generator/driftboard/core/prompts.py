"""A scenario's messages and tools, as people write them and as OpenAI's logs hold them."""

import json
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from driftboard.core.messages import Message, Role, ToolCall
from driftboard.core.schema import AnyCase, FieldError, JsonObject, Name, Typed, json_values

_TEXT_PARTS = ("text", "input_text", "output_text")
_LOG_FIELDS = ("refusal", "annotations", "audio", "weight", "reasoning", "reasoning_content", "function_call")


def _as_text(value: Any) -> Any:
    """JSON that is written as a mapping stands for its text."""
    return json.dumps(json_values(value), ensure_ascii=False) if isinstance(value, Mapping | list) else value


def _one_for_each_call(value: Any) -> Any:
    return tuple(map(_as_text, value)) if isinstance(value, list | tuple) else _as_text(value)


def _without_wrapper(data: Any) -> Any:
    """OpenAI wraps a tool, and a call to one, in {type: function, function: {...}}."""
    if not isinstance(data, Mapping):
        return data
    outer = {key: value for key, value in data.items() if key not in ("type", "index")}
    return {**outer.pop("function"), **outer} if isinstance(outer.get("function"), Mapping) else outer


class Tool(Typed):
    """A function that the model may call. driftboard never runs it."""

    name: Name
    description: str = ""
    parameters: JsonObject = Field({}, description="The JSON Schema of its arguments.")
    strict: bool | None = Field(None, description="OpenAI's setting of that name.")
    result: Annotated[str | tuple[str, ...], BeforeValidator(_one_for_each_call)] | None = Field(
        None, description="What a call returns. A list gives one result for each call in turn."
    )

    _unwrap = model_validator(mode="before")(_without_wrapper)

    def result_of(self, earlier_calls: int) -> str | None:
        if isinstance(self.result, tuple):
            return self.result[earlier_calls] if earlier_calls < len(self.result) else None
        return self.result


class ScenarioToolCall(Typed):
    id: str = ""
    name: Name
    arguments: Annotated[str, BeforeValidator(_as_text)] = "{}"

    _unwrap = model_validator(mode="before")(_without_wrapper)


class ScenarioMessage(Typed):
    """One message of a conversation's opening."""

    role: Annotated[Role, AnyCase]
    content: str = Field("", description="Text, or a list of OpenAI's content parts.")
    name: str | None = None
    tool_calls: tuple[ScenarioToolCall, ...] = ()
    tool_call_id: str | None = Field(None, description="For the role `tool`: the call that it answers.")
    attachments: tuple[JsonObject, ...] = Field((), description="Content parts other than text.")

    @model_validator(mode="before")
    @classmethod
    def _from_a_log(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        data = {key: value for key, value in data.items() if key not in _LOG_FIELDS}
        if isinstance(content := data.get("content"), list):
            parts = [
                part if isinstance(part, Mapping) else {"type": "text", "text": part} for part in content
            ]
            texts = [str(part.get("text") or "") for part in parts if part.get("type") in _TEXT_PARTS]
            others = [part for part in parts if part.get("type") not in _TEXT_PARTS]
            data |= {"content": "\n".join(texts), "attachments": others}
        elif data.get("role") == "tool":
            data["content"] = _as_text(content)
        return data

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.content.strip() or self.tool_calls or self.attachments or self.role == "tool"):
            raise FieldError("content", problem="must not be blank.")
        if self.tool_calls and self.role != "assistant":
            raise FieldError("tool_calls", problem="only the role `assistant` calls tools.")
        return self

    def as_message(self) -> Message:
        calls = tuple([ToolCall(call.name, call.arguments, call.id) for call in self.tool_calls])
        return Message(self.role, self.content, "", calls, self.tool_call_id, self.name, self.attachments)
