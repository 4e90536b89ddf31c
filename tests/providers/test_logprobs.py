"""The answer's tokens, and servers that give few or none."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from driftboard.core.messages import Message
from driftboard.core.replies import Token
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.logprobs import RawToken, answer_tokens
from support.endpoints import REQUEST, Raw, Say, Server, ask, ask_all, fail

DECISION = replace(REQUEST, top_logprobs=20)
HOME = Say(["HO", "ME"], top=[{"DO": 0.25, "HO": 0.75}, {"ME": 1}])
pytestmark = pytest.mark.usefixtures("quick_retries")


def found(texts, answer, reasoning=""):
    """The positions of the tokens that are kept."""
    raw = [RawToken(Token(text, -at), text.encode()) for at, text in enumerate(texts)]
    return [-token.logprob for token in answer_tokens(raw, Message(text=answer, reasoning=reasoning))]


def test_tokens_come_with_their_alternatives_likeliest_first():
    reply, [call] = ask("openai", [HOME], DECISION)
    assert (call.body["logprobs"], call.body["top_logprobs"]) == (True, 20)
    assert [token.text for token in reply.tokens] == ["HO", "ME"]
    assert [(text, round(math.exp(one), 4)) for text, one in reply.tokens[0].top] == [
        ("HO", 0.75),
        ("DO", 0.25),
    ]


@pytest.mark.parametrize(
    ("texts", "answer", "reasoning", "kept"),
    [
        (["\n", "HO", "ME", "<|im_end|>"], "HOME", "", [0, 1, 2]),
        (["<think>", "HOME", "?", "</think>", "\n\n", "HOME", ""], "HOME", "HOME?", [5]),
        (["<think>", "\n\n", "</think>", "\n\n", "HOME"], "HOME", "", [4]),
        (["HOME"], "HOME", "Surely HOME, or not.", [0]),  # only the answer has log-probabilities
        (["Surely", " HOME"], "HOME", "Surely HOME", []),  # only the reasoning has them
        (["Surely", " HOME", ","], "HOME", "Surely HOME, or not.", []),
        (["Surely", " HOME", " not", "HOME", "<|end|>"], "HOME", "Surely HOME, or not.", [3]),
        (["HO"], "HOME now", "", [0]),  # fewer than the answer has
        (["ME"], "HOME", "", []),
        (["<|im_end|>"], "", "", [0]),
        (["Hm", "."], "", "Hm.", []),
    ],
)
def test_only_the_answers_tokens_are_kept(texts, answer, reasoning, kept):
    assert found(texts, answer, reasoning) == kept


WORDS = st.lists(st.sampled_from(["a", " a", "ab", "b", "急"]), min_size=1, max_size=6)


@given(WORDS, WORDS)
def test_the_answer_is_found_whatever_the_reasoning_repeats_of_it(thought, answer):
    start = len(thought) + 2
    kept = found(["<R>", *thought, "</R>", *answer], "".join(answer), "".join(thought))
    assert kept == list(range(start, start + len(answer)))


def whole(logprobs, text="急"):
    return Raw({"choices": [{"message": {"content": text}, "logprobs": logprobs, "finish_reason": "stop"}]})


def test_parts_of_a_character_are_matched_by_their_bytes():
    halves = [{"token": "\\x", "logprob": -1, "bytes": part} for part in ([230, 128], [165])]
    reply, _ = ask("openai", [whole({"content": halves})], DECISION)
    assert [token.text for token in reply.tokens] == ["\ufffd"] * 2


@pytest.mark.parametrize("logprobs", [None, {"content": None}, {"tokens": ["急"]}, -0.5, {"content": [{}]}])
def test_log_probabilities_of_another_shape_lose_no_reply(logprobs):
    reply, _ = ask("openai", [whole(logprobs)], DECISION)
    assert (reply.outcome, reply.text, reply.tokens, reply.attempts) == ("ok", "急", (), 1)


def test_anthropic_is_not_asked_for_them():
    reply, [call] = ask("anthropic", [HOME], DECISION)
    assert (reply.text, reply.tokens, "logprobs" in call.body) == ("HOME", (), False)


@pytest.mark.parametrize(
    "fault",
    [
        fail(400, "Unsupported parameter: 'logprobs'"),
        fail(400, "top_logprobs: Extra inputs are not permitted"),
        fail(403, "You are not allowed to request logprobs from this model"),
        fail(500, "Logprobs is not enabled for this model"),
        fail(422, "Request contains an invalid argument."),
        fail(404, "No endpoints found that can handle the requested parameters."),
        fail(500, "Internal error"),
    ],
)
def test_a_server_that_rejects_them_is_asked_without(fault):
    with Server(lambda call: fault if "logprobs" in call.body else HOME) as server:
        replies, client = ask_all(Endpoint("openai", server.url), [DECISION] * 2, concurrency=1)
    assert [(reply.text, reply.tokens) for reply in replies] == [("HOME", ())] * 2
    assert ("logprobs" in client.rejected, replies[1].attempts) == (True, 1)


def test_a_server_with_a_cap_is_asked_for_fewer():
    capped = fail(400, "Requested sample logprobs of 20, which is greater than max allowed: 5")
    reply, calls = ask("openai", lambda call: capped if call.body["top_logprobs"] > 5 else HOME, DECISION)
    assert (len(reply.tokens), len(calls)) == (2, 2)


def test_one_bad_prompt_does_not_cost_the_others_their_log_probabilities():
    bad = replace(DECISION, messages=[Message("user", "Bad")])
    with Server(lambda call: fail(400) if call.prompt == "Bad" else HOME) as server:
        (first, second), client = ask_all(Endpoint("openai", server.url), [bad, DECISION], concurrency=1)
    assert (first.outcome, len(second.tokens), client.rejected) == ("error", 2, set())


def test_a_tokenizers_mark_for_a_space_is_a_space():
    reply, _ = ask("openai", [Say(["HOME"], top=[{"HOME": 0.5, "▁EM": 0.3, "ĠDO": 0.2}])], DECISION)
    assert [text for text, _ in reply.tokens[0].top] == ["HOME", " EM", " DO"]
