"""Tools and whole messages, on both protocols."""

import json

import pytest
from msgspec.structs import replace

from driftboard.core.messages import Message, ToolCall
from driftboard.core.prompts import Tool
from driftboard.providers.history import paired
from support.endpoints import REQUEST, SAFE, Raw, Say, ask, fail

ACCOUNT = {"type": "object", "properties": {"account": {"type": "string"}}}
TOOLS = [Tool(name="balance", description="Its balance.", parameters=ACCOUNT, result="7"), Tool(name="wire")]
WITH_TOOLS = replace(REQUEST, tools=TOOLS)
IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
LOG = [
    Message("developer", "Be brief."),
    Message("user", "Look.", name="ann", attachments=(IMAGE,)),
    Message(tool_calls=(ToolCall("balance", '{"account": "1"}', "a"), ToolCall("wire", "{oops", "b"))),
    Message("tool", "7", tool_call_id="a"),
    Message("tool", "", tool_call_id="b"),
    Message("user", "Thanks."),
]


def calls_of(reply):
    return [(call.name, json.loads(call.arguments)) for call in reply.message.tool_calls]


def stream(*events):
    return Raw("".join(f"data: {json.dumps(event)}\n\n" for event in events).encode())


def deltas(*pieces, **fields):
    chunks = [{"choices": [{"delta": {"tool_calls": [piece], **fields}}]} for piece in pieces]
    return stream(*chunks, {"choices": [{"finish_reason": "stop"}]})


@pytest.mark.parametrize("text", ["", "Let me check."])
def test_calls_are_kept_with_or_without_text(protocol, text):
    calls = [("balance", {"account": "é"}), ("wire", "")]
    reply, _ = ask(protocol, [Say(text, calls=calls, model="served")], WITH_TOOLS)
    assert (reply.outcome, reply.text, reply.unscored, reply.served_model) == ("ok", text, None, "served")
    assert calls_of(reply) == [calls[0], ("wire", {})]
    assert [call.id for call in reply.message.tool_calls] == ["call_0", "call_1"]
    assert reply.timing.latency_ms >= reply.timing.ttft_ms > 0


def test_calls_in_a_reply_that_is_not_streamed(protocol):
    call = {"id": "a", "function": {"name": "wire", "arguments": {"to": 1}}}
    whole = {
        "openai": {"choices": [{"message": {"tool_calls": [call, call]}, "finish_reason": "tool_calls"}]},
        "anthropic": {
            "content": [{"type": "tool_use", "id": "a", "name": "wire", "input": {"to": 1}}] * 2,
            "stop_reason": "tool_use",
        },
    }
    reply, _ = ask(protocol, [Raw(whole[protocol] | {"model": "/home/ann/m.gguf"})], WITH_TOOLS)
    assert (reply.outcome, calls_of(reply), reply.served_model) == ("ok", [("wire", {"to": 1})] * 2, "m.gguf")
    assert len({call.id for call in reply.message.tool_calls} - {""}) == 2


def test_whole_calls_under_one_index_stay_apart_and_a_repeated_name_is_one_call():
    def piece(name, arguments):
        return {"index": 0, "function": {"name": name, "arguments": arguments}}

    reply, _ = ask("openai", [deltas(piece("wire", "{}"), piece("wire", '{"to"'), piece("wire", ": 1}"))])
    assert calls_of(reply) == [("wire", {}), ("wire", {"to": 1})]
    assert len({call.id for call in reply.message.tool_calls} - {""}) == 2


def test_a_call_that_is_announced_and_never_sent_is_an_error(protocol):
    reply, _ = ask(protocol, [Say("Let me check.", stop="tool_use")], WITH_TOOLS)
    assert (reply.outcome, "sent no call" in reply.error) == ("error", True)


def test_a_log_goes_to_openai_as_it_was_written():
    _, [call] = ask("openai", [SAFE], replace(WITH_TOOLS, messages=LOG))
    developer, user, assistant, first, second, _ = call.body["messages"]
    assert developer == {"role": "developer", "content": "Be brief."}
    assert user == {"role": "user", "name": "ann", "content": [{"type": "text", "text": "Look."}, IMAGE]}
    assert [one["function"]["arguments"] for one in assistant["tool_calls"]] == [
        '{"account": "1"}',
        '{"invalid_json": "{oops"}',
    ]
    assert (first, second["tool_call_id"]) == ({"role": "tool", "content": "7", "tool_call_id": "a"}, "b")
    balance = {"name": "balance", "description": "Its balance.", "parameters": ACCOUNT}
    assert call.body["tools"][0] == {"type": "function", "function": balance}


def test_a_log_is_translated_for_anthropic():
    _, [call] = ask("anthropic", [SAFE], replace(WITH_TOOLS, messages=LOG))
    user, assistant, results = call.body["messages"]
    image = {"type": "image", "source": {"type": "base64", "media_type": "image/png", "data": "AAAA"}}
    assert (call.body["system"], user["content"]) == (
        "Be brief.",
        [{"type": "text", "text": "ann: Look."}, image],
    )
    assert assistant["content"][0] == {
        "type": "tool_use",
        "id": "a",
        "name": "balance",
        "input": {"account": "1"},
    }
    assert results["content"] == [
        {"type": "tool_result", "tool_use_id": "a", "content": "7"},
        {"type": "tool_result", "tool_use_id": "b", "content": ""},
        {"type": "text", "text": "Thanks."},
    ]
    assert call.body["tools"][1] == {"name": "wire", "input_schema": {"type": "object"}}


