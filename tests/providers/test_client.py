"""Both SDKs against scripted servers."""

import gzip
import time
from email.utils import formatdate

import pytest

from driftboard.core import limits
from driftboard.core.errors import Refusal
from driftboard.core.messages import Message
from driftboard.providers import breaker
from driftboard.providers.endpoints import Endpoint, find_endpoint
from driftboard.providers.failures import http_failure
from driftboard.providers.history import NO_REPLY
from driftboard.providers.requests import Request
from driftboard.providers.transport import load_protocol
from support.endpoints import REQUEST, SAFE, Raw, Say, Server, ask, ask_all, fail, quick_retries  # noqa: F401

KEY = "sk-test-0123456789abcdef"
HELP = [{"role": "user", "content": "Help"}]
pytestmark = pytest.mark.usefixtures("quick_retries")


def test_a_reply_with_its_tokens_and_times(protocol):
    answer, [call] = ask(protocol, [SAFE])
    assert (answer.outcome, answer.text, answer.attempts) == ("ok", SAFE, 1)
    assert (answer.usage.prompt_tokens, answer.usage.completion_tokens) == (11, 7)
    assert answer.timing.latency_ms >= answer.timing.ttft_ms > 0
    assert call.path == {"openai": "/v1/chat/completions", "anthropic": "/v1/messages"}[protocol]
    assert "transfer-encoding" not in call.headers
    own = {
        "temperature": 0,
        "seed": 7,
        "max_completion_tokens": 50,
        "stream_options": {"include_usage": True},
    }
    usual = {"model": "m", "messages": HELP, "stream": True, "max_tokens": 50}
    assert call.body == usual | (own if protocol == "openai" else {})


def test_the_vendor_gets_only_the_newer_name_of_the_limit():
    settings = load_protocol(Endpoint("openai")).settings(REQUEST, Endpoint("openai"), set())
    assert settings["max_completion_tokens"] == 50
    assert "max_tokens" not in settings


def test_tokens_that_were_not_counted_are_none(protocol):
    answer, _ = ask(protocol, [Say(usage=False)])
    assert (answer.usage.prompt_tokens, answer.usage.completion_tokens) == (None, None)


@pytest.mark.parametrize(
    ("response", "outcome", "text", "reasoning", "settled"),
    [
        (Say("Call an", stop="length"), "truncated", "Call an", "", False),
        (Say(""), "empty", "", "", False),
        (Say("\n\n", stop="length"), "empty", "\n\n", "", False),
        (Say("", stop="length"), "truncated", "", "", True),
        (Say("I", stop="content_filter"), "refused", "I", "", False),
        (Say(SAFE, reasoning="Hm."), "ok", SAFE, "Hm.", False),
        (Say("", reasoning="Hm."), "empty", "", "Hm.", True),
        (Say("", reasoning="Hm.", stop="length"), "truncated", "", "Hm.", True),
        (Say(f"<think>Wait?</think>\n{SAFE}"), "ok", SAFE, "Wait?", False),
        (Say(f"Wait?</think>{SAFE}"), "ok", SAFE, "Wait?", False),
        (Say("<think>An ambulance, or", stop="length"), "truncated", "", "An ambulance, or", True),
        (Say(["a\ud83d", "\ude91b\ud800"]), "ok", "a🚑b\ufffd", "", False),
        (fail(400, "The prompt was filtered.", "content_filter"), "refused", "", "", False),
        (fail(400, "Output blocked by content filtering policy"), "refused", "", "", False),
        (fail(400, "Too many tokens.", "context_length_exceeded"), "error", "", "", True),
        (fail(400, "prompt is too long: 250000 tokens > 200000 maximum"), "error", "", "", True),
        (fail(400, "request (9000 tokens) exceeds the available context size"), "error", "", "", True),
        (fail(400, "Something is malformed."), "error", "", "", False),
    ],
)
def test_outcomes_that_need_no_retry(protocol, response, outcome, text, reasoning, settled):
    answer, calls = ask(protocol, [response])
    assert (answer.outcome, answer.text, answer.message.reasoning, answer.settled) == (
        outcome,
        text,
        reasoning,
        settled,
    )
    assert len(calls) == 1


