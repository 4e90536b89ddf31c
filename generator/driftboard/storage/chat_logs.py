"""The shapes in which conversations are logged, each brought to Chat Completions' `messages` and `tools`."""

from contextlib import suppress
from typing import Any

from driftboard.core.errors import Refusal
from driftboard.storage.json_files import parse_json

# Where batch files, gateways, tracers and eval sets put the request.
_ENVELOPES = ("body", "request", "request_body", "requestBody", "kwargs", "input", "inputs", "item")
_CONVERSATIONS = ("messages", "input_messages", "conversations", "conversation", "input", "prompt")
_ALIASES = {"instructions": "system", "system_prompt": "system", "functions": "tools", "custom_id": "id"}
_REQUEST_PARTS = ("system", "tools", "prompt", "messages", "expect", "contains", "not_contains")
_CONNECTION = {"headers", "extra_headers", "api_key", "authorization", "api_base", "base_url"}  # never kept
_ROLES = {"human": "user", "gpt": "assistant", "ai": "assistant", "model": "assistant", "function": "tool"}
_THOUGHTS = ("reasoning", "thinking", "redacted_thinking")


def request_cells(record: Any, depth: int = 0) -> Any:
    """A logged record with its request's parts as columns. An envelope's headers and reply are dropped."""
    if isinstance(record, list):
        return {"messages": record}
    if not isinstance(record, dict):
        return record
    cells = {name: value for name, value in record.items() if name not in _CONNECTION}
    for alias in _ALIASES.keys() & cells.keys():
        if _ALIASES[alias] not in cells:
            cells[_ALIASES[alias]] = cells.pop(alias)
    if cells.get("messages") or isinstance(cells.get("prompt"), str):
        return cells
    for key in _CONVERSATIONS:
        if isinstance(cells.get(key), list):
            cells["messages"] = cells.pop(key)
            return cells
    for key in _ENVELOPES:
        if isinstance(inner := _unpacked(cells.get(key), key), dict) and depth < 3:
            request = request_cells(inner, depth + 1)
            if "messages" in request or "prompt" in request:
                own = {name: value for name, value in cells.items() if _belongs_to_row(name, value)}
                return {name: request[name] for name in _REQUEST_PARTS if name in request} | own
    if isinstance(cells.get("input"), str) and "instruction" not in cells:  # with that, it is half a prompt
        cells["prompt"] = cells.pop("input")
    return cells


def _unpacked(value: Any, key: str) -> Any:
    """Some gateways keep a request as the text that was sent. An `input` that looks like JSON is a prompt."""
    if isinstance(value, str) and key != "input":
        with suppress(Refusal):
            return parse_json(value, key)
    return value


def logged_tool(tool: Any) -> Any:
    """Anthropic has another name for a tool's parameters."""
    if not isinstance(tool, dict):
        return tool
    return {
        "parameters" if key == "input_schema" else key: value
        for key, value in tool.items()
        if key != "cache_control"
    }


def _belongs_to_row(name: str, value: Any) -> bool:
    return value is not None and name in (*_REQUEST_PARTS, "id", "domain", "cluster", "tags")


def asked_messages(logged: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """What to ask: the conversation up to the assistant's last turn, without a log's own bookkeeping."""
    messages: list[dict[str, Any]] = []
    for item in logged:
        _add(item, messages)
    while messages and messages[-1]["role"] == "assistant":
        messages.pop()
    return messages


def _add(item: dict[str, Any], messages: list[Any]) -> None:
    kind, last = item.get("type"), messages[-1] if messages else {}
    if kind == "function_call":  # the Responses API lists calls and their results beside the messages
        if last.get("role") != "assistant":
            messages.append(last := {"role": "assistant"})
        last.setdefault("tool_calls", []).append(_call(item, None))
    elif kind == "function_call_output":
        messages.append({"role": "tool", "content": item.get("output"), "tool_call_id": item.get("call_id")})
    elif kind not in _THOUGHTS:
        role = str(item.get("role") or item.get("from") or kind or "").strip().lower()
        content = item.get("content") or item.get("value") or item.get("refusal") or ""
        message = {"role": _ROLES.get(role, role), "content": content}
        logged = item.get("tool_calls") or item.get("function_call") or []
        calls = [
            _call(call, f"call_{len(messages)}_{place}")
            for place, call in enumerate(logged if isinstance(logged, list) else [logged])
        ]
        if isinstance(content, list):
            message["content"] = _parts(content, calls, messages)
            if content and not (message["content"] or calls):
                return
        if calls:
            message["tool_calls"] = calls
        if message["role"] == "tool":
            message["tool_call_id"] = item.get("tool_call_id") or _unanswered_call(messages)
        if item.get("name"):
            message["name"] = item["name"]
        messages.append(message)


def _parts(content: list[Any], calls: list[Any], messages: list[Any]) -> list[Any]:
    """Content parts in Chat Completions' shape. Anthropic's calls and results move to where it has them."""
    parts = []
    for part in content:
        kind = part.get("type") if isinstance(part, dict) else None
        if kind == "tool_use":
            calls.append({"id": part.get("id"), "name": part.get("name"), "arguments": part.get("input")})
        elif kind == "tool_result":
            messages.append(
                {"role": "tool", "content": part.get("content"), "tool_call_id": part.get("tool_use_id")}
            )
        elif kind == "refusal":
            parts.append({"type": "text", "text": part.get("refusal")})
        elif kind == "input_image":
            parts.append({"type": "image_url", "image_url": {"url": part.get("image_url")}})
        elif kind not in _THOUGHTS:
            parts.append(part)
    return parts


def _call(call: Any, default_id: Any) -> Any:
    if not isinstance(call, dict):
        return call
    function = call["function"] if isinstance(call.get("function"), dict) else call
    call_id = call.get("call_id") or call.get("id") or default_id
    return {"id": call_id, "name": function.get("name"), "arguments": function.get("arguments")}


def _unanswered_call(messages: list[Any]) -> Any:
    """A result in the older `function` shape names no call, so it answers the next one."""
    for results, message in enumerate(reversed(messages)):
        if message["role"] != "tool":
            call = dict(enumerate(message.get("tool_calls", ()))).get(results)
            return call["id"] if isinstance(call, dict) else None
    return None
