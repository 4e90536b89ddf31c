"""vLLM needs a GPU, so these run against a stand-in that follows its source."""

import json
import os
import shutil
import sys
import threading

import httpx2
import psutil
import pytest

from driftboard import serving
from driftboard.core.errors import Refusal
from support import vllm_stand_in
from support.serving import SMALL_MODEL, ask, cell, still_running

ALL_AXES = {
    "quantization": "fp8",
    "batch_size": 8,
    "attention": "flash_v2",
    "kv_cache": "fp8",
    "speculative": "ngram",
    "prefix_cache": True,
}
NGRAM = '--speculative-config {"method":"ngram"}'


def own_model(served):
    """As if the variant named the model, which `int4` and `int8` need."""
    return served.model_copy(update={"variant": served.variant.model_copy(update={"model": served.model})})


@pytest.fixture
def managed(tmp_path, monkeypatch):
    program = tmp_path / "vllm"
    program.write_text(
        f'#!/bin/sh\nexec "{sys.executable}" "{vllm_stand_in.__file__}" "$@"\n', encoding="utf-8"
    )
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "config.json").write_text('{"max_position_embeddings": 2048}', encoding="utf-8")
    return lambda model="mine", **settings: serving.serve(
        own_model(cell(model, "vllm", **settings)), tmp_path, context_tokens=4096
    )


@pytest.fixture
def remote(tmp_path):
    servers = []

    def evidence(flags, dev_mode, model="triage", **settings):
        server = vllm_stand_in.StandIn(["triage", *flags.split()], dev_mode, key="sk-secret")
        servers.append(server)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        served = cell(model, "vllm", server.base_url, **settings)
        with serving.serve(served, tmp_path, context_tokens=256, api_key="sk-secret") as endpoint:
            return endpoint.evidence()

    yield evidence
    for server in servers:
        server.shutdown()
        server.server_close()
        assert {(method, key) for method, _, key in server.requests} == {("GET", "Bearer sk-secret")}


def test_a_started_server_is_verified_on_every_axis_and_stopped(managed, tmp_path):
    earlier = psutil.Process().children(recursive=True)
    with managed(**ALL_AXES) as endpoint:
        started = [child for child in psutil.Process().children(recursive=True) if child not in earlier]
        ask(endpoint, "Help.")
        evidence = endpoint.evidence()
    assert (evidence.verification, evidence.engine.build) == ("verified", "0.36.0")
    assert [setting.applied for setting in evidence.settings] == [
        "fp8",
        "8",
        "FLASH_ATTN",
        "fp8",
        "ngram",
        "True",
    ]
    assert (evidence.drafted_tokens, evidence.accepted_tokens, evidence.memory_mb) == (10, 5, None)
    assert evidence.arguments[:2] == ("--max-model-len", "2048")
    assert str(tmp_path) not in evidence.model_dump_json()
    assert started
    assert still_running(started) == []


def test_a_hub_model_is_held_to_one_commit(managed):
    with managed(SMALL_MODEL, quantization="fp16", speculative=SMALL_MODEL) as endpoint:
        evidence = endpoint.evidence()
        commands = " ".join(word for child in psutil.Process().children(True) for word in child.cmdline())
    assert evidence.verification == "verified"
    served, draft = evidence.model_files
    assert served.name.startswith(f"{SMALL_MODEL}@") and (draft.role, draft.name) == ("draft", served.name)
    commit = served.name.split("@")[1].split("/")[0]
    assert f"--revision {commit}" in commands and f'"revision": "{commit}"' in commands


@pytest.mark.parametrize(
    "part", ["mine/pytorch_model.bin", "mine/chat_template.jinja", "draft/a.safetensors"]
)
def test_a_change_to_any_part_of_a_local_model_or_its_draft_shows(managed, tmp_path, part):
    shutil.copytree(tmp_path / "mine", tmp_path / "draft")
    seen = []
    for content in (b"old", b"newer"):
        (tmp_path / part).write_bytes(content)
        with managed(speculative="draft") as endpoint:
            seen.append(endpoint.evidence())
    assert seen[0].model_files != seen[1].model_files
    assert seen[1].verification == "verified" and str(tmp_path) not in seen[1].model_dump_json()


@pytest.mark.parametrize(
    ("flag", "setting"),
    [
        ("--quantization", "quantization"),
        ("--max-num-seqs", "batch_size"),
        ("--kv-cache-dtype", "kv_cache"),
        ("--speculative-config", "speculative"),
        ("--served-model-name", "model"),
    ],
)
def test_a_flag_that_the_server_drops_stops_the_run(managed, monkeypatch, flag, setting):
    monkeypatch.setenv("STAND_IN_IGNORES", flag)
    with pytest.raises(Refusal, match=f"{setting}: the variant needs"), managed(**ALL_AXES):
        pass


def test_no_route_of_a_started_server_is_open_without_the_key(managed):
    with managed() as server, httpx2.Client(base_url=server.base_url[:-3], trust_env=False) as client:
        for headers in ({}, {"Authorization": "Bearer other"}, {"X-Note": f"Bearer {server.api_key}"}):
            assert client.post("/collective_rpc", json={}, headers=headers).status_code == 401
            assert client.get("/server_info?config_format=json", headers=headers).status_code == 401
        assert ask(server, "Help.", **server.plain_sampling) == "Call an ambulance."
        (vllm,) = [
            child
            for child in psutil.Process().children(recursive=True)
            if child.cmdline()[1:2] == [vllm_stand_in.__file__]
        ]
        assert vllm.net_connections("inet") == []
        assert (
            os.stat(os.path.dirname(vllm.cmdline()[vllm.cmdline().index("--uds") + 1])).st_mode & 0o077 == 0
        )