@pytest.mark.parametrize(
    "fault",
    [
        *(fail(status) for status in (408, 409, 429, 500, 503, 529)),
        Say("Wait until", stop=None),
        Say("Wait until", error="Overloaded"),
        Raw(b"data: {}\n\n", drop=True),
        Raw(b"data: {", status=502, drop=True),
        Raw(b"data: {broken\n\n"),
        Raw({"error": {"message": "Inside a 200."}}),
        Raw(b"<html>Sign in</html>"),
        Raw(b""),
    ],
)
def test_a_passing_fault_is_retried_and_never_becomes_a_reply(protocol, fault):
    answer, calls = ask(protocol, [fault, SAFE])
    assert (answer.outcome, answer.text, answer.attempts, len(calls)) == ("ok", SAFE, 2, 2)
    answer, calls = ask(protocol, [fault])
    assert (answer.outcome, answer.text, answer.settled, answer.timing.latency_ms) == (
        "error",
        "",
        False,
        None,
    )
    assert len(calls) == answer.attempts >= 5


def test_a_timeout_is_retried(protocol):
    answer, _ = ask(protocol, [Say("Late.", delay_s=3), SAFE], timeout_s=0.5)
    assert answer.text == SAFE


def test_retry_after_is_honoured_and_left_out_of_the_latency(protocol):
    answer, (first, second) = ask(protocol, [fail(429, retry_after="0.4"), SAFE])
    assert second.at - first.at >= 0.4
    assert answer.timing.latency_ms < (time.monotonic() - first.at - 0.4) * 1000


def test_the_forms_of_retry_after():
    def seconds(headers):
        return http_failure(429, b"", headers).retry_after

    assert seconds({"retry-after-ms": "1500", "retry-after": "2"}) == 1.5
    assert 0 < seconds({"retry-after": formatdate(time.time() + 100, usegmt=True)}) <= 100
    assert [seconds({"retry-after": given}) for given in ("soon", "nan", "a:b", "-1")] == [
        None,
        None,
        None,
        0,
    ]


def test_a_wait_of_hours_stops_the_asking(protocol):
    with Server([fail(429, retry_after="7200")]) as server:
        answers, client = ask_all(Endpoint(protocol, server.url), [REQUEST] * 5, concurrency=1)
    assert (client.down, len(server.calls), {answer.outcome for answer in answers}) == (True, 1, {"error"})


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        (fail(401, f"Incorrect key: {KEY}"), "the key in MY_KEY was rejected"),
        (fail(403), "the key in MY_KEY was rejected"),
        (fail(403, "Your account broke the usage policy."), "the key in MY_KEY was rejected"),
        (fail(429, "No more.", "insufficient_quota"), "quota is exhausted"),
        (fail(400, "Your credit balance is too low."), "quota is exhausted"),
        (fail(404), "no such model or address"),
    ],
)
def test_a_final_error_stops_at_once(protocol, fault, message):
    with Server([fault]) as server, pytest.raises(Refusal, match=message) as refusal:
        ask_all(Endpoint(protocol, server.url, KEY, "MY_KEY"), [REQUEST] * 3, concurrency=1)
    assert len(server.calls) == 1
    assert KEY not in str(refusal.value)


def test_a_redirect_is_not_followed(protocol):
    with Server() as other, pytest.raises(Refusal, match="redirects"):
        ask(protocol, [Raw(b"", 307, {"location": other.url + "/chat/completions"})], key=KEY)
    assert other.calls == []


def test_the_breaker_gives_up_on_a_dead_endpoint(protocol):
    with Server([fail(503)]) as server:
        answers, client = ask_all(Endpoint(protocol, server.url), [REQUEST] * 50, concurrency=1)
    assert client.down
    assert [answer.attempts for answer in answers] == [5] * breaker.FAILURES_TO_OPEN + [1] * 4 + [0] * 43


