import pytest

from driftboard import serving
from driftboard.core.errors import Refusal
from support.serving import cell

ENDPOINT = "http://127.0.0.1:8000/v1"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"quantization": "fp8"}, "quantization: llama.cpp has no `fp8`"),
        ({"quantization": "awq"}, "quantization: llama.cpp has no `awq`"),
        ({"quantization": "q4_km"}, "Did you mean `q4_k_m`"),
        ({"attention": "flashinfer"}, "attention: llama.cpp has no"),
        ({"kv_cache": "fp8"}, "kv_cache: llama.cpp has no"),
        ({"kv_cache": "q8_0"}, "Add `attention: flash`"),
        ({"batch_size": 257}, "at most 256"),
        ({"speculative": "ngrams"}, "speculative: `ngrams` is no file"),
        ({"model": "models/missing.gguf"}, "model: `models/missing.gguf` is no file"),
        ({"model": "a/b/../../c.gguf"}, "is no file"),
        ({"engine_args": "--host localhost"}, "`--host` would change"),
        ({"engine_args": "-t 1 --port=9"}, "`--port` would change"),
        ({"engine_args": "--flash_attn on"}, "Set `attention` instead"),
        ({"engine_args": "-hf a/b"}, "Set `model` instead"),
        ({"engine_args": "--cache-prompt"}, "Set `prefix_cache` instead"),
        ({"extra_body": {"cache_prompt": True}}, "Set `prefix_cache`"),
        ({"executor": "vllm", "quantization": "bitsandbytes"}, "not built into vLLM"),
        ({"executor": "vllm", "quantization": "gguf"}, "not built into vLLM"),
        ({"engine_args": "--log-disable"}, "`--log-disable` would change"),
        ({"executor": "openai", "quantization": "int4"}, "quantization: openai's hosted API cannot"),
        ({"executor": "anthropic", "batch_size": 4}, "batch_size: anthropic's hosted API cannot"),
        ({"executor": "vllm", "quantization": "q4_0"}, "vLLM has no `q4_0`"),
        ({"executor": "vllm", "quantization": "int4"}, "quantized checkpoint"),
        ({"executor": "vllm", "engine_args": "--hos localhost"}, "`--hos` would change"),
        ({"executor": "vllm", "engine_args": "--speculative_config.method ngram"}, "Set `speculative`"),
        ({"executor": "vllm", "model": "triage-8b"}, "give its `base_url`"),
    ],
)
def test_what_cannot_be_applied_is_refused(tmp_path, settings, message):
    with pytest.raises(Refusal) as refusal:
        serving.preflight(cell(**settings), tmp_path)
    assert str(refusal.value).startswith("experiment.yaml: m / v: ")
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    "settings",
    [
        {"executor": "mock", "quantization": "fp8"},
        {"executor": "openai", "system_prompt": "Be careful."},
        {"executor": "vllm", "quantization": "int4", "base_url": ENDPOINT},
        {"executor": "vllm", "engine_args": "-tp 2 --max-model-len 4096 --enforce-eager"},
        {"model": "owner/repo/folder/model.Q4_K_M.gguf", "quantization": "Q4_K_M"},
        {"model": "https://huggingface.co/owner/repo/blob/main/model.gguf"},
        {"speculative": "off", "engine_args": "-ngl -1 --spec-draft-n-max 8"},
    ],
)
def test_the_rest_passes_without_touching_the_cache(tmp_path, monkeypatch, settings):
    monkeypatch.setenv("DRIFTBOARD_CACHE", str(tmp_path))
    serving.preflight(cell(**settings), tmp_path)
    assert not any(tmp_path.iterdir())


def test_a_setting_on_another_endpoint_is_the_users_word(tmp_path):
    remote = cell("triage", "openai", ENDPOINT, quantization="awq", extra_body={"top_k": 5})
    with serving.serve(remote, tmp_path, context_tokens=256, api_key="secret") as endpoint:
        evidence = endpoint.evidence()
    assert (endpoint.base_url, endpoint.model, endpoint.extra_body) == (ENDPOINT, "triage", {"top_k": 5})
    assert (evidence.verification, evidence.settings[0].proof) == ("declared", None)
    assert "secret" not in repr(endpoint)