def compress(folder, kind, bits, **more):
    groups = {"group_0": {"weights": {"type": kind, "num_bits": bits}}}
    stored = {"quant_method": "compressed-tensors", "config_groups": groups, **more}
    (folder / "config.json").write_text(json.dumps({"quantization_config": stored}), encoding="utf-8")


@pytest.mark.parametrize(
    ("kind", "bits", "settings", "verification"),
    [
        ("float", 8, {"quantization": "fp8", "kv_cache": "bf16"}, "verified"),
        ("int", 4, {"quantization": "int4"}, "verified"),
        ("int", 4, {"quantization": "awq"}, "declared"),
    ],
)
def test_a_compressed_checkpoint_starts_with_no_flag(tmp_path, managed, kind, bits, settings, verification):
    compress(tmp_path / "mine", kind, bits)
    with managed(**settings) as server:
        assert server.evidence().verification == verification


@pytest.mark.parametrize(
    ("kind", "bits", "wanted"), [("int", 4, "fp8"), ("float", 8, "awq"), ("int", 8, "int4")]
)
def test_a_compressed_checkpoint_of_another_width_is_refused(tmp_path, managed, kind, bits, wanted):
    compress(tmp_path / "mine", kind, bits)
    with pytest.raises(Refusal, match="quantization: the variant needs"), managed(quantization=wanted):
        pass


@pytest.mark.parametrize("settings", [{}, {"kv_cache": "auto"}])
def test_a_checkpoint_that_quantizes_the_kv_cache_by_itself_is_not_verified(tmp_path, managed, settings):
    compress(tmp_path / "mine", "float", 8, kv_cache_scheme={"type": "float", "num_bits": 8})
    with managed(quantization="fp8", **settings) as server:
        evidence = server.evidence()
    assert [(setting.setting, bool(setting.proof)) for setting in evidence.settings] == [
        ("quantization", True),
        ("kv_cache", False),
    ]
    assert evidence.verification == "declared"


def test_a_missing_vllm_is_refused(managed, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path / "mine"))
    with pytest.raises(Refusal, match="`vllm` is not on PATH"), managed():
        pass


@pytest.mark.parametrize(
    ("flags", "dev_mode", "settings", "verification"),
    [
        ("--quantization awq", True, {"quantization": "awq"}, "verified"),
        ("--quantization awq", True, {"quantization": "int4"}, "verified"),
        ("--quantization awq", False, {"quantization": "awq"}, "declared"),
        ("--quantization gptq", True, {"quantization": "int4"}, "declared"),
        ("--quantization compressed-tensors", True, {"quantization": "fp8"}, "declared"),
        ("", True, {"quantization": "bf16", "kv_cache": "bf16", "speculative": "off"}, "verified"),
        ("", True, {"attention": "flash"}, "declared"),
        ("--attention-backend FLASH_ATTN", True, {"attention": "flash"}, "verified"),
        ("--attention-backend FLASH_ATTN", True, {"attention": "flash_v2"}, "declared"),
        ("--kv-cache-dtype fp8", False, {"kv_cache": "fp8"}, "verified"),
        ("--kv-cache-dtype fp8", False, {"kv_cache": "fp8", "batch_size": 4}, "declared"),
        (NGRAM, False, {"speculative": "enabled"}, "verified"),
        (NGRAM, False, {"speculative": "ngram"}, "declared"),
        ("--quantization compressed-tensors", True, {"quantization": "awq"}, "declared"),
        ("--quantization compressed-tensors", True, {"kv_cache": "bf16"}, "declared"),
        ("--quantization compressed-tensors", True, {"kv_cache": "auto"}, "declared"),
        ("--quantization compressed-tensors", True, {"kv_cache": "fp8"}, "declared"),
        ("", False, {"kv_cache": "fp8"}, "declared"),
        ("--attention-backend FLASH_ATTN --device tpu", True, {"attention": "flash"}, "declared"),
        ("", True, {"prefix_cache": True}, "declared"),
        ("", True, {}, "verified"),
        ("", False, {}, "declared"),
    ],
)
def test_an_endpoint_is_verified_only_as_far_as_it_tells(remote, flags, dev_mode, settings, verification):
    evidence = remote(flags, dev_mode, **settings)
    assert evidence.verification == verification
    assert "127.0.0.1" not in evidence.model_dump_json()


@pytest.mark.parametrize(
    ("flags", "dev_mode", "settings"),
    [
        ("", True, {"quantization": "awq"}),
        ("", True, {"quantization": "fp16"}),
        ("--quantization awq", True, {"quantization": "bf16"}),
        ("--quantization awq", True, {"quantization": "int8"}),
        ("--quantization gptq", True, {"quantization": "awq"}),
        ("--attention-backend TRITON_ATTN", True, {"attention": "flash"}),
        ("--max-num-seqs 2", True, {"batch_size": 4}),
        (NGRAM, True, {"speculative": "owner/draft"}),
        (NGRAM, False, {"speculative": "off"}),
        ("", False, {"speculative": "ngram"}),
        ("", True, {"kv_cache": "fp8"}),
        ("--kv-cache-dtype fp8", False, {"kv_cache": "bf16"}),
        ("--attention-backend FLASH_ATTN --device cpu", True, {"attention": "flash"}),
        ("--no-enable-prefix-caching", False, {"prefix_cache": True}),
        ("--served-model-name sk-secret", False, {"model": "triage"}),
    ],
)
def test_an_endpoint_that_contradicts_the_variant_is_refused(remote, flags, dev_mode, settings):
    with pytest.raises(Refusal, match=f"{next(iter(settings))}: the variant needs") as refusal:
        remote(flags, dev_mode, **settings)
    assert "sk-secret" not in str(refusal.value)
