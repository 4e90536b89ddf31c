"""Each axis, on the real engine."""

import contextlib
import dataclasses
import math
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx2
import pytest

from driftboard import serving
from driftboard.core.errors import Refusal
from driftboard.serving.cache import cache_root
from driftboard.serving.llamacpp import flags, models, proof
from support.serving import SMALL_MODEL, ask, cell, chat

COPY = "Repeat this exactly: " + "one two three four five six seven eight nine ten, " * 4


def served(folder, context_tokens=256, **settings):
    return serving.serve(cell(**{"quantization": "q8_0", **settings}), folder, context_tokens=context_tokens)


@pytest.mark.parametrize(
    ("requested", "applied", "bits"), [("fp16", "F16", 16), ("int8", "Q8_0", 8.5), ("int4", "Q4_0", 5.35)]
)
def test_a_converted_and_quantized_model_answers_sensibly(origin, tmp_path, requested, applied, bits):
    with served(tmp_path, quantization=requested) as endpoint:
        assert ask(endpoint, "What is the capital of France?").startswith("The capital of France is Paris")
        evidence = endpoint.evidence()
    (setting,) = evidence.settings
    assert (evidence.verification, evidence.engine.origin) == ("verified", origin)
    assert (setting.requested, setting.applied) == (requested, applied)
    assert f"file type = {applied}" in setting.proof
    assert evidence.bits_per_weight == pytest.approx(bits, abs=0.02)
    weights_mb = evidence.model_files[1].size / 2**20
    assert weights_mb < evidence.memory_mb < weights_mb + 120
    assert evidence.drafted_tokens is None


def test_a_batch_is_decoded_together(origin, tmp_path):
    with served(tmp_path, batch_size=3) as endpoint, ThreadPoolExecutor(3) as pool:
        list(pool.map(lambda _: ask(endpoint, "Count.", ignore_eos=True), range(3)))
        evidence = endpoint.evidence()
    assert evidence.verification == "verified"
    assert 1.5 < evidence.busy_slots <= 3


@pytest.mark.parametrize("speculative", ["ngram", SMALL_MODEL])
def test_speculation_drafts_tokens(origin, tmp_path, speculative):
    with served(tmp_path, speculative=speculative) as endpoint:
        assert endpoint.evidence().drafted_tokens == 0
        ask(endpoint, COPY, max_tokens=40 if speculative == "ngram" else 8, grammar=f'root ::= "{COPY}"')
        evidence = endpoint.evidence()
    assert evidence.verification == "verified"
    assert 0 < evidence.accepted_tokens <= evidence.drafted_tokens


def test_all_axes_at_once_are_verified_and_no_path_or_key_is_kept(origin, tmp_path):
    settings = {"batch_size": 2, "attention": "flash_v2", "kv_cache": "q8_0", "speculative": "enabled"}
    with served(tmp_path, **settings, prefix_cache=True, engine_args="-ub 64") as endpoint:
        assert "Paris" in ask(endpoint, "What is the capital of France?")
        evidence = endpoint.evidence()
    assert evidence.verification == "verified"
    assert [(setting.requested, setting.applied) for setting in evidence.settings] == [
        ("q8_0", "Q8_0"),
        ("2", "2"),
        ("flash_v2", "flash"),
        ("q8_0", "q8_0"),
        ("enabled", "ngram-simple"),
        ("True", "True"),
        ("-ub 64", "-ub 64"),
    ]
    for private in (cache_root(), Path.home(), tmp_path, endpoint.api_key, "127.0.0.1"):
        assert str(private) not in evidence.model_dump_json()


@pytest.mark.parametrize(
    ("flag", "setting", "settings"),
    [
        ("-np", "batch_size", {"batch_size": 2}),
        ("-fa", "attention", {"attention": "flash"}),
        ("-ctk", "kv_cache", {"attention": "flash", "kv_cache": "q8_0"}),
        ("-ctv", "kv_cache", {"attention": "flash", "kv_cache": "q8_0"}),
        ("--spec-type", "speculative", {"speculative": "ngram"}),
    ],
)
def test_verification_fails_when_the_flag_is_withheld(tmp_path, monkeypatch, flag, setting, settings):
    def withheld(*given, complete=flags.arguments):
        words = complete(*given)
        return words[: words.index(flag)] + words[words.index(flag) + 2 :]

    monkeypatch.setattr(flags, "arguments", withheld)
    with pytest.raises(Refusal, match=f"m / v: {setting}: the variant needs"), served(tmp_path, **settings):
        pass


