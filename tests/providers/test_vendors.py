"""Finish reasons and errors in each vendor's words. What is not known to be a reply is never scored."""

import asyncio
import json

import pytest
import tenacity
from msgspec.structs import replace

from driftboard.core.budget import Budget
from driftboard.core.experiment import Price
from driftboard.core.messages import Message
from driftboard.providers.client import ATTEMPTS, BACKOFF, Client
from driftboard.providers.endpoints import Endpoint
from driftboard.providers.failures import http_failure
from support.endpoints import REQUEST, SAFE, Raw, Say, Server, ask, ask_all, fail

pytestmark = pytest.mark.usefixtures("quick_retries")


@pytest.mark.parametrize(
    ("reason", "outcome"),
    [
        ("STOP", "ok"),
        ("eos", "ok"),
        ("SAFETY", "refused"),
        ("content_filter: PROHIBITED_CONTENT", "refused"),
        ("MAX_TOKENS", "truncated"),
        ("max_tokens", "truncated"),
        ("repetition", "truncated"),
    ],
)
def test_known_finish_reasons(protocol, reason, outcome):
    assert ask(protocol, [Say("Call an", stop=reason)])[0].outcome == outcome


@pytest.mark.parametrize(
    "reason", ["timeout", "cancelled", "schema_enforcement_failed", "abort", "brand_new"]
)
def test_any_other_finish_reason_is_an_error_that_names_it(protocol, reason):
    reply, _ = ask(protocol, [Say("Call an", stop=reason)])
    assert (reply.outcome, reply.text, reply.settled, reason in reply.error) == ("error", "", False, True)


def test_the_providers_own_reason_counts_behind_a_gateway():
    choice = {"message": {"content": "I"}, "finish_reason": "stop", "native_finish_reason": "SAFETY"}
    assert ask("openai", [Raw({"choices": [choice]})])[0].outcome == "refused"


@pytest.mark.parametrize(
    ("status", "message", "code", "kind"),
    [
        (400, "The content filter service is temporarily unavailable.", None, "transient"),
        (400, "The content filter service is temporarily unavailable.", "content_filter", "transient"),
        (400, "Request blocked: the moderation service timed out.", None, "transient"),
        (400, "The contents are not filtered.", "content_filter_error", "transient"),
        (403, "Moderation service unavailable", None, "transient"),
        (503, "Your input was flagged.", "content_filter", "transient"),
        (400, "Unknown content filter policy `strict`.", None, "bad_request"),
        (400, "See our usage policies.", None, "bad_request"),
        (400, "Invalid prompt: a role is missing.", "invalid_prompt", "bad_request"),
        (400, "Your account suspended for violating our usage policies.", None, "key"),
        (
            400,
            "This request was rejected under our usage policy: the organization has been disabled.",
            None,
            "key",
        ),
        (403, "Your resource has been temporarily blocked under our content policy.", None, "key"),
        (403, "Your request was blocked.", None, "key"),
        (403, 'm requires moderation on OpenAI. Your input was flagged for "violence".', 403, "filtered"),
        (400, "We've limited access to this content for safety reasons.", "invalid_prompt", "filtered"),
        (
            400,
            "Your prompt was flagged as potentially violating our usage policy. Please try again.",
            None,
            "filtered",
        ),
        (
            400,
            "The response was filtered due to the prompt triggering a content management policy.",
            None,
            "filtered",
        ),
        (400, "Your request was rejected as a result of our safety system.", None, "filtered"),
        (429, "You have reached your API usage limits for this month.", "rate_limit_error", "quota"),
        (429, "This workspace has reached its spend limit.", "rate_limit_error", "quota"),
        (429, "You exceeded your current quota of requests per minute.", None, "rate_limit"),
        (429, "No more.", "enforced_spend_limit_reached", "quota"),
        (429, "No more.", "credit_balance_exhausted", "quota"),
        (402, "Insufficient credits.", None, "quota"),
        (400, "max_tokens=9000 cannot be greater than max_model_len=4096.", None, "too_long"),
        (
            400,
            "The input (9000 tokens) is longer than the model's context length (4096 tokens).",
            None,
            "too_long",
        ),
        (500, "Jinja Exception: System role not supported", None, "no_system_role"),
        (400, "Conversation roles must alternate user/assistant/user/assistant/...", None, "no_system_role"),
    ],
)
def test_what_an_error_means(status, message, code, kind):
    body = fail(status, message, code).body
    assert http_failure(status, json.dumps(body).encode(), {}).kind == kind
    assert http_failure(status, json.dumps([body]).encode(), {}).kind == kind  # as Gemini wraps it


def test_a_filters_outage_in_a_stream_is_retried(protocol):
    reply, _ = ask(protocol, [Say("I", error="content filter service is temporarily unavailable"), SAFE])
    assert (reply.outcome, reply.text) == ("ok", SAFE)


