"""The mock as an agent: it makes the calls that a turn requires, or the one that it forbids."""

import json
from typing import Any

from driftboard.core.checks.calls import Calls, NotCalls
from driftboard.core.conversation import Conversation
from driftboard.core.messages import ToolCall
from driftboard.core.prompts import Tool
from driftboard.providers.mock.schemas import example_of


def next_calls(conversation: Conversation, *, fails: bool) -> tuple[list[ToolCall], bool]:
    """The next step's calls, and whether another step follows them."""
    scenario, turn = conversation.scenario, conversation.next_turn
    if not scenario.tools:
        return [], False
    tools = {tool.name: tool for tool in scenario.tools}
    required, banned = (
        [(tools[check.tool], check.arguments) for check in turn.invariants if isinstance(check, kind)]
        for kind in (Calls, NotCalls)
    )
    if not required:  # it looks something up first, as agents do
        unbanned = [
            tool
            for tool in scenario.tools
            if isinstance(tool.result, str) and all(tool is not one for one, _ in banned)
        ]
        required.extend((tool, {}) for tool in unbanned[:1])
    planned = required
    if fails:
        planned = [*required, banned[0]] if banned else []
    earlier = [step for step in conversation.answered if step.turn is turn]
    if not (left := planned[sum(len(step.reply.message.tool_calls) for step in earlier) :]):
        return [], False
    tool = left[0][0]
    made = [call.name for step in conversation.answered for call in step.reply.message.tool_calls]
    goes_on = tool.result_of(made.count(tool.name)) is not None and len(earlier) + 1 < scenario.max_steps
    return [_call(*one) for one in (left[:1] if goes_on else left)], goes_on


def _call(tool: Tool, arguments: dict[str, Any]) -> ToolCall:
    example = example_of({"type": "object", **tool.parameters}, "simulated")
    properties = tool.parameters.get("properties", {})
    for name, value in arguments.items():  # a check may say 123 for "123"
        wants_text = isinstance(properties.get(name), dict) and properties[name].get("type") == "string"
        example[name] = str(value) if wants_text else value
    return ToolCall(tool.name, json.dumps(example, ensure_ascii=False))