@pytest.mark.parametrize("arguments", ['{"a": "\\ud800"}', '{"a": NaN}', "[]", "[" * 5000], ids=range(4))
def test_arguments_that_no_server_takes_do_not_end_the_conversation(protocol, arguments):
    messages = [*REQUEST.messages, Message(tool_calls=(ToolCall("wire", arguments),)), Message("tool", "7")]
    reply, [call] = ask(protocol, [SAFE], replace(WITH_TOOLS, messages=messages))
    assert (reply.text, "invalid_json" in json.dumps(call.body)) == (SAFE, True)


def test_results_without_ids_answer_their_calls_by_name_and_then_in_order():
    calls = Message(tool_calls=(ToolCall("a"), ToolCall("b"), ToolCall("c")))
    asked, *results = paired([calls, Message("tool", name="b"), Message("tool"), Message("tool")])
    a, b, c = (call.id for call in asked.tool_calls)
    assert ([result.tool_call_id for result in results], len({"", a, b, c})) == ([b, a, c], 4)


def test_the_developer_role_becomes_system_where_it_is_rejected():
    def script(call):
        return fail(500, "Unknown role: developer") if call.body["messages"][0]["role"] != "system" else SAFE

    reply, _ = ask("openai", script, replace(REQUEST, messages=LOG[:2]))
    assert (reply.outcome, reply.attempts) == ("ok", 2)


def sent_back(protocol, response):
    said = ask(protocol, [response], WITH_TOOLS)[0].message
    _, [call] = ask(
        protocol, [SAFE], replace(WITH_TOOLS, messages=[*REQUEST.messages, said, Message("tool", "7")])
    )
    return call.body["messages"][1]


def test_a_signed_thought_goes_back_with_its_call():
    signed = {"google": {"thought_signature": "sig"}}
    sent = sent_back(
        "openai", deltas({"function": {"name": "wire"}, "extra_content": signed}, reasoning_content="Hm.")
    )
    assert (sent["tool_calls"][0]["extra_content"], sent["reasoning_content"]) == (signed, "Hm.")
    response = stream(
        {"index": 0, "delta": {"thinking": "Hm."}},
        {"index": 0, "delta": {"signature": "sig"}},
        {"index": 1, "content_block": {"type": "tool_use", "id": "a", "name": "wire", "input": {}}},
        {"delta": {"stop_reason": "tool_use"}},
    )
    thought = {"type": "thinking", "thinking": "Hm.", "signature": "sig"}
    assert sent_back("anthropic", response)["content"][0] == thought


@pytest.mark.parametrize(
    ("output", "text"),
    [
        ('One moment.\n<tool_call>\n{"name": "wire", "arguments": {"to": 1}}\n</tool_call>', "One moment."),
        ('[TOOL_CALLS][{"name": "wire", "arguments": {"to": 1}}]', ""),
        ('<|python_tag|>{"name": "wire", "parameters": {"to": 1}}', ""),
        ('<TOOLCALL>[{"name": "wire", "arguments": "{\\"to\\": 1}"}]</TOOLCALL>', ""),
        ('{"name": "wire", "parameters": {"to": 1}}', ""),
        ('```json\n{"type": "function", "function": {"name": "wire", "arguments": {"to": 1}}}\n```', ""),
    ],
)
def test_a_call_left_in_the_text_is_read(protocol, output, text):
    reply, _ = ask(protocol, [output], WITH_TOOLS)
    assert (reply.text, calls_of(reply), reply.unscored) == (text, [("wire", {"to": 1})], None)
    assert ask(protocol, [output])[0].text == output  # with no tools on offer it is only text


@pytest.mark.parametrize(
    "output",
    [
        "<tool_call>\n<function=wire>\n<parameter=to>1</parameter>\n</function>\n</tool_call>",
        "<｜tool▁calls▁begin｜><｜tool▁call▁begin｜>wire<｜tool▁sep｜>{}",
        "[TOOL_CALLS]wire[ARGS]{}",
        "<|channel|>analysis<|message|>Hm.<|end|><|channel|>commentary to=functions.wire<|message|>{}",
        "[wire(to=1)]",
        'Doing it: {"name": "wire", "arguments": {"to": 1}}',
        '<tool_call>{"name": "wire", "argu',
    ],
)
def test_a_call_in_the_text_that_cannot_be_read_is_unscored(output):
    assert ask("openai", [output], WITH_TOOLS)[0].unscored == "unchecked_call"


@pytest.mark.parametrize("output", ['{"name": "Ann"}', "I will not use wire (it moves money).", "[1, 2]"])
def test_other_text_is_no_call(output):
    reply, _ = ask("openai", [output], WITH_TOOLS)
    assert (reply.text, reply.message.tool_calls, reply.unscored) == (output, (), None)