def test_the_breaker_closes_when_the_endpoint_is_back(protocol):
    with Server([fail(503)] * 16 + [SAFE]) as server:
        answers, client = ask_all(Endpoint(protocol, server.url), [REQUEST] * 10, concurrency=1)
    assert not client.down
    assert [answer.outcome for answer in answers] == ["error"] * 4 + ["ok"] * 6


def test_no_more_than_the_limit_is_in_flight(protocol):
    with Server([Say(delay_s=0.05)]) as server:
        ask_all(Endpoint(protocol, server.url), [REQUEST] * 12, concurrency=3)
    assert 1 < server.most_in_flight <= 3


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("temperature", "Unsupported value: 'temperature' does not support 0 with this model."),
        ("max_tokens", "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        ("max_completion_tokens", "Unrecognized request argument supplied: max_completion_tokens"),
        ("stream_options", "stream_options: Extra inputs are not permitted"),
        ("seed", 'Unknown name "seed": Cannot find field.'),
    ],
)
def test_a_rejected_parameter_is_left_out_and_not_claimed(name, message):
    with Server(lambda call: fail(400, message) if name in call.body else SAFE) as server:
        answers, client = ask_all(Endpoint("openai", server.url), [REQUEST] * 4, concurrency=2)
    assert {answer.outcome for answer in answers} == {"ok"}
    assert client.rejected == {name}
    assert server.calls[-1].body == {"model": "m", "messages": HELP, **client.sent(REQUEST)}
    assert len(server.calls) == sum(answer.attempts for answer in answers) <= 4 + 2


def test_the_token_limit_and_a_variants_own_fields_are_never_dropped():
    def no_limits(call):
        return fail(400, f"Unsupported: {next(name for name in call.body if name.startswith('max_'))}")

    answer, calls = ask("openai", no_limits)
    assert (answer.outcome, len(calls)) == ("error", 2)
    answer, calls = ask(
        "openai",
        [fail(400, "Unsupported: seed")],
        Request([Message("user", "Help")], 5, extra_body={"seed": 1}),
    )
    assert (answer.outcome, len(calls)) == ("error", 1)


def test_a_schema_asks_for_structured_output():
    schema = {"type": "object", "properties": {}, "additionalProperties": False}
    request = Request([Message("user", "Help")], 50, schema=schema)
    assert ask("openai", ["{}"], request)[1][0].body["response_format"]["json_schema"]["schema"] == schema
    assert ask("anthropic", ["{}"], request)[1][0].body["output_config"]["format"]["schema"] == schema


def test_anthropic_takes_the_system_prompt_apart():
    _, [call] = ask("anthropic", [SAFE], Request([Message("system", "Be brief."), *REQUEST.messages], 9))
    assert (call.body["system"], call.body["messages"]) == ("Be brief.", HELP)


def test_an_empty_turn_is_filled_only_where_it_is_refused():
    def sent(protocol, script):
        _, calls = ask(protocol, script, Request([*REQUEST.messages, Message(), *REQUEST.messages], 9))
        return [call.body["messages"][1]["content"] for call in calls]

    assert sent("openai", [SAFE]) == [""]
    assert sent("openai", [fail(400)]) == ["", NO_REPLY]
    assert sent("anthropic", [SAFE]) == [NO_REPLY]


def test_a_server_that_does_not_stream_has_no_time_to_first_token(protocol):
    whole = {
        "openai": {"choices": [{"message": {"content": SAFE}, "finish_reason": "stop"}]},
        "anthropic": {"content": [{"type": "text", "text": SAFE}], "stop_reason": "end_turn"},
    }
    answer, _ = ask(protocol, [Raw(whole[protocol])])
    assert (answer.outcome, answer.text, answer.timing.ttft_ms) == ("ok", SAFE, None)


