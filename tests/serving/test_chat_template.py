"""Chat templates on the real engine. SmolLM3's is put on the small model, to be quick."""

import pytest

from driftboard import serving
from driftboard.core.errors import Refusal
from driftboard.core.progress import SILENT
from driftboard.serving import hub
from driftboard.serving.llamacpp import chat_template
from support.serving import cell, chat, post

SCHEMA = {"type": "object", "properties": {"city": {"enum": ["Paris"]}}, "required": ["city"]}
TOOL = {"type": "function", "function": {"name": "weather", "description": "Today's.", "parameters": SCHEMA}}
NO_THINKING = {"chat_template_kwargs": {"enable_thinking": False}}


def served_with(template, folder, monkeypatch, **options):
    monkeypatch.setattr(chat_template, "repaired", lambda _, repair=chat_template.repaired: repair(template))
    return serving.serve(cell(quantization="q8_0"), folder, context_tokens=1024, **options)


def test_a_template_that_asks_for_calls_and_never_writes_one_gets_them_read_and_written(
    tmp_path, monkeypatch
):
    template = hub.fetch("HuggingFaceTB/SmolLM3-3B", "chat_template.jinja", SILENT).read_text(
        encoding="utf-8"
    )
    with served_with(template, tmp_path, monkeypatch, tools=True) as server:
        call = {
            "id": "1",
            "type": "function",
            "function": {"name": "weather", "arguments": '{"city":"Paris"}'},
        }
        question = {"role": "user", "content": "Weather in Paris?"}
        messages = [question, {"role": "assistant", "tool_calls": [call]}] * 2 + [question]  # for it to copy
        request = {"messages": messages, "tools": [TOOL], "parallel_tool_calls": False, **NO_THINKING}
        message = chat(server, "", 40, **request)["choices"][0]["message"]
        prompt = post(server, "/apply-template", **request)["prompt"]
        assert len(server.evidence().template_changes) == 2
    assert message["tool_calls"][0]["function"]["name"] == "weather"
    assert '<tool_call>\n{"name": "weather", "arguments": {"city": "Paris"}}\n</tool_call>' in prompt
    assert prompt.startswith("<|im_start|>system\n") and "Today Date: 01 January 2027\n" in prompt


def test_the_day_is_fixed_unless_a_request_gives_it(tmp_path, monkeypatch):
    with served_with("\n{{ date_string }}|{{ messages[0].content }}", tmp_path, monkeypatch) as server:
        prompts = [
            post(server, "/apply-template", messages=[{"role": "user", "content": "Hi"}], **more)["prompt"]
            for more in ({}, {"chat_template_kwargs": {"date_string": "Monday"}})
        ]
    assert prompts == ["\n01 Jan 2027|Hi", "\nMonday|Hi"]


def test_a_model_that_would_never_see_the_tools_is_refused(tmp_path):
    served = serving.serve(cell(quantization="q8_0"), tmp_path, context_tokens=256, tools=True)
    with pytest.raises(Refusal, match="m / v: some scenarios have tools, and this model's chat"), served:
        pass