def test_a_draft_model_of_the_right_type_does_not_vouch_for_the_served_one(tmp_path, monkeypatch):
    draft = serving.prepare(cell(quantization="q8_0"), tmp_path).served.path
    monkeypatch.setattr(models, "quantized", lambda source, *_: source)
    with pytest.raises(Refusal, match=r"needs Q8_0, .* = BF16"), served(tmp_path, speculative=str(draft)):
        pass


def test_a_flag_that_the_log_does_not_repeat_is_only_declared(tmp_path):
    with served(tmp_path, engine_args="--top-k 5") as endpoint:
        evidence = endpoint.evidence()
    assert evidence.verification == "declared"
    assert [setting.proof is None for setting in evidence.settings] == [False, True]


def test_an_unknown_flag_is_refused_in_the_engines_words(tmp_path):
    with pytest.raises(Refusal, match="argument: --no-such"), served(tmp_path, engine_args="--no-such"):
        pass


def test_the_server_keeps_to_its_key_its_trained_context_and_the_variant(origin, tmp_path, monkeypatch):
    monkeypatch.setenv("LLAMA_ARG_SPEC_TYPE", "ngram-simple")
    with served(tmp_path, context_tokens=100_000) as endpoint:
        unkeyed = httpx2.post(f"{endpoint.base_url}/chat/completions", json={}, trust_env=False)
        assert unkeyed.status_code == 401
        assert endpoint.evidence().arguments[:2] == ("-c", "8192")


@pytest.mark.parametrize("prefix_cache", [False, True])
def test_a_shared_start_is_reused_only_with_prefix_cache(origin, tmp_path, prefix_cache):
    with served(tmp_path, prefix_cache=prefix_cache) as server:
        replies = [chat(server, question, 1) for question in ("One?", "Two?")]
        anthropic = chat(server, "Three?", 1, "/v1/messages")
        assert server.evidence().verification == "verified"
    for reused in (replies[1]["timings"]["cache_n"], anthropic["usage"]["cache_read_input_tokens"]):
        assert reused > 20 if prefix_cache else reused == 0


@pytest.mark.parametrize("prefix_cache", [False, True])
def test_a_prefix_cache_that_is_not_as_asked_is_never_verified(tmp_path, monkeypatch, prefix_cache):
    def reversed_(settings, *more, complete=flags.arguments):
        return complete(dataclasses.replace(settings, prefix_cache=not prefix_cache), *more)

    monkeypatch.setattr(flags, "arguments", reversed_)
    refused = pytest.raises(Refusal, match="prefix_cache: the variant needs no reuse")
    with (
        contextlib.nullcontext() if prefix_cache else refused,
        served(tmp_path, prefix_cache=prefix_cache) as server,
    ):
        assert server.evidence().verification == "declared"


def test_plain_sampling_leaves_the_models_probabilities_as_they_are(tmp_path):
    def first_token(server, **fields):
        reply = chat(server, "Name a word.", 1, temperature=1, logprobs=True, top_logprobs=20, **fields)
        top = reply["choices"][0]["logprobs"]["content"][0]
        return [
            entry.get("prob") or math.exp(entry["logprob"])
            for entry in top.get("top_probs") or top["top_logprobs"]
        ]

    with served(
        tmp_path, engine_args="--typical 0.5 --repeat-penalty 1.5", extra_body={"top_n_sigma": -1}
    ) as server:
        model = first_token(server)
        sampled = first_token(server, post_sampling_probs=True)
        plain = first_token(server, post_sampling_probs=True, **server.plain_sampling)
    assert plain == pytest.approx(model, rel=0.01) and sampled != pytest.approx(model, rel=0.01)
    assert "top_n_sigma" not in server.plain_sampling


def test_the_gpu_is_used_in_full_or_not_at_all_and_either_is_recorded(tmp_path):
    with served(tmp_path) as server:
        evidence = server.evidence()
    assert "--device none --fit off" in " ".join(evidence.arguments)
    assert evidence.gpu_layers is None and "CPU only" in str(evidence.engine)
    assert "-ngl all --fit off" in " ".join(flags.arguments(flags.settings_of(cell()), 256, None, True))
    assert not flags.settings_of(cell(engine_args="-t 2 -ngl 0")).gpu
    assert proof.gpu_layers(True, "load_tensors: offloaded 20/31 layers to GPU") == (20, 31)
    for log in ("", "load_tensors: offloaded 0/31 layers to GPU"):
        with pytest.raises(Refusal, match="needs the GPU"):
            proof.gpu_layers(True, log)