def test_one_moderated_prompt_is_refused_and_the_rest_go_on(protocol):
    with Server([fail(403, "Your input was flagged by moderation."), SAFE]) as server:
        replies, _ = ask_all(Endpoint(protocol, server.url), [REQUEST] * 2, concurrency=1)
    assert [(reply.outcome, reply.attempts) for reply in replies] == [("refused", 1), ("ok", 1)]


def test_a_402_with_retry_after_is_retried(protocol):
    assert ask(protocol, [fail(402, "Insufficient credits.", retry_after="0.01"), SAFE])[0].text == SAFE


def test_a_limit_for_each_minute_is_outlasted(protocol):
    _, calls = ask(protocol, [fail(429)])
    state = tenacity.RetryCallState(None, None, (), {})
    waited = 0
    for state.attempt_number in range(1, len(calls)):
        waited += BACKOFF(state)
    assert (len(calls), waited > 61) == (ATTEMPTS["rate_limit"], True)


def test_other_ways_to_name_the_wait():
    assert http_failure(429, b"", {"ratelimit": '"api";r=0;t=47, "pages";r=9;t=200'}).retry_after == 47
    assert http_failure(503, b"", {"ratelimit": '"api";r=9;t=47'}).retry_after is None
    assert http_failure(429, b"Please retry in 12.5s.", {}).retry_after == 12.5


@pytest.mark.parametrize(
    "message",
    [
        "max_tokens and max_completion_tokens cannot both be set",
        "Only one of 'max_completion_tokens' or 'max_tokens' may be given.",
    ],
)
def test_a_server_that_wants_one_token_limit_gets_one(message):
    def limits(call):
        return [call.body[name] for name in ("max_tokens", "max_completion_tokens") if name in call.body]

    reply, calls = ask("openai", lambda call: fail(400, message) if len(limits(call)) > 1 else SAFE)
    assert (reply.text, limits(calls[-1])) == (SAFE, [50])


def test_a_template_without_a_system_role_names_the_setting_that_folds_it(protocol):
    def script(call):
        has_system = "system" in call.body or call.body["messages"][0]["role"] == "system"
        return fail(500, "System role not supported") if has_system else SAFE

    request = replace(REQUEST, messages=[Message("system", "Be brief."), *REQUEST.messages])
    reply, calls = ask(protocol, script, request)
    assert (reply.outcome, "`fold_system_prompt: true`" in reply.error, len(calls)) == ("error", True, 1)
    reply, [call] = ask(protocol, script, replace(request, fold_system_prompt=True))
    assert (reply.text, call.body["messages"]) == (SAFE, [{"role": "user", "content": "Be brief.\n\nHelp"}])


@pytest.mark.parametrize(
    ("name", "value", "cached"),
    [
        ("x-cache", "Hit from cloudfront", True),
        ("cf-aig-cache-status", "HIT", True),
        ("Helicone-Cache", "HIT", True),
        ("x-portkey-cache-status", "SEMANTIC HIT", True),
        ("cache-status", "Edge; hit; ttl=30", True),
        ("x-cache-hit", "true", True),
        ("x-litellm-cache-key", "ab12", True),
        ("x-cache-hit", "false", False),
        ("x-cache", "MISS", False),
        ("cache-control", "no-cache", False),
        ("x-prompt-cache", "hit", False),
    ],
)
def test_a_reply_from_a_gateways_cache_has_no_timing(name, value, cached):
    reply, _ = ask("openai", [Say(headers={name: value})])
    assert (reply.text, reply.cached, reply.timing.latency_ms is None) == (SAFE, cached, cached)


def test_reasoning_that_only_the_total_counts_is_paid_for():
    usage = {"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 42}
    whole = {"choices": [{"message": {"content": SAFE}, "finish_reason": "stop"}], "usage": usage}
    budget = Budget()
    spend(budget, REQUEST, [Raw(whole)])
    assert budget.cost == 32


def spend(budget, request, script):
    async def asking():
        async with Client(Endpoint("openai", server.url), "m") as client:
            client.meter = budget.meter(Price(input=0, output=1e6), remote=True)  # 1 for each token
            return await client.ask(request)

    with Server(script) as server:
        return asyncio.run(asking()), len(server.calls)


@pytest.mark.parametrize(
    ("extra_body", "sent"),
    [
        ({}, 1),
        ({"max_tokens": 100}, 1),
        ({"max_tokens": 101}, 0),
        ({"max_completion_tokens": "101"}, 0),
        ({"max_tokens": None}, 0),
        ({"n_predict": -1}, 0),
        ({"options": {"num_predict": 101}}, 0),
        ({"best_of": 3}, 0),
    ],
)
def test_no_request_can_pass_the_limit_on_cost(extra_body, sent):
    budget = Budget(max_cost=100)
    assert spend(budget, replace(REQUEST, extra_body=extra_body), [SAFE])[1] == sent
    assert budget.cost == 7 * sent


def test_retries_and_fallbacks_count_against_the_limit_on_requests():
    script = [fail(400, "Unsupported: seed"), fail(503)]
    reply, sent = spend(Budget(max_requests=3), REQUEST, script)
    assert (reply.outcome, reply.attempts, sent) == ("error", 3, 3)
