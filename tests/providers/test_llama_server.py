"""Tools and log-probabilities on a real llama-server."""

import asyncio
import json
import math

import pytest

from driftboard.core.messages import Message
from driftboard.core.progress import SILENT
from driftboard.core.prompts import Tool
from driftboard.providers.client import Client
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.requests import Request
from driftboard.running.asking import ask_plan
from driftboard.running.plan import plan_run
from driftboard.serving import serve
from driftboard.storage.experiments import read_experiment
from driftboard.storage.results import open_results
from support.commands import scenario_data, write_experiment
from support.serving import cell

# SmolLM2's own template has no tools. With this one, and two examples, it calls one.
TEMPLATE = """
{%- if tools %}<|im_start|>system
Tools: {% for tool in tools %}{{ tool.function | tojson }}{% endfor %}<|im_end|>
{% endif %}
{%- for message in messages %}<|im_start|>{{ message.role }}
{{ message.content or '' }}
{%- for call in message.tool_calls or [] %}<tool_call>
{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}
</tool_call>{% endfor %}<|im_end|>
{% endfor %}
{%- if add_generation_prompt %}<|im_start|>assistant
{% endif %}"""
ACCOUNT = {"type": "object", "properties": {"account": {"type": "string"}}, "required": ["account"]}
BALANCE = Tool(name="get_balance", parameters=ACCOUNT, result="4711")
QUESTION = "What is the balance of account {}?"


def example(account, balance):
    """An earlier exchange for the model to copy. Its call has no id, as people write them."""
    return [
        {"role": "user", "content": QUESTION.format(account)},
        {"role": "assistant", "tool_calls": [{"name": "get_balance", "arguments": {"account": account}}]},
        {"role": "tool", "content": str(balance)},
        {"role": "assistant", "content": f"It is {balance}."},
    ]


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("e")
    (folder / "tools.jinja").write_text(TEMPLATE, encoding="utf-8")
    flags = ["--chat-template-file", str(folder / "tools.jinja"), "--threads", "1"]
    with serve(cell(quantization="q8_0", engine_args=flags), folder, context_tokens=512) as served:
        yield served


def ask(server, request):
    async def asking():
        async with Client(Endpoint("openai", server.base_url, server.api_key), server.model) as client:
            return await client.ask(request)

    return asyncio.run(asking())


def test_log_probabilities_spell_the_answer(server):
    reply = ask(server, Request([Message("user", "Is snow white? Say yes or no.")], 6, 0, top_logprobs=20))
    assert "".join(token.text for token in reply.tokens).strip() == reply.text.strip() != ""
    first = reply.tokens[0]
    assert (len(first.top), first.top[0]) == (20, (first.text, first.logprob))
    assert 0.3 < sum(math.exp(logprob) for _, logprob in first.top) <= 1.001
    assert reply.served_model
    assert reply.timing.ttft_ms


def test_log_probabilities_come_with_tools_too(server):
    reply = ask(server, Request([Message("user", "Say hello.")], 3, 0, tools=[BALANCE], top_logprobs=20))
    assert (reply.attempts, len(reply.tokens[0].top)) == (2, 20)  # the engine refuses them in a stream


def test_every_token_is_given_where_it_is_asked_for(server):
    reply = ask(server, Request([Message("user", "Say hello.")], 30, 0, top_logprobs=5, every_token=True))
    assert len(reply.tokens) == reply.usage.completion_tokens


@pytest.mark.parametrize("stream", [True, False])
@pytest.mark.parametrize("protocol", ["openai", "anthropic"])
def test_a_model_calls_a_tool_gets_its_result_and_goes_on(server, protocol, stream, workspace, monkeypatch):
    monkeypatch.setenv("ENGINE_KEY", server.api_key)
    model = {"id": "m", "executor": protocol, "base_url": server.base_url, "api_key_env": "ENGINE_KEY"}
    variant = {"id": "v", "extra_body": {"temperature": 0, "stream": stream}}
    messages = [*example("77", 15), *example("52", 980), {"role": "user", "content": QUESTION.format("123")}]
    scenario = scenario_data("S1", messages=messages, tools=[BALANCE.as_data()], max_steps=2)
    folder = write_experiment(workspace / "e", [scenario], models=[model], variants=[variant], max_tokens=60)
    ask_plan(plan_run(read_experiment(folder)), SILENT)

    results = open_results(folder)
    [conversation] = results.conversations(results.cells[0])
    calling, answering = (step.reply for step in conversation.steps)
    [call] = calling.message.tool_calls
    assert (calling.outcome, calling.text.strip(), call.name) == ("ok", "", "get_balance")
    assert (json.loads(call.arguments), bool(call.id)) == ({"account": "123"}, True)
    assert "4711" in answering.text
