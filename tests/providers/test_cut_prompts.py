"""Servers that cut a prompt in silence, and honest ones that look as if they might."""

import pytest
from msgspec.structs import replace

from driftboard.core.messages import Message
from driftboard.providers.endpoints import Endpoint
from support.endpoints import REQUEST, Say, Server, ask, ask_all, fail

SENTENCE = "My father has had a pain in his chest. "  # nine words


def asking(*texts):
    roles = ("user", "assistant") * len(texts)
    return replace(REQUEST, messages=[Message(role, text) for role, text in zip(roles, texts, strict=False)])


def words(messages):
    return sum(len(message["content"].split()) for message in messages)


def counting(count):
    return lambda call: Say(prompt_tokens=count(call.body["messages"]))


@pytest.mark.parametrize(
    ("texts", "count"),
    [
        ([SENTENCE * 700], lambda messages: min(words(messages), 2048)),
        ([SENTENCE * 230], lambda messages: min(words(messages) * 5 // 4, 2047)),
        ([SENTENCE * 700], lambda messages: min(words(messages), 3210)),
        (["胸が痛いです。" * 900], lambda _: 4096),
        ([SENTENCE * 700, "Go on.", "Help"], lambda messages: words(messages[1:])),
        (["Hello", SENTENCE * 700, "Help"], lambda messages: words(messages[::2])),
    ],
)
def test_a_cut_prompt_is_unscored_with_the_remedy(protocol, texts, count):
    reply, _ = ask(protocol, counting(count), asking(*texts))
    assert (reply.unscored, "context length" in reply.error) == ("prompt_cut", True)


def test_a_known_ceiling_costs_no_further_request():
    requests = [asking(SENTENCE * repeats) for repeats in (700, 1400, 2600, 5)]
    with Server(counting(lambda messages: min(words(messages), 2048))) as server:
        replies, client = ask_all(Endpoint("openai", server.url), requests, concurrency=1)
    assert [reply.unscored for reply in replies] == ["prompt_cut"] * 3 + [None]
    assert ([reply.attempts for reply in replies], len(client.notes)) == ([2, 1, 1, 1], 1)
    assert server.calls[1].body["max_tokens"] == 1


@pytest.mark.parametrize(
    ("text", "count", "attempts"),
    [
        (SENTENCE * 700, lambda messages: words(messages) * 5 // 4, 1),
        ("胸が痛いです。" * 900, lambda messages: len(messages[0]["content"]) * 2 // 3, 1),
        ("word " * 2048, words, 2),  # just as long as a context
        ("=" * 90_000, lambda messages: 1400 + words(messages), 2),  # long tokens
        (SENTENCE * 700, lambda messages: words(messages) - 6290, 2),  # cached tokens left out
        ("Help", lambda _: 1000, 1),  # a long hidden preamble
    ],
    ids=range(6),
)
def test_an_honest_server_raises_no_alarm(protocol, text, count, attempts):
    reply, _ = ask(protocol, counting(count), asking(text))
    assert (reply.outcome, reply.unscored, reply.attempts) == ("ok", None, attempts)


@pytest.mark.parametrize("refusal", [fail(400, "prompt is too long"), fail(400, "max_tokens is too low")])
def test_a_server_may_refuse_the_second_count(refusal):
    def script(call):
        return refusal if call.body["max_tokens"] == 1 else Say(prompt_tokens=words(call.body["messages"]))

    reply, _ = ask("openai", script, asking("word " * 2048))
    assert (reply.outcome, reply.unscored) == ("ok", None)
