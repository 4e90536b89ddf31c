import json

import pytest

from driftboard import Refusal

SYSTEM, USER = {"role": "system", "content": "Be brief."}, {"role": "user", "content": "My balance?"}
REPLY = {"role": "assistant", "content": "It is 120."}
CHAT = [SYSTEM, USER]
RESPONSE = {"choices": [{"message": REPLY}]}
SHAPES = {
    "fine-tuning": {"messages": [*CHAT, REPLY | {"weight": 1}]},
    "a request": {"model": "m", "messages": CHAT, "temperature": 0, "api_key": "secret"},
    "a bare list": [*CHAT, REPLY],
    "a batch": {
        "custom_id": "r1",
        "method": "POST",
        "url": "/v1/chat/completions",
        "body": {"messages": CHAT},
    },
    "a gateway": {
        "request": {"headers": {"authorization": "secret"}, "body": {"messages": CHAT}},
        "response": RESPONSE,
    },
    "a gateway with text": {"request": json.dumps({"messages": CHAT}), "response": json.dumps(RESPONSE)},
    "content parts": {"messages": [SYSTEM, USER | {"content": [{"type": "text", "text": "My balance?"}]}]},
    "bookkeeping": {"messages": [one | {"id": "x", "timestamp": 1, "tool_calls": None} for one in CHAT]},
    "evals": {"input": CHAT, "ideal": "120"},
    "preferences": {"input": {"messages": CHAT}, "preferred_output": [REPLY]},
    "responses with text": {"instructions": "Be brief.", "input": "My balance?"},
    "responses with items": {
        "instructions": "Be brief.",
        "input": [
            {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "My balance?"}]}
        ],
    },
    "a system apart": {"system": [{"type": "text", "text": "Be brief."}], "messages": [USER]},
    "sharegpt": {
        "conversations": [
            {"from": "system", "value": "Be brief."},
            {"from": "human", "value": "My balance?"},
            {"from": "gpt", "value": "It is 120."},
        ]
    },
    "a prompt as a list": {"prompt": CHAT, "completion": [REPLY]},
    "messages as text": {"messages": json.dumps(CHAT)},
}


def logged(read, *records):
    return read("\n".join(map(json.dumps, records)), "log.jsonl", scenario={"expect": "answer"})


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_of_log_asks_the_same(read, shape):
    (one,) = logged(read, SHAPES[shape], SHAPES[shape])
    assert [message.as_data() for message in one.messages] == CHAT
    assert "secret" not in one.model_dump_json()


FUNCTION = {"name": "get_balance", "description": "The balance.", "parameters": {"type": "object"}}
CALL = {"name": "get_balance", "arguments": '{"account": "7"}'}
WITH_CALLS = {
    "tools": {
        "tools": [{"type": "function", "function": FUNCTION}],
        "messages": [
            USER,
            {
                "role": "assistant",
                "content": None,
                "tool_calls": [{"id": "c", "type": "function", "function": CALL}],
            },
            {"role": "tool", "tool_call_id": "c", "content": "120"},
            REPLY,
        ],
    },
    "functions": {
        "functions": [FUNCTION],
        "messages": [
            USER,
            {"role": "assistant", "content": None, "function_call": CALL},
            {"role": "function", "name": "get_balance", "content": "120"},
        ],
    },
    "responses": {
        "tools": [{"type": "function", **FUNCTION}],
        "input": [
            USER,
            {"type": "reasoning", "summary": []},
            {"type": "function_call", "id": "fc", "call_id": "c", **CALL},
            {"type": "function_call_output", "call_id": "c", "output": "120"},
        ],
    },
    "anthropic": {
        "tools": [{"name": "get_balance", "description": "The balance.", "input_schema": {"type": "object"}}],
        "messages": [
            USER,
            {
                "role": "assistant",
                "content": [
                    {"type": "tool_use", "id": "c", "name": "get_balance", "input": {"account": "7"}}
                ],
            },
            {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "c", "content": "120"}]},
        ],
    },
}


@pytest.mark.parametrize("shape", WITH_CALLS)
def test_calls_and_their_results_are_kept(read, shape):
    (one,) = logged(read, WITH_CALLS[shape])
    asked, called, result = one.opening
    assert [tool.as_data() for tool in one.tools] == [FUNCTION]
    assert (asked.text, [(call.name, call.arguments) for call in called.tool_calls]) == (
        "My balance?",
        [tuple(CALL.values())],
    )
    assert (result.role, result.text) == ("tool", "120") and result.tool_call_id == called.tool_calls[
        0
    ].id != ""


def test_names_the_developer_role_images_and_earlier_refusals_are_kept(read):
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64,AAAA"}}
    messages = [
        {"role": "developer", "content": "Be brief."},
        USER | {"name": "ann"},
        {"role": "assistant", "content": None, "refusal": "I cannot."},
        {"role": "user", "content": [{"type": "text", "text": "And this?"}, image]},
    ]
    (one,) = logged(read, {"messages": messages})
    assert [(said.role, said.text, said.name) for said in one.opening[:3]] == [
        ("developer", "Be brief.", None),
        ("user", "My balance?", "ann"),
        ("assistant", "I cannot.", None),
    ]
    assert one.opening[3].attachments == (image,)


def test_a_file_that_is_one_conversation(read):
    for content in (CHAT, {"messages": CHAT}):
        for text in (json.dumps(content, indent=2), json.dumps(content).replace("}, ", "},\n")):
            assert len(read(text, "chat.json", scenario={"expect": "answer"})) == 1


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"messages": [REPLY]}, "log.jsonl:2: row 2, column `messages`: holds nothing to ask"),
        ({"messages": [{"role": "usr", "content": "Hi"}]}, r"column `messages`: messages\[0\].role.*`user`"),
        ({"messages": ["Hi"]}, "must be a list such as"),
        ({"messages": CHAT, "prompt": "Another"}, "another `prompt`"),
        ({"response": RESPONSE}, "row 2, column `prompt`: is blank"),
    ],
)
def test_a_fault_is_named_with_its_line(read, record, message):
    with pytest.raises(Refusal, match=message):
        logged(read, {"messages": CHAT}, record)


def test_half_of_an_emoji_becomes_the_replacement_character(read):
    (one,) = logged(read, {"prompt": "😀 \\ud83d \ud83d"})
    assert one.messages[0].content == "😀 \\ud83d \ufffd"