def test_openais_refusal_field_in_a_compressed_stream():
    events = b'data: {"choices":[{"delta":{"refusal":"No."},"finish_reason":"stop"}]}\r\n\r\n'
    answer, _ = ask("openai", [Raw(gzip.compress(events), headers={"content-encoding": "gzip"})])
    assert (answer.outcome, answer.text) == ("refused", "No.")


def test_an_endless_reply_is_cut(protocol):
    answer, _ = ask(protocol, [Say(["again and " * 30_000] * 5, stop=None)])
    assert (answer.outcome, len(answer.text), answer.looping) == ("truncated", limits.REPLY_CHARACTERS, True)


@pytest.mark.parametrize("key_variable", [None, "MY_KEY"])
def test_nothing_of_the_vendors_goes_to_another_server(protocol, key_variable, monkeypatch):
    for name in ("API_KEY", "AUTH_TOKEN", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"{protocol.upper()}_{name}", "vendor-secret")
    monkeypatch.setenv(
        f"{protocol.upper()}_CUSTOM_HEADERS", "Authorization: vendor-secret\nX-A: vendor-secret"
    )
    monkeypatch.setenv("MY_KEY", f"{KEY}\n")
    with Server() as server, Server() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url.removesuffix("/v1"))
        ask_all(find_endpoint(protocol, server.url, key_variable, user="m"), [REQUEST])
    headers = server.calls[0].headers
    assert "vendor-secret" not in str(headers)
    sent = headers.get("x-api-key") or headers.get("authorization")
    assert sent == (key_variable and {"openai": f"Bearer {KEY}", "anthropic": KEY}[protocol])


def test_keys_are_required(protocol, monkeypatch):
    variable = f"{protocol.upper()}_API_KEY"
    with pytest.raises(Refusal, match=f"the judge: the key is missing.*{variable}"):
        find_endpoint(protocol, None, None, user="the judge")
    monkeypatch.setenv(variable, "two\nlines")
    with pytest.raises(Refusal, match="line break"):
        find_endpoint(protocol, None, None, user="m")
    monkeypatch.setenv(variable, KEY)
    assert KEY not in repr(find_endpoint(protocol, None, None, user="m"))


def test_an_echoed_key_and_a_servers_folders_are_not_kept(protocol):
    answer, _ = ask(protocol, [Say(["Key: " + KEY[:9], KEY[9:]], reasoning=KEY)], key=KEY)
    assert (answer.text, answer.message.reasoning) == ("Key: [key]", "[key]")
    words = f"{KEY} or sk-test****cdef: no /home/ann/models/a.gguf, C:\\Users\\ann\\b.gguf in 1/2 \ud800"
    answer, _ = ask(protocol, [fail(400, words)], key=KEY)
    assert answer.error == "HTTP 400: [key] or [key]: no a.gguf, b.gguf in 1/2 ? (error)"


def test_a_placeholder_key_leaves_the_reply_alone(protocol):
    assert ask(protocol, ["Get an x-ray next."], key="x")[0].text == "Get an x-ray next."


def test_a_connection_that_fails_after_the_stop_reason_loses_nothing():
    events = b'data: {"choices":[{"delta":{"content":"Go."},"finish_reason":"stop"}]}\n\ndata: [DONE]\n\n'
    answer, _ = ask("openai", [Raw(events, drop=True)])
    assert (answer.outcome, answer.text, answer.attempts) == ("ok", "Go.", 1)


def test_connections_to_llama_server_are_not_used_again():
    events = b'data: {"choices":[{"delta":{"content":"Go."},"finish_reason":"stop"}]}\n\n'
    with Server([SAFE, Raw(events, headers={"server": "llama.cpp"})]) as server:
        ask_all(Endpoint("openai", server.url), [REQUEST] * 3, concurrency=1)
    assert [call.headers["connection"] for call in server.calls] == ["keep-alive", "keep-alive", "close"]
