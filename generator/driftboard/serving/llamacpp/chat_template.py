"""Two repairs to a model's chat template, and the test of whether it can carry tool calls."""

import datetime
import re

from driftboard.serving.probe import Probe

# Else variants that run on different days would get different prompts.
FIXED_DAY = datetime.datetime(2027, 1, 1, 12)
_CLOCK = re.compile(r"""strftime_now\(\s*(["'])([^"'\\]*)\1\s*\)""")
_DAY_VARIABLES = {"date_string": "%d %b %Y", "datetime": "%b %d %Y"}  # llama.cpp sets these to today

# llama.cpp learns how to read a model's calls from how its template writes them. Some templates ask for
# calls in <tool_call> tags and never write one, so this puts them into the messages' text beforehand.
_WRITE_CALLS = r"""
{%- set rewritten = namespace(messages=[], text="") -%}
{%- for message in messages -%}
  {%- if message.tool_calls -%}
    {%- set rewritten.text = message.content if message.content is string else "" -%}
    {%- for call in message.tool_calls -%}
      {%- set rewritten.text = rewritten.text + ("\n" if rewritten.text else "")
        + '<tool_call>\n{"name": "' + call.function.name + '", "arguments": '
        + (call.function.arguments | tojson) + "}\n</tool_call>" -%}
    {%- endfor -%}
    {%- set rewritten.messages = rewritten.messages + [{"role": message.role, "content": rewritten.text}] -%}
  {%- else -%}
    {%- set rewritten.messages = rewritten.messages + [message] -%}
  {%- endif -%}
{%- endfor -%}
{%- set messages = rewritten.messages -%}
""".strip()
_PROBE_TOOL = "a_tool_to_look_for"


def repaired(template: str) -> tuple[str, tuple[str, ...]]:
    """The template to serve, and what was changed in it."""
    dated = _CLOCK.sub(lambda call: f'"{FIXED_DAY.strftime(call[2])}"', template)
    preamble = "".join(
        f'{{%- if {name} == strftime_now("{form}") %}}{{% set {name} = "{FIXED_DAY:{form}}" %}}{{% endif %}}'
        for name, form in _DAY_VARIABLES.items()
        if re.search(rf"\b{name}\b", template)
    )
    changes = [f"today is {FIXED_DAY:%Y-%m-%d}"] if preamble or dated != template else []
    if "<tool_call>" in template and "arguments" in template and "tool_calls" not in template:
        preamble += _WRITE_CALLS
        changes.append("tool calls are written in <tool_call> tags")
    # The empty expression keeps white space at the template's own start from being trimmed.
    return (f"{preamble}{{{{ '' }}}}" if preamble else "") + dated, tuple(changes)


def tool_obstacle(probe: Probe) -> str | None:
    """Without both, the engine drops tools or returns calls as text, and every ban on a call would hold."""
    tool = {"type": "function", "function": {"name": _PROBE_TOOL, "parameters": {"type": "object"}}}
    request = {"messages": [{"role": "user", "content": "Hello"}], "tools": [tool]}
    shows_tools = _PROBE_TOOL in str(probe.post("/apply-template", request, "prompt"))
    if shows_tools and probe.json("/props", "chat_template_caps", "supports_tool_calls"):
        return None
    return (
        "this model's chat template has no tool calls. Choose a model that was trained for them, or give "
        "`--chat-template-file` in `engine_args`."
    )
